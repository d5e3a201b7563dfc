"""The distances of the tree workflow, from its steps without an engine."""

import random

import pytest
from project import SCRIPTS, Project
from sequences import changed, dna, fasta, reverse_complement

GENE = dna(1200)


def measure(project: Project, records: dict[str, str], *options: str, min_overlap: float = 0.25) -> None:
    project.results.mkdir(exist_ok=True)
    (project.folder / "in.fa").write_text(fasta(records))
    project.direct("pairs", "in.fa", "in.fa", "-mglobal", "--columns=query,query_sequence", "-o", "r", "--stats=s")
    choices = ["--sample=in", f"--options={' '.join(options)}", "--arguments=a", "--matrix=m"]
    project.run(SCRIPTS / "tree_arguments.py", "r", "s", *choices)
    project.direct("all", "in.fa", *options, *(project.folder / "a").read_text().split(), "-o", "p.tsv")
    project.run(SCRIPTS / "measure_distances.py", "p.tsv", f"--min-overlap={min_overlap}", "--matrix=results/d.phy")


def test_gaps_in_knowledge_neither_add_to_a_genomes_distance_nor_dilute_it(project: Project) -> None:
    genome = dna(30_000)
    masked = genome[200:9000] + "N" * 3000 + genome[12_000:29_900] + "A" * 40
    mutant = changed(genome, 1000)
    measure(project, {"whole": genome, "masked": masked, "chr:1-9(-)": reverse_complement(masked), "mutant": mutant})

    distances = project.distances("d.phy")
    assert distances["whole", "masked"] == distances["whole", "chr_1-9_-_"] == distances["masked", "chr_1-9_-_"] == 0
    assert distances["whole", "mutant"] == 30 / 30_000
    assert distances["mutant", "masked"] == pytest.approx(26 / 26_700, rel=1e-3)


@pytest.mark.parametrize(("step", "masked"), [(4, 0), (100, 3000)], ids=["distant", "half masked"])
def test_other_genomes(project: Project, step: int, masked: int) -> None:
    genome = dna(6000)
    measure(project, {"a": genome, "b": reverse_complement("N" * masked + changed(genome, step)[masked:])})
    assert project.distances("d.phy")["a", "b"] == 1 / step


@pytest.mark.parametrize("padding", ["", "N" * 600], ids=["trimmed", "masked"])
def test_half_a_gene_is_as_far_from_a_relative_as_the_whole(project: Project, padding: str) -> None:
    relative = changed(GENE, 4)
    measure(project, {"a": GENE, "b": relative, "half_a": GENE[:600] + padding, "half_b": relative[:600]})

    for (first, second), distance in project.distances("d.phy").items():
        assert distance == (0 if first[-1] == second[-1] else 0.25)


@pytest.mark.parametrize("unknown", ["", "X" * 40], ids=["plain", "masked"])
def test_proteins(project: Project, unknown: str) -> None:
    protein = "".join(random.Random(0).choices("ACDEFGHIKLMNPQRSTVY", k=240))
    mutant = "".join("W" if at % 5 == 2 else letter for at, letter in enumerate(protein))
    measure(project, {"a": protein, "b": mutant, "part": protein[20:100] + unknown + protein[100 + len(unknown) :]})

    distances = project.distances("d.phy")
    assert (distances["a", "b"], distances["a", "part"], distances["b", "part"]) == (0.2, 0, 0.2)


@pytest.mark.parametrize(
    ("records", "options", "complaint"),
    [
        ({"a": GENE, "b": GENE, "stray": dna(1200, seed=1)}, [], r"2 of the pairs .* are 'stray' \(2\)"),
        ({"a": GENE, "bit": GENE[:200]}, [], "'a' and 'bit' share 200 known letters of 1200"),
        ({"a": GENE[:30], "b": GENE[20:50]}, [], "share 10 known letters"),
        ({"a": GENE, "empty": ""}, [], "share 0 known letters"),
        ({"a": GENE, "half": GENE[:600]}, ["--min-compared=0.8"], "overlap too little"),
        ({"a": GENE, "b": GENE, "c": changed(GENE, 9)}, ["--max-snps=1"], "leave --max-snps=1 out"),
        ({"a 1": GENE, "a 2": GENE}, [], "2 records would be called 'a'"),
        ({"a:1": GENE, "a;1": GENE}, [], "2 records would be called 'a_1'"),
        ({"a": GENE}, [], "at least two sequences"),
    ],
)
def test_refusals(project: Project, records: dict[str, str], options: list[str], complaint: str) -> None:
    # The failed step's own words are in the assertion that it must succeed.
    with pytest.raises(AssertionError, match=complaint):
        measure(project, records, *options)
    assert not (project.results / "d.phy").exists()


def test_min_overlap_admits_fragments(project: Project) -> None:
    measure(project, {"a": GENE, "bit": GENE[:200]}, "--strand=forward", min_overlap=0.1)
    assert project.distances("d.phy")["a", "bit"] == 0
