"""Fields, and what they are used for: columns, groups, abundances and samples."""

from collections import Counter
from random import Random

import pytest
from sequences import fasta, fresh, substituted
from tool import INPUT_ERROR, USAGE_ERROR, Tool

AIRR = """sequence_id\tv_call\tj_call\tjunction_aa\tduplicate_count\tSample
c1\tV1\tJ1\tCASSIRSSYEQYF\t2\tgut
c2\tV1\tJ1\tCASSIRSAYEQYF\t90\tsoil
c3\tV2\tJ1\tCASSIRSAYEQYF\t\tgut
c4\tV1\tJ2\tCASSIRSAYEQYF\t3\tgut
"""
RECEPTORS = "a.tsv --sequence-column junction_aa --name-column sequence_id -m hamming --max-distance 1"
SWARM = ">gut_a_900\nACGTACGT\n>soil_b_20\nACGTACGA\n>gut_c_2\nACGTACAA\n"
SAM = "".join(
    f"{name}\t4\t*\t0\t0\t*\t*\t0\t0\tACGTACGT\t*\t{tags}\n"
    for name, tags in [("r1", "CB:Z:AA\tNH:i:3"), ("r2", "CB:Z:CC"), ("r3", "NH:i:-1\tCB:Z:AA")]
)
# The sizes of the groups. A group of 60 has 1,770 pairs.
SHAPES = {"tiny": [1, 2, 3, 5, 4], "large": [60, 2, 70]}
Grouped = list[tuple[str, str, int]]


def grouped(sizes: list[int], seed: int) -> Grouped:
    """Names, sequences and groups, shuffled. All groups draw on the same families."""
    random, source = Random(seed), Random(0)
    roots = [fresh(source, 40) for _ in range(2)]
    groups = [group for group, size in enumerate(sizes) for _ in range(size)]
    random.shuffle(groups)
    return [
        (
            f"s{seed}x{k};g={group};size={random.choice([1, 1, 2, 9, 40])}",
            substituted(random.choice(roots), *random.sample(range(10, 18), random.randrange(4))),
            group,
        )
        for k, group in enumerate(groups)
    ]


def write(pairwave: Tool, file: str, records: Grouped, only: int | None = None) -> str:
    return pairwave.write(file, fasta((name, text) for name, text, group in records if only in (None, group)))


def test_columns_of_a_table(pairwave: Tool) -> None:
    pairwave.write("a.tsv", AIRR)
    printed = pairwave.run(f"all {RECEPTORS} --group-by j_call,V_CALL --columns query.sample,target.Duplicate_Count")
    assert printed == "query.sample\ttarget.Duplicate_Count\ngut\t90\n"


def test_a_table_comes_back_whole(pairwave: Tool) -> None:
    pairwave.write("a.tsv", AIRR)
    printed = pairwave.run(f"cluster {RECEPTORS} --group-by v_call,j_call --columns query.*,cluster")
    clusters = ["cluster", 1, 1, 3, 2]
    assert printed.splitlines() == [f"{row}\t{n}" for row, n in zip(AIRR.splitlines(), clusters, strict=True)]


@pytest.mark.parametrize(
    ("titles", "job", "header"),
    [
        ("cluster,x", "cluster --columns query.*,cluster", "s query.cluster x cluster"),
        ("cluster,query.cluster", "cluster --columns cluster,query.*", "cluster s query.query.cluster query.cluster"),
        ("split,x", "cluster --split 0.5,0.5 --columns query.*", "s query.split x split"),
        ("score,x", "all --columns target.*,score", "s target.score x score"),
        ("target.s,x", "all --columns query.*,target.s", "s query.target.s x target.s"),
        ("x,x", "all --columns query.*", "s x x"),
    ],
)
def test_a_tables_titles_repeat_no_other_column(pairwave: Tool, titles: str, job: str, header: str) -> None:
    pairwave.write("t.csv", f"s,{titles}\nACGTACGT,1,2\nTTTTCCCC,3,4\n")
    printed = pairwave.run(f"{job} t.csv --sequence-column s -m edit --max-distance 1")
    assert printed.splitlines()[0].split() == header.split()


def test_annotations(pairwave: Tool) -> None:
    pairwave.write("s.fa", ">a;Gene=x;\nACGT\n>b\nACGT\n>c;n=1;gene=y\nACGT\n")
    assert pairwave.rows("all s.fa", "query.gene,target.GENE") == ["x ", "x y", " y"]


@pytest.mark.parametrize("file", ["s.sam", "s.bam"])
def test_tags(pairwave: Tool, file: str) -> None:
    pairwave.write("s.sam", SAM)
    pairwave.shell("samtools view -b s.sam -o s.bam")
    assert pairwave.rows(f"all {file} --group-by cb", "query,target,query.CB,query.NH,target.nh") == ["r1 r3 AA 3 -1"]


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("command", ["all", "cross"])
@pytest.mark.parametrize(
    "options",
    [
        "-m hamming",
        "-m hamming --max-distance 2",
        "-m edit --align",
        "-m edit --max-distance 2",
        "-m edit --top 2",
        "-m local",
        "-m local --min-score 68 --top 3",
    ],
)
def test_groups_are_separate_jobs(pairwave: Tool, shape: str, command: str, options: str) -> None:
    sizes = SHAPES[shape]
    sides = [grouped(sizes, seed) for seed in ([1] if command == "all" else [1, 2])]

    def job(only: int | None = None) -> str:
        files = [write(pairwave, f"{k}.{only}.fa", side, only) for k, side in enumerate(sides)]
        return f"{command} {' '.join(files)} {options} --no-header"

    apart = [row for group in range(len(sizes)) for row in pairwave.run(job(group)).splitlines(keepends=True)]
    places = {name: place for place, (name, _, _) in enumerate(sides[0])}
    expected = "".join(sorted(apart, key=lambda row: places[row.split("\t")[0]]))
    assert expected
    for extra in ("-t 1", "-t 3 --verify 50", "--exhaustive"):
        assert pairwave.run(f"{job()} --group-by g {extra}") == expected


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(
    "job", ["all s.fa", "all s.fa --max-distance 2", "all s.fa --top 2", "cross s.fa s.fa --top 2"]
)
def test_shards(pairwave: Tool, shape: str, job: str) -> None:
    write(pairwave, "s.fa", grouped(SHAPES[shape], 1))
    job += " -m edit --group-by g --columns query,target,target.size,distance"
    for shard in (1, 2, 3):
        pairwave.run(f"{job} --shard {shard}/3 -o {shard}.part")
    assert pairwave.run("merge 1.part 2.part 3.part") == pairwave.run(job)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("method", ["greedy", "single", "directional"])
@pytest.mark.parametrize("options", ["-m hamming --max-distance 1", "--max-distance 2", "-m local --min-score 72"])
def test_clusters_in_groups_are_separate_jobs(pairwave: Tool, shape: str, method: str, options: str) -> None:
    records = grouped(SHAPES[shape], 3)

    def rows(only: int | None, extra: str = "") -> list[str]:
        file = write(pairwave, "s.fa", records, only)
        return pairwave.rows(f"cluster {file} --method {method} {options} {extra}", "query,target,cluster_size")

    apart = {row.split()[0]: row for group in range(len(SHAPES[shape])) for row in rows(group)}
    for extra in ("", "-t 3 --verify 50", "--exhaustive"):
        assert rows(None, f"--group-by g {extra}") == [apart[name] for name, _, _ in records]


def test_values_of_two_fields_do_not_run_together(pairwave: Tool) -> None:
    pairwave.write("s.csv", "s,a,b\nACGT,1,23\nACGT,12,3\nACGT,,123\nACGT,123,\nACGT,1,23\n")
    assert pairwave.rows("all s.csv --sequence-column s --group-by a,b", "query_index,target_index") == ["0 4"]


@pytest.mark.parametrize(
    ("options", "counts"),
    [
        ("", "#OTU ID gut soil|c2 6 90"),
        ("--size-field none", "#OTU ID gut soil|c2 3 1"),
        ("--sample-field V_call", "#OTU ID V1 V2|c2 95 1"),
    ],
)
def test_sizes_and_samples(pairwave: Tool, options: str, counts: str) -> None:
    pairwave.write("a.tsv", AIRR)
    pairwave.run(f"cluster {RECEPTORS} {options} --counts c.tsv")
    assert pairwave.read("c.tsv").decode().replace("\t", " ").splitlines() == counts.split("|")


def test_size_comes_before_duplicate_count(pairwave: Tool) -> None:
    pairwave.write("s.csv", "s,duplicate_count,SIZE,reads\nACGT,2,3,5\n")
    job = "cluster s.csv --sequence-column s --max-distance 0"
    assert pairwave.rows(job, "cluster_size") == ["3"]
    assert pairwave.rows(f"{job} --size-field reads", "cluster_size") == ["5"]


def test_header_pattern(pairwave: Tool) -> None:
    pairwave.write("s.fa", SWARM)
    job = r"cluster s.fa --max-distance 1 --header-pattern '(?<sample>[^_]+)_(?<id>.)_(?<size>\d+)$' --counts c.tsv"
    assert pairwave.rows(job, "query.id,target.id,cluster_size") == ["a a 920", "b a 920", "c c 2"]
    assert pairwave.read("c.tsv") == b"#OTU ID\tgut\tsoil\ngut_a_900\t900\t20\ngut_c_2\t2\t0\n"


def test_names_like_swarms_are_refused(pairwave: Tool) -> None:
    pairwave.write("s.fa", SWARM)
    assert r"'_(?<size>\d+)$'" in pairwave.refusal("cluster s.fa --max-distance 0", USAGE_ERROR)
    assert pairwave.rows("cluster s.fa --max-distance 0 --size-field none", "cluster_size") == ["1"] * 3


@pytest.mark.parametrize("names", ["a_1 a_2 a_3", "a_1 b_1 c_1", "a_9 b_1", "a_9 b_2 c"])
def test_other_numbered_names_are_taken(pairwave: Tool, names: str) -> None:
    pairwave.write("s.fa", fasta((name, "ACGT") for name in names.split()))
    assert set(pairwave.rows("cluster s.fa --max-distance 0", "cluster_size")) == {str(len(names.split()))}


def test_numbered_columns(pairwave: Tool) -> None:
    pairwave.write("n.csv", "a,ACGTACGT,x\nb,ACGTACGA,x\nc,ACGTACGA,y\n")
    job = "all n.csv --sequence-column 2 --name-column 1 --group-by 3"
    assert pairwave.rows(job, "query.*,target") == ["a ACGTACGT x b"]


@pytest.mark.parametrize("threads", [1, 4])
@pytest.mark.parametrize("file", ["s.fa", "s.csv"])
def test_skipped_records_keep_their_indices(pairwave: Tool, threads: int, file: str) -> None:
    records = [(f"r{k}", "CASS_GF" if k % 7 == 3 else "CASSLGF") for k in range(30_000)]
    pairwave.write("s.fa", fasta(records))
    pairwave.write("s.csv", "n,s\n" + "".join(f"{name},{text}\n" for name, text in records))
    pairwave.write("t.fa", ">t\nCASSLGF\n")
    for files in (f"cross {file} t.fa", f"cluster {file}"):
        job = f"{files} --sequence-column s --name-column n -m edit --max-distance 1 -t {threads}"
        assert "--skip-invalid" in pairwave.refusal(job, INPUT_ERROR)
        job += " --skip-invalid"
        assert pairwave.rows(job, "query,query_index") == [f"r{k} {k}" for k in range(30_000) if k % 7 != 3]
        [warning] = pairwave.warnings(job)
        assert "4286 records" in warning.replace(",", "")
        assert "'r3'" in warning


@pytest.mark.parametrize("seed", range(3))
def test_directional(pairwave: Tool, seed: int) -> None:
    random = Random(seed)
    reads = [(fresh(random, 5), random.choice([1, 1, 1, 2, 3, 5, 30])) for _ in range(300)]
    sizes: Counter[str] = Counter()
    for umi, size in reads:
        sizes[umi] += size
    leaders: dict[str, str] = {}
    for leader in sorted(sizes, key=lambda umi: (-sizes[umi], umi)):
        members = [] if leader in leaders else [leader]
        leaders.setdefault(leader, leader)
        while members:
            member = members.pop()
            for umi in sizes.keys() - leaders.keys():
                if sizes[member] >= 2 * sizes[umi] - 1 and sum(a != b for a, b in zip(member, umi, strict=True)) <= 1:
                    leaders[umi] = leader
                    members.append(umi)
    pairwave.write("s.fa", fasta((f"u;size={size}", umi) for umi, size in reads))
    job = "cluster s.fa -m hamming --max-distance 1 --strand forward --method directional"
    assert pairwave.rows(job, "target_sequence") == [leaders[umi] for umi, _ in reads]


@pytest.mark.parametrize(
    ("job", "status", "message"),
    [
        (f"all {RECEPTORS} --group-by v_gene", INPUT_ERROR, "'v_gene'; they have 'sequence_id' 'v_call'"),
        (f"all {RECEPTORS} --columns target.v_gene", INPUT_ERROR, "'v_gene'"),
        (f"cluster {RECEPTORS} --size-field v_call", INPUT_ERROR, "record 'c1' has the size 'V1'"),
        ("all a.tsv --sequence-column 4", INPUT_ERROR, "try --sequence-column 'junction_aa'"),
        ("all a.tsv --sequence-column 9", INPUT_ERROR, "no column '9'"),
        ("all s.fa --header-pattern (?<sample>gut)_", INPUT_ERROR, "'soil_b_20'"),
        ("all s.fa --header-pattern (gut)_", USAGE_ERROR, "needs a named group"),
        ("all s.fa --header-pattern (?<sample>", USAGE_ERROR, "no regular expression"),
        ("all s.fa --columns query.*", USAGE_ERROR, "is for a table"),
        ("all s.fa --group-by g -f matrix", USAGE_ERROR, "a matrix has a value for every pair"),
        ("pairs s.fa s.fa --group-by g", USAGE_ERROR, "not for pairs"),
    ],
)
def test_refusals(pairwave: Tool, job: str, status: int, message: str) -> None:
    pairwave.write("a.tsv", AIRR)
    pairwave.write("s.fa", SWARM)
    assert message in pairwave.refusal(job, status)
