"""Reads from SAM or BAM come out as Picard wants them."""

from random import Random

import pytest
from sequences import fasta, fresh, reverse_complement
from tool import Tool

ONE, TWO, STRANGER = (fresh(Random(seed), 300) for seed in (0, 1, 3))
HEADER = "@RG\tID:g\tSM:s\n@PG\tID:pairwave\tPN:pairwave\n@PG\tID:sorter\tPP:pairwave\n@CO\ta note\n"
READS = [
    ("proper", 77, ONE[10:60]),
    ("proper", 141, reverse_complement(ONE[200:250])),
    ("apart", 141, ONE[:50]),
    ("apart", 77, TWO[100:150]),
    ("half", 77, STRANGER[:50]),
    ("half", 141, TWO[20:70]),
    ("lone", 141, TWO[30:80]),
    ("lost", 77, STRANGER[50:100]),
    ("lost", 141, STRANGER[100:150]),
]
EXPECTED = [
    "proper 97 one 11 = 201 240",
    "proper 145 one 201 = 11 -240",
    "apart 129 one 1 two 101 0",
    "apart 65 two 101 one 1 0",
    "half 69 two 21 = 21 0",
    "half 137 two 21 = 21 0",
    "lone 0 two 31 * 0 0",
    "lost 77 * 0 * 0 0",
    "lost 141 * 0 * 0 0",
]


def as_sam(reads: list[tuple[str, int, str]], tags: str = "") -> str:
    return HEADER + "".join(f"{name}\t{flag}\t*\t0\t0\t*\t*\t0\t0\t{bases}\t*{tags}\n" for name, flag, bases in reads)


@pytest.mark.parametrize("shards", [0, 2])
@pytest.mark.parametrize("output", ["sam", "bam"])
@pytest.mark.parametrize("job", ["cross reads.sam targets.fa --top 1", "pairs reads.sam partners.fa --min-score 60"])
def test_neighbours_are_joined(pairwave: Tool, job: str, output: str, shards: int) -> None:
    targets = {"one": ONE, "two": TWO}
    pairwave.write("reads.sam", as_sam(READS))
    pairwave.write("targets.fa", fasta(targets.items()))
    pairwave.write("partners.fa", fasta((name, targets[name]) for name in ["one"] * 3 + ["two"] * 6))
    command = f"{job} -m local --strand both -f {output}"
    for shard in range(1, shards + 1):
        pairwave.run(f"{command} --shard {shard}/{shards} -o {shard}.part")
    pairwave.run(f"{'merge 1.part 2.part' if shards else command} -o out")
    lines = pairwave.shell("samtools view out").stdout.decode().splitlines()
    assert [" ".join(line.split("\t")[k] for k in (0, 1, 2, 3, 6, 7, 8)) for line in lines] == EXPECTED
    assert lines[6].endswith("\tFI:i:2\tTC:i:2")
    header = pairwave.shell("samtools view -H --no-PG out").stdout.decode()
    assert f"{HEADER}@PG\tID:pairwave.1\tPN:pairwave\tPP:sorter\t" in header


def test_tags_of_the_old_strand_are_dropped(pairwave: Tool) -> None:
    pairwave.write("t.fa", fasta([("one", ONE)]))
    for given, kept in [("XM:Z:..z.H\tXR:Z:CT\tXG:Z:GA\tXB:Z:2x\tBD:Z:NNOOP", []), ("XM:Z:GGCAT", ["XM:Z:GGCAT"])]:
        pairwave.write("r.sam", as_sam([("r", 4, ONE[:5])], f"\t{given}"))
        assert pairwave.run("cross r.sam t.fa -m local -f sam").splitlines()[-1].split("\t")[14:] == kept
