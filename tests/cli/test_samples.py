"""Each file of `cluster` is one sample, and each row of its counts one cluster."""

import pytest
from sequences import fasta
from tool import INPUT_ERROR, USAGE_ERROR, Tool

A, B, C = "GATTACAGGCTAGGCTTAAC", "CCCCCGGGGGTTTTTAAAAA", "ACACACACACGTGTGTGTGT"
CLUSTER = "cluster --max-distance 1 --counts counts.tsv"


def counts(pairwave: Tool) -> list[str]:
    return pairwave.read("counts.tsv").decode().replace("\t", " ").splitlines()


@pytest.mark.parametrize(
    ("paths", "samples"),
    [
        ("a/reads.fa b/reads.fa b/other.fa", "a_reads b_reads other"),
        ("run/1/out/x.fa run/2/out/x.fa.GZ", "1_out_x 2_out_x"),
        ("x.fa ./b/x.fa", "x b_x"),
        ("x.fa x.fasta x_2.fa", "x x_3 x_2"),
        ("s_R10.fa s_R20.fa", "s_R10 s_R20"),
    ],
)
def test_files_get_distinct_samples(pairwave: Tool, paths: str, samples: str) -> None:
    for path in paths.split():
        (pairwave.folder / path).parent.mkdir(parents=True, exist_ok=True)
        pairwave.write(path, fasta([("r", A)]))
    pairwave.run(f"{CLUSTER} {paths}")
    assert counts(pairwave) == [f"#OTU ID {samples}", "r" + " 1" * len(paths.split())]


def test_annotations_and_an_empty_control(pairwave: Tool) -> None:
    pairwave.write("pool.fa", fasta([("size=4;r;barcodelabel=sea;", A), ("sample=gut;size=2", B), ("x size=9", A)]))
    pairwave.write("control.fa", "")
    pairwave.run("cluster control.fa pool.fa --max-distance 1 --counts counts.csv --representatives otus.fa")
    assert pairwave.read("counts.csv") == b"#OTU ID,control,sea,gut,pool\r\nr,0,4,0,1\r\ncluster_2,0,0,2,0\r\n"
    assert pairwave.read("otus.fa").split()[::2] == [b">r;barcodelabel=sea;size=5", b">cluster_2;sample=gut;size=2"]


@pytest.mark.parametrize("size", ["1e3", "1.5", "", "-2", "12x"])
def test_a_size_is_a_whole_number(pairwave: Tool, size: str) -> None:
    pairwave.write("s.fa", fasta([(f"r;size={size}", A)]))
    assert f"has the size '{size}'" in pairwave.refusal(f"{CLUSTER} s.fa", INPUT_ERROR)


def test_no_sample_counts_twice(pairwave: Tool) -> None:
    for name in ("s_R1_001.fa", "s_R2_001.fa"):
        pairwave.write(name, fasta([("r", A)]))
    (pairwave.folder / "link.fa").symlink_to("s_R1_001.fa")
    assert "the same file" in pairwave.refusal(f"{CLUSTER} s_R1_001.fa link.fa", USAGE_ERROR)
    assert "R1 and R2" in pairwave.refusal(f"{CLUSTER} s_R2_001.fa s_R1_001.fa", USAGE_ERROR)
    assert pairwave.rows("cluster --max-distance 1 s_R1_001.fa s_R2_001.fa", "cluster_size") == ["2", "2"]


def test_representatives_of_one_name_are_numbered_everywhere(pairwave: Tool) -> None:
    pairwave.write("s.fa", fasta([("u;size=9", A), ("m", B[1:]), ("u;size=5", B), ("u_2;size=3", C)]))
    rows = pairwave.rows(f"{CLUSTER} s.fa --representatives otus.fa", "query,target")
    assert rows == ["u;size=9 u;size=9", "m u_3;size=5", "u_3;size=5 u_3;size=5", "u_2;size=3 u_2;size=3"]
    assert counts(pairwave)[1:] == ["u 9", "u_3 6", "u_2 3"]
    assert pairwave.read("otus.fa").split()[::2] == [b">u;size=9", b">u_3;size=6", b">u_2;size=3"]
    assert pairwave.run(f"{CLUSTER} s.fa -f uc").splitlines()[1] == "S\t1\t20\t*\t*\t*\t*\t*\tu_3;size=5\t*"


def test_rna_stays_rna(pairwave: Tool) -> None:
    rna = A.replace("T", "U")
    pairwave.write("s.fa", fasta([("rna;size=2", rna.lower()), ("copy", A), ("dna", B)]))
    pairwave.run(f"{CLUSTER} s.fa --representatives otus.fa")
    assert pairwave.read("otus.fa").decode() == fasta([("rna;size=3", rna), ("dna;size=1", B)])


@pytest.mark.heavy
def test_more_files_than_can_be_open(pairwave: Tool) -> None:
    for k in range(300):
        pairwave.write(f"s{k}.fa", fasta([("r", A)] * (k % 3)))
    pairwave.shell(f"""
        for k in $(seq 80); do pairwave all s2.fa --shard $k/80 -o $k.part -q; done
        ulimit -n 64
        pairwave {CLUSTER} s{{0..299}}.fa -o /dev/null
        pairwave merge *.part -o merged""")
    assert counts(pairwave)[1] == "r" + " 0 1 2" * 100
    assert pairwave.read("merged").decode() == pairwave.run("all s2.fa")
