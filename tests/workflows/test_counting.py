"""The tables of best_hits and amplicons, from their steps without an engine."""

import json
import shlex
import subprocess

import pytest
from project import SCRIPTS, Project
from sequences import changed, dna, fasta

GENE, OTHER = dna(300), dna(300, seed=1)
REFERENCES = fasta({"allele1": GENE, "allele2": GENE[:200] + changed(GENE[200:], 10), "other": OTHER})


def find_ties(project: Project, workflow: str, queries: str, references: str, options: str) -> list[str]:
    """Returns the options for the script that counts."""
    project.results.mkdir()
    (project.folder / "in.fa").write_text(queries)
    (project.folder / "refs.fa").write_text(references)
    plan = project.plan(workflow, options)
    project.direct("cross", "in.fa", "refs.fa", *shlex.split(plan["options"]), "-o", "a.ties.tsv")
    return [*shlex.split(plan["counting"]), "--folder=results"]


def count_hits(project: Project, reads: str, references: str = REFERENCES, options: str = "") -> dict[str, int]:
    project.run(SCRIPTS / "count_hits.py", "a.ties.tsv", *find_ties(project, "best_hits", reads, references, options))
    return {name: int(count) for name, count in project.table("counts.tsv")[1:] if count != "0"}


@pytest.mark.parametrize("options", ["", "--min-similarity=0.9", "-m local -a", "--columns target,query"])
def test_tie_is_ambiguous_but_two_reads_of_one_name_are_no_tie(project: Project, options: str) -> None:
    reads = fasta({"tied": GENE[:150], "mate 1": GENE[150:], "mate 2": OTHER, "alien": dna(150, seed=2)})
    assert count_hits(project, reads, options=options) == {"allele1": 1, "other": 1, "*ambiguous": 1, "*": 1}

    header, tied, *others = project.table("a.hits.tsv")
    assert (tied[header.index("target")], tied[header.index("ties")]) == ("*ambiguous", "allele1 allele2")
    assert [row[header.index("target")] for row in others] == ["allele1", "other", "*"]


def test_references_of_one_name_do_not_tie(project: Project) -> None:
    assert count_hits(project, fasta({"read": GENE}), fasta({"gene 1": GENE, "gene 2": GENE})) == {"gene": 1}


@pytest.mark.parametrize("options", ["", "--mode edit --free-ends target"])
def test_short_read_needs_a_better_match(project: Project, options: str) -> None:
    too_short = ["", OTHER[:3], OTHER[:19], changed(OTHER[:30], 8)]
    long_enough = [OTHER[:20], changed(OTHER[:30], 10), changed(OTHER[:40], 5)]
    reads = "".join(f">read\n{read}\n" for read in too_short + long_enough)
    assert count_hits(project, reads, options=options) == {"other": 3, "*": 4}
    assert [row[1] for row in project.table("a.hits.tsv")[1:]] == 4 * ["*"] + 3 * ["other"]


@pytest.mark.parametrize(("reference", "options"), [(OTHER[:12], ""), (OTHER, "--min-length 12")], ids=["tag", "own"])
def test_short_read_can_still_hit(project: Project, reference: str, options: str) -> None:
    assert count_hits(project, fasta({"read": OTHER[:12]}), fasta({"tag": reference}), options) == {"tag": 1}


def test_sizes_count(project: Project) -> None:
    reads = fasta(
        {"a;size=500;": OTHER, "b c;size=20": OTHER, "size=3;d": OTHER, "e;oversize=9": OTHER, "f;size=7": "A"}
    )
    assert count_hits(project, reads) == {"other": 524, "*": 7}


def test_size_that_is_no_number_is_refused(project: Project) -> None:
    with pytest.raises(AssertionError, match=r"'a;size=1\.5' is not a whole number"):
        count_hits(project, fasta({"a;size=1.5": OTHER}))


def test_counts_table_keeps_the_references_that_the_plot_lumps(project: Project) -> None:
    references = fasta({f"ref{number:02}": dna(99, number) for number in range(12)})
    counts = count_hits(project, references + fasta({"again": dna(99, 11), "alien": dna(99, 12)}), references)

    assert (len(counts), next(iter(counts.items())), counts["*"]) == (13, ("ref11", 2), 1)
    bar = json.loads((project.results / "counts.tsv_mqc.json").read_text())["data"]["a"]
    assert (bar["other references"], bar["no hit"], sum(bar.values())) == (3, 1, 14)


@pytest.mark.parametrize(
    ("options", "names"),
    [
        ("", ["other", "*", "*ambiguous", "*"]),
        ("-m global --free-ends target", ["other", "*", "*ambiguous", "*"]),
        ("--min-similarity 0.9", ["other", "other", "*ambiguous", "*"]),
    ],
)
def test_otu_is_named_only_after_one_close_reference(project: Project, options: str, names: list[str]) -> None:
    otus = [changed(OTHER[:100], 34), changed(OTHER[:100], 25), GENE[:100], "AC"]
    counting = find_ties(project, "amplicons", "".join(f">read\n{otu}\n" for otu in otus), REFERENCES, options)
    (project.folder / "in.tsv").write_text("#OTU ID\ta\tb\nread\t3\t0\nread\t1\t1\nread\t1\t0\nread\t0\t1\n")
    project.run(SCRIPTS / "count_otus.py", "in.tsv", "in.fa", "a.ties.tsv", *counting)

    assert project.table("counts.tsv")[1:] == [
        ["OTU1", "read", names[0], "other", "0.970000", "3", "0"],
        ["OTU2", "read", names[1], "other", "0.960000", "1", "1"],
        ["OTU3", "read", names[2], "allele1 allele2", "1.000000", "1", "0"],
        ["OTU4", "read", names[3], "*", "*", "0", "1"],
    ]
    assert (project.results / "otus.fa").read_text().split()[::2] == [
        f">OTU{number};size={size}" for number, size in enumerate([3, 2, 1, 1], start=1)
    ]


@pytest.mark.parametrize(
    ("first", "second", "refused"),
    [("soil_R1", "soil_R2", True), ("R2.a", "R1.a", True), ("SRR10", "SRR20", False), ("gut_R1", "soil_R2", False)],
)
def test_amplicons_refuses_the_samples_that_cluster_takes_for_mates(
    project: Project, first: str, second: str, refused: bool
) -> None:
    files = [f"{sample}.reads" for sample in (first, second)]
    for name in files:
        (project.folder / name).write_text(fasta({"read": GENE}))
    project.run(project.program, "cluster", "--max-distance=1", "--counts=counts.tsv", *files, fails=refused)

    sheet = f"sample,reads\n{first},a.fq\n{second},b.fq\n"
    plan = [str(SCRIPTS / "plan.py"), "amplicons"]
    done = subprocess.run(plan, input=sheet, env=project.environment, capture_output=True, text=True)
    assert (done.returncode != 0, "rename the samples" in done.stderr) == (refused, refused)
