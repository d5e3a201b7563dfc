"""Genes planted in contigs, and how the loci that BLAST wrote compare with pairwave's."""

import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from genomes import COMPLEMENTS
from inputs import Recipe, fasta, parse_fasta, random_letters, unpacked
from job_types import Job
from neighbours import BASES
from program import read_columns

IDENTITIES = range(80, 93, 2)
FLANK = 1000
# Those of `--preset genes`.
THRESHOLDS = {"--min-identity": "0.9", "--min-query-coverage": "0.6"}


@dataclass(frozen=True)
class PlantedGenes(Recipe):
    """`count` contigs for each identity, named after it. Each is a gene with substitutions, in random DNA."""

    count: int

    def __str__(self) -> str:
        return f"planted[{self.count * len(IDENTITIES)}]"

    def blocks(self, data: Path) -> Iterator[bytes]:
        generator = random.Random("planted")
        genes = [letters.upper() for _, letters in parse_fasta(unpacked(data / "resfinder.fa.gz"))]
        genes = [gene for gene in genes if set(gene) <= set(BASES)]
        for identity in IDENTITIES:
            for number in range(self.count):
                gene = bytearray(generator.choice(genes))
                for at in generator.sample(range(len(gene)), len(gene) * (100 - identity) // 100):
                    gene[at] = generator.choice([base for base in BASES if base != gene[at]])
                contig = random_letters(generator, BASES, FLANK) + gene + random_letters(generator, BASES, FLANK)
                contig = contig.translate(COMPLEMENTS)[::-1] if number % 2 else contig
                yield fasta([(b"%d_%d" % (identity, number), contig)])


class Hit(NamedTuple):
    gene: bytes
    contig: bytes
    start: int
    end: int

    def covers_most_of(self, other: "Hit") -> bool:
        shared = min(self.end, other.end) - max(self.start, other.start)
        return self.contig == other.contig and 2 * shared > other.end - other.start


def own_hits(rows: Path) -> list[Hit]:
    columns = read_columns(rows, "query", "target", "target_start", "target_end")
    return [Hit(gene, contig, int(start), int(end)) for gene, contig, start, end in zip(*columns, strict=True)]


def blast_hits(output: Path, genes: Path, job: Job, genes_are_queries: bool = False) -> list[Hit]:
    """The lines of `-outfmt 6` that pass the job's thresholds."""
    least_identity, least_coverage = (float(job.option(name) or preset) for name, preset in THRESHOLDS.items())
    # Where genes share a name, the shortest counts, which favours the peer.
    lengths = dict(sorted(((name, len(letters)) for name, letters in parse_fasta(genes.read_bytes())), reverse=True))
    hits = []
    for line in output.read_bytes().splitlines():
        contig, gene, percent, _, _, _, start, end, first, last, *_ = line.split(b"\t")
        if genes_are_queries:
            contig, gene, start, end, first, last = gene, contig, first, last, start, end
        coverage = (abs(int(last) - int(first)) + 1) / lengths[gene]
        if float(percent) / 100 >= least_identity and coverage >= least_coverage:
            low, high = sorted((int(start), int(end)))
            hits.append(Hit(gene, contig, low - 1, high))
    return hits


def loci_missed(peer: str, theirs: list[Hit], ours: list[Hit], job_name: str) -> str:
    """A hit that only the peer has is no error: an alignment that is not optimal can pass where the optimal fails."""
    genes = [{hit.gene for hit in theirs if hit.covers_most_of(own)} for own in ours]
    others = sum(bool(names) and own.gene not in names for own, names in zip(ours, genes, strict=True))
    alone = sum(not any(own.covers_most_of(hit) for own in ours) for hit in theirs)
    sentence = (
        f"Of the {len(ours):,} loci in `{job_name}`, {peer} misses {genes.count(set()):,}, "
        f"and names other alleles at {others:,}."
    )
    return sentence + (f" It has {alone:,} passing hits elsewhere." if alone else "")


def planted_found(peer: str, theirs: list[Hit], ours: list[Hit], contigs: Path) -> str:
    def found(hits: list[Hit]) -> str:
        counts = Counter(int(contig.partition(b"_")[0]) for contig in {hit.contig for hit in hits})
        numbers = [counts[identity] for identity in IDENTITIES]
        return "all" if set(numbers) == {each} else ", ".join(map(str, numbers))

    each = len(parse_fasta(contigs.read_bytes())) // len(IDENTITIES)
    return (
        f"Of {each} genes planted at each of {', '.join(map(str, IDENTITIES))}% identity, {peer} finds "
        f"{found(theirs)}; pairwave finds {found(ours)}."
    )
