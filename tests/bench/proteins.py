"""Inputs for the jobs on proteins, and what DIAMOND, tblastn, CD-HIT and MMseqs2 miss in them."""

import random
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from pathlib import Path

from genes import Hit
from inputs import READ_LENGTH, Recipe, fasta, parse_fasta, unpacked
from job_types import Job, PeerCommand
from program import Program, read_columns

# NCBI's translation table 1, with the codons in alphabetical order.
STANDARD_CODE = b"KNKNTTTTRSRSIIMIQHQHPPPPRRRRLLLLEDEDAAAAGGGGVVVV*Y*YSSSS*CWCLFLF"
AMINO_ACID_OF = dict(zip(map(bytes, product(b"ACGT", repeat=3)), STANDARD_CODE, strict=True))


@dataclass(frozen=True)
class ResistanceProteins(Recipe):
    """The products of the resistance genes whose first frame is open."""

    def __str__(self) -> str:
        return "resfinder_proteins"

    def blocks(self, data: Path) -> Iterator[bytes]:
        for name, letters in parse_fasta(unpacked(data / "resfinder.fa.gz")):
            codons = (letters[at : at + 3].upper() for at in range(0, len(letters) - 2, 3))
            protein, _, rest = bytes(AMINO_ACID_OF.get(codon, ord("X")) for codon in codons).partition(b"*")
            if not rest:
                yield fasta([(name, protein)])


@dataclass(frozen=True)
class ProteinFamilies(Recipe):
    """Each protein and its relatives, in which 1% to 50% of the letters are drawn anew, and up to 3 are deleted."""

    size: int

    def __str__(self) -> str:
        return f"protein_families[{self.size} each]"

    def blocks(self, data: Path) -> Iterator[bytes]:
        generator = random.Random("families")
        founders = [letters for _, letters in parse_fasta(unpacked(data / "proteins.fa.gz"))]
        background = b"".join(founders)
        members = list(founders)
        for founder in founders * (self.size - 1):
            relative = bytearray(founder)
            places = generator.sample(range(len(founder)), len(founder) * generator.randint(1, 50) // 100)
            for at, letter in zip(places, generator.choices(background, k=len(places)), strict=True):
                relative[at] = letter
            gap = generator.randrange(len(founder))
            del relative[gap : gap + generator.randint(0, 3)]
            members.append(bytes(relative))
        generator.shuffle(members)
        yield fasta((b"m%d" % number, member) for number, member in enumerate(members))


@dataclass(frozen=True)
class GenomeReads(Recipe):
    """Reads without errors, from random places of the Klebsiella genome."""

    count: int

    def __str__(self) -> str:
        return f"klebsiella_reads[{self.count}]"

    def blocks(self, data: Path) -> Iterator[bytes]:
        genome = b"".join(letters for _, letters in parse_fasta(unpacked(data / "klebsiella.fa.gz")))
        starts = random.Random("reads").sample(range(len(genome) - READ_LENGTH), self.count)
        yield fasta((b"r%d" % number, genome[at : at + READ_LENGTH]) for number, at in enumerate(starts))


def pairs_in(table: Path) -> set[tuple[bytes, bytes]]:
    """The first two fields of each line."""
    return {(fields[0], fields[1]) for fields in map(bytes.split, table.read_bytes().splitlines())}


def homologues_missed(peer: str, output: Path, rows: Path, job_name: str) -> str:
    """A pair that only the peer has is no error, since the two differ in their E-values and their masks."""
    theirs, ours = pairs_in(output), pairs_in(rows)
    return (
        f"Of the {len(ours):,} pairs in `{job_name}`, {peer} lacks {len(ours - theirs):,}. "
        f"By its own statistics it has {len(theirs - ours):,} others."
    )


def tblastn_hits(output: Path) -> list[Hit]:
    lines = map(bytes.split, output.read_bytes().splitlines())
    ends = ((fields[0], fields[1], int(fields[8]), int(fields[9])) for fields in lines)
    return [Hit(protein, contig, min(a, b) - 1, max(a, b)) for protein, contig, a, b in ends]


def hits_missed(peer: str, theirs: list[Hit], ours: list[Hit], job_name: str) -> str:
    def without_overlap(hits: list[Hit], others: list[Hit]) -> int:
        places = defaultdict(list)
        for other in others:
            places[other.gene, other.contig].append(other)
        return sum(not any(o.start < h.end and h.start < o.end for o in places[h.gene, h.contig]) for h in hits)

    return (
        f"Of the {len(ours):,} hits in `{job_name}`, {peer} has nothing of that protein at "
        f"{without_overlap(ours, theirs):,}. By its own statistics it has {without_overlap(theirs, ours):,} elsewhere."
    )


def best_proteins_missed(peer: str, output: Path, rows: Path, files: list[Path], program: Program, name: str) -> str:
    """Scores the pairs that the peer chose, and says how often they are not the best."""

    def scores(table: Path) -> dict[bytes, float]:
        reads, values = read_columns(table, "query", "score")
        return dict(zip(reads, map(float, values), strict=True))

    best = scores(rows)
    listed, scored = program.folder / "listed.tsv", program.folder / "scored.tsv"
    listed.write_bytes(b"".join(b"%s\t%s\n" % pair for pair in sorted(pairs_in(output)) if pair[0] in best))
    program.run(["pairs", "--list", str(listed), *map(str, files), "--translate", "--device", "cpu"], scored)
    chosen = scores(scored)
    worse = sum(score < best[read] for read, score in chosen.items())
    return (
        f"Of the {len(best):,} reads with a hit in `{name}`, {peer} gives {len(best) - len(chosen):,} none, "
        f"and {worse:,} a protein with a lower score than the best."
    )


def families_left_apart(peer: PeerCommand, output: Path, proteins: Path, job: Job, program: Program) -> str:
    """Counts the pairs of the peer's representatives that pass the job's thresholds, of which pairwave leaves none."""
    if peer.writes == "family table":
        names = {representative for representative, _ in pairs_in(output)}
        letters = dict(parse_fasta(proteins.read_bytes()))
        output.write_bytes(fasta((name, letters[name]) for name in sorted(names)))
    count = program.run(["all", str(output), *job.options.split(), "--device", "cpu"]).stats["rows"]
    return (
        f"In `{job.name}`, {peer.name} makes {len(parse_fasta(output.read_bytes())):,} clusters, and {count:,} pairs "
        "of its representatives pass the job's thresholds."
    )
