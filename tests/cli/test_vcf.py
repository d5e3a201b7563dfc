"""The format `vcf`, and what bcftools makes of it."""

import shutil
from random import Random

import pytest
from sequences import clones, fasta, fresh, reverse_complement, rotated, substituted
from tool import INPUT_ERROR, USAGE_ERROR, Tool

needs_bcftools = pytest.mark.skipif(shutil.which("bcftools") is None, reason="there is no bcftools")
DESIGN = fresh(Random(1), 300) + "CAAAAAAG" + fresh(Random(2), 292)
COMMAND = "cross q.fa t.fa --preset genomes"


@pytest.fixture(autouse=True)
def design(pairwave: Tool) -> None:
    pairwave.write("t.fa", fasta([("design", DESIGN)]))


def records(text: str) -> list[str]:
    """Each one's target, position, alleles and genotypes."""
    rows = [line.split("\t") for line in text.splitlines() if not line.startswith("#")]
    return [" ".join(row[:2] + row[3:5] + row[9:]) for row in rows]


def test_genotypes(pairwave: Tool) -> None:
    def with_base(letter: str) -> str:
        return DESIGN[:307] + letter + DESIGN[308:]

    samples = {
        "clean": DESIGN,
        "snp": with_base("T"),
        "turned": reverse_complement(rotated(with_base("T"), 150)),
        "other": with_base("C"),
        "code": with_base("N"),
        "short": DESIGN[:250],
        "failed": "N" * 600,
    }
    pairwave.write("q.fa", fasta(samples.items()))
    text = pairwave.run(f"{COMMAND} -f vcf")
    assert "##contig=<ID=design,length=600>\n" in text
    assert "\t".join(["FORMAT", *samples]) + "\n" in text
    assert records(text) == ["design 308 G C 0 . . 1 . . .", "design 308 G T 0 1 1 . . . ."]


def test_indels_are_left_aligned(pairwave: Tool) -> None:
    for text, record in (DESIGN[:305] + DESIGN[306:], "CA C"), (DESIGN[:305] + "AA" + DESIGN[305:], "C CAA"):
        pairwave.write("q.fa", fasta([("plus", text), ("minus", reverse_complement(text))]))
        assert records(pairwave.run(f"{COMMAND} -f vcf")) == [f"design 301 {record} 1 1"]


def test_a_sample_comes_from_its_best_row(pairwave: Tool) -> None:
    pairwave.write("t.fa", fasta([("far", substituted(DESIGN, 100, 200)), ("near", DESIGN)]))
    pairwave.write("q.fa", fasta([("clone", substituted(DESIGN, 308))]))
    assert records(pairwave.run(f"{COMMAND} -f vcf")) == ["near 308 G T 1"]


@needs_bcftools
@pytest.mark.parametrize("options", ["", "--circular"])
@pytest.mark.parametrize("seed", range(4))
def test_bcftools_changes_nothing_and_gives_back_each_clone(pairwave: Tool, seed: int, options: str) -> None:
    random = Random(seed)
    design = "".join(random.choice("ACGT") * random.choice([1, 1, 1, 2, 6]) for _ in range(500))
    design = "AAA" + design + "AA" if seed % 2 else design
    samples = clones(random, design, 8)
    pairwave.write("t.fa", fasta([("design", design)]))
    pairwave.write("q.fa", fasta(samples))
    pairwave.run(f"{COMMAND} {options} -o out.vcf.gz")

    def printed(script: str) -> str:
        return pairwave.shell(script).stdout.decode()

    written = records(printed("bcftools index out.vcf.gz; gzip -dc out.vcf.gz"))
    assert records(printed("bcftools norm -c e -f t.fa out.vcf.gz")) == written != []
    for name, text in samples:
        consensus = "".join(printed(f"bcftools consensus -f t.fa -s {name} out.vcf.gz").splitlines()[1:])
        assert len(consensus) == len(text), name
        assert consensus in text * 2 or consensus in reverse_complement(text) * 2, name


@needs_bcftools
@pytest.mark.parametrize("queries", ["", ">empty\n\n>clean\n" + DESIGN], ids=["no sample", "no change"])
def test_a_file_without_records_is_valid(pairwave: Tool, queries: str) -> None:
    pairwave.write("q.fa", queries)
    pairwave.run(f"{COMMAND} -o out.vcf")
    assert records(pairwave.shell("bcftools view out.vcf").stdout.decode()) == []


@pytest.mark.parametrize("repeated", ["q.fa", "t.fa"])
def test_repeated_names_are_refused(pairwave: Tool, repeated: str) -> None:
    pairwave.write("q.fa", fasta([("clone", DESIGN)]))
    pairwave.write(repeated, fasta([("twin", DESIGN), ("twin", substituted(DESIGN, 9))]))
    assert "twin" in pairwave.refusal(f"{COMMAND} -o out.vcf", INPUT_ERROR)


@pytest.mark.parametrize(
    "command",
    ["all t.fa", "search t.fa t.fa", "cross t.fa t.fa --shard 1/2", "pairs --literal MKFLE MKFLE"],
)
def test_other_jobs_are_refused(pairwave: Tool, command: str) -> None:
    assert "vcf" in pairwave.refusal(f"{command} -m local -f vcf", USAGE_ERROR).lower()
