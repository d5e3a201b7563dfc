"""What a job does when it is given few options."""

import json
from random import Random

import pytest
from sequences import PROTEIN, Records, fasta, fresh, relative, reverse_complement
from tool import INPUT_ERROR, USAGE_ERROR, Tool


def defaults_of(pairwave: Tool, job: str) -> list[str]:
    """As --stats names them. The closing line must agree."""
    summary = pairwave.call(f"{job} --stats stats.json").stderr.decode().splitlines()[-1]
    chosen: list[str] = json.loads(pairwave.read("stats.json"))["defaults"]
    assert summary.partition("; by default ")[2] == " ".join(chosen)
    return chosen


def genes(count: int, length: int = 300) -> Records:
    return [(f"g{k}", fresh(Random(k), length)) for k in range(count)]


@pytest.mark.parametrize(
    "options",
    ["--top 1", "--min-identity 0.9", "--max-distance 2", "--max-snps 1", "-o x.phy", "-f paf", "-f msa", "-f bed"],
)
def test_a_job_that_cannot_mean_the_lcs_needs_a_mode(pairwave: Tool, options: str) -> None:
    pairwave.write("s.fa", fasta(genes(3)))
    assert "needs a mode" in pairwave.refusal(f"all s.fa {options}", USAGE_ERROR)
    pairwave.run(f"all s.fa -m edit {options}")


@pytest.mark.parametrize("options", ["--top 1 --min-similarity 0.5", "-f matrix", "--top 1 --alphabet tokens"])
def test_other_jobs_get_the_lcs(pairwave: Tool, options: str) -> None:
    pairwave.write("s.fa", fasta(genes(3)))
    assert pairwave.run(f"all s.fa {options}") == pairwave.run(f"all s.fa {options} -m lcs")


@pytest.mark.parametrize(
    ("job", "chosen"),
    [
        ("cross s.fa s.fa -m local", "--ambiguous never|--strand both"),
        ("cross s.fa s.fa -m local --top 1", "--ambiguous never|--strand both|--max-evalue 1e-3|--mask low-complexity"),
        ("cross s.fa s.fa -m local --top 1 --min-score 0 --strand forward --ambiguous literal", ""),
        ("cross s.fa s.fa -m edit --free-ends target --top 1", "--strand both"),
        ("cross s.fa s.fa -m edit --free-ends target-end", ""),
        ("all s.fa --preset needle --top 1", "--min-length 20"),
        ("all s.fa --preset needle --min-identity 0.9", ""),
        ("all s.fa --preset blast --min-length 50", "--ambiguous never|--max-evalue 1e-3"),
        ("all s.fa --preset blast -f matrix", "--ambiguous never"),
        ("all s.fa --preset genomes --top 1", "--strand both"),
        ("pairs s.fa -m local --min-query-coverage 0.5", "--ambiguous never"),
        ("cluster s.fa -m local --max-distance 0", "--ambiguous never|--strand both|--min-query-coverage 0.8"),
        ("pairs --literal MKVHAW MRVHAW", "--alphabet protein"),
    ],
)
def test_the_summary_names_each_default(pairwave: Tool, job: str, chosen: str) -> None:
    pairwave.write("s.fa", fasta(genes(4)))
    assert "|".join(defaults_of(pairwave, job)) == chosen


@pytest.mark.parametrize("mode", ["local", "edit --free-ends target", "global --free-ends both"])
def test_reads_are_found_on_either_strand(pairwave: Tool, mode: str) -> None:
    reads = [
        (name, reverse_complement(text[50:150]) if k % 2 else text[50:150]) for k, (name, text) in enumerate(genes(6))
    ]
    pairwave.write("q.fa", fasta(reads))
    pairwave.write("t.fa", fasta(genes(6)))
    job = f"cross q.fa t.fa -m {mode} --top 1 --align"
    header, *rows = (line.split() for line in pairwave.run(job).splitlines())
    assert [(row[1], row[-1]) for row in rows] == [(f"g{k}", "+-"[k % 2]) for k in range(6)]
    assert header == [*pairwave.run(f"{job} --strand forward").splitlines()[0].split(), "strand"]


@pytest.mark.parametrize("job", ["all s.fa -m edit", "cluster s.fa --min-similarity 0.9", "cross one.fa s.fa"])
def test_one_reversed_record_shows_mixed_orientation(pairwave: Tool, job: str) -> None:
    random = Random(1)
    records = [(f"{name}.{k}", relative(random, text, 0.05)) for name, text in genes(60) for k in range(3)]
    pairwave.write("one.fa", fasta(records[:1]))
    pairwave.write("s.fa", fasta(records))
    assert defaults_of(pairwave, job) == []
    pairwave.write("s.fa", fasta([*records, ("odd", reverse_complement(records[70][1]))]))
    assert defaults_of(pairwave, job) == ["--strand both"]
    assert pairwave.rows(job, "query,target,score") == pairwave.rows(f"{job} --strand both", "query,target,score")


def test_the_first_queries_show_mixed_orientation_to_every_shard(pairwave: Tool) -> None:
    pairwave.write("t.fa", fasta(genes(5)))
    pairwave.write("q.fa", fasta([*genes(4), ("odd", reverse_complement(genes(5)[4][1]))]))
    job = "cross q.fa t.fa -m edit --max-distance 0"
    for shard in (1, 2):
        pairwave.run(f"{job} --shard {shard}/2 -o {shard}.part")
    assert pairwave.run("merge 1.part 2.part --stats stats.json") == pairwave.run(job)
    assert pairwave.run(job).split()[-7:] == ["odd", "g4", "300", "300", "0", "1.000000", "-"]
    assert json.loads(pairwave.read("stats.json"))["defaults"] == ["--strand both"]


def test_inverted_repeats_primers_and_barcodes_are_not_mixed_orientation(pairwave: Tool) -> None:
    random = Random(2)
    core, repeat, primer, tag = (fresh(random, length) for length in (3000, 300, 25, 90))
    for records in (
        [core + repeat, core + reverse_complement(repeat)],
        [repeat + reverse_complement(repeat), repeat],
        [primer + fresh(random, 200), fresh(random, 200) + reverse_complement(primer)],
        [tag, reverse_complement(tag)],
    ):
        pairwave.write("s.fa", fasta((f"s{k}", text) for k, text in enumerate(records)))
        assert defaults_of(pairwave, "all s.fa -m edit") == []


@pytest.mark.parametrize(
    "options",
    [
        "-m local --max-distance 0",
        "-m local --min-identity 0.9",
        "-m local --top 1 --top-by identity",
        "-m global --free-ends both --min-identity 0.97",
        "--preset water --min-identity 0.97 --min-length 100",
    ],
)
def test_chance_is_no_hit(pairwave: Tool, options: str) -> None:
    random = Random(4)
    strangers = [(f"s{k}", fresh(random, 100) + "N" * 60 + fresh(random, 100)) for k in range(8)]
    gene = fresh(random, 300)
    pairwave.write("s.fa", fasta([*strangers, ("a", gene), ("b", gene[20:])]))
    assert {*pairwave.rows(f"all s.fa {options}", "query,target")} - {"b a"} == {"a b"}
    if "--top" not in options:
        assert len({*pairwave.rows(f"cluster s.fa {options}", "cluster")}) == 9


@pytest.mark.parametrize("filters", ["", "--exhaustive"])
def test_a_short_sequence_passes_with_half_of_its_own_score(pairwave: Tool, filters: str) -> None:
    pairwave.write("t.fa", fasta([("t", "W" * 5 + "KDELRST" + fresh(Random(1), 400, "ACFGHIMNPVY"))]))
    pairwave.write(
        "q.fa", fasta([("whole", "KDELRST"), ("half", "KDELRSTQQQQQQS"), ("less", "KDELRSTQQQQQQQ"), ("none", "XXXX")])
    )
    own = pairwave.rows("pairs q.fa q.fa -m local", "score")
    shared = pairwave.rows("cross q.fa t.fa -m local", "query,score")
    wanted = [row for row, score in zip(shared, own, strict=True) if 2 * int(row.split()[1]) >= int(score) > 0]
    assert [row.split()[0] for row in wanted] == ["whole", "half"]
    assert pairwave.rows(f"cross q.fa t.fa -m local --top 1 {filters}", "query,score") == wanted
    assert pairwave.rows(f"cross t.fa q.fa -m local --top 9 {filters}", "target,score") == wanted


def test_without_evalues_the_floor_is_twenty_columns_or_half_the_shorter(pairwave: Tool) -> None:
    text = fresh(Random(7), 200)
    overlaps = [
        (f"{size}/{length}", (text[-size:] + "N" * length)[:length])
        for size, length in [(19, 90), (20, 90), (7, 15), (8, 15)]
    ]
    pairwave.write("q.fa", fasta([*overlaps, ("empty", "")]))
    pairwave.write("t.fa", fasta([("t", text)]))
    assert pairwave.rows("cross q.fa t.fa -m global --free-ends both --top 1", "query") == ["20/90", "8/15"]


def test_a_stranger_is_unmapped(pairwave: Tool) -> None:
    pairwave.write("t.fa", fasta(genes(5)))
    pairwave.write("q.fa", fasta([("stranger", fresh(Random(99), 150))]))
    assert pairwave.run("cross q.fa t.fa -m local --top 1 -f sam").splitlines()[-1].split()[1:5] == ["4", "*", "0", "0"]


@pytest.mark.parametrize(
    ("arguments", "alphabet"),
    [
        ("MKVHAW MRVHAW", "protein"),
        ("MKVHAW MRVHAW --ambiguous iupac", "dna"),
        ("MKVHAW MRVHAW --columns snps", "dna"),
        ("RRRCWWGYYY GAACATGTCC", "dna"),
        ("GATTACA MKVLEF", "protein"),
    ],
)
def test_the_alphabet_of_short_sequences(pairwave: Tool, arguments: str, alphabet: str) -> None:
    pairwave.run(f"pairs --literal {arguments} -m edit --stats stats.json")
    assert json.loads(pairwave.read("stats.json"))["alphabet"] == alphabet


@pytest.mark.parametrize("files", ["dna.fa protein.fa", "protein.fa dna.fa", "codes.fa protein.fa"])
def test_dna_beside_protein_is_an_error_that_names_translation(pairwave: Tool, files: str) -> None:
    pairwave.write("dna.fa", fasta(genes(1)))
    pairwave.write("codes.fa", fasta((name, text + "R") for name, text in genes(2)))
    pairwave.write("protein.fa", fasta([("p", fresh(Random(1), 50, PROTEIN))]))
    [message] = pairwave.call(f"cross {files} -m local").stderr.decode().splitlines()
    assert "protein.fa is protein; --translate" in message
    assert "--alphabet protein" not in message


def test_a_stray_record_among_genes_with_codes_is_named(pairwave: Tool) -> None:
    pairwave.write("s.fa", fasta([*((name, text + "R") for name, text in genes(3)), ("stray", "SEQ")]))
    assert "record 'stray' has 'E'" in pairwave.refusal("all s.fa", INPUT_ERROR)
