import json
import os

import pairwave as pw
import pytest
from sequences import family


@pytest.fixture(autouse=True)
def _needs_gpu():
    try:
        pw.align("A", "C", device="gpu")
    except pw.DeviceError as error:
        if os.environ.get("PAIRWAVE_REQUIRE_GPU") == "1":
            raise
        pytest.skip(f"no usable GPU: {error}")


def test_a_gpu_gives_the_same_rows(tmp_path):
    reads, genes = dict(family(300, 120, prefix="r")), pw.Sequences(dict(family(500, 120)))
    for keywords in dict(mode="local", top=2, align=True), dict(mode="edit", max_distance=9), dict(alphabet="text"):
        on_gpu = pw.cross(reads, genes, device="gpu", stats=tmp_path / "stats.json", **keywords)
        on_cpu = pw.cross(reads, genes, device="cpu", **keywords)
        assert json.loads((tmp_path / "stats.json").read_text())["device"] == "gpu"
        assert [on_gpu[c].tolist() for c in on_gpu.columns] == [on_cpu[c].tolist() for c in on_cpu.columns]
    assert (pw.matrix(genes, device="gpu") == pw.matrix(genes, device="cpu")).all()


def test_a_child_forked_after_cuda_keeps_to_the_cpu(python):
    script = """
        import os, sys, pairwave as pw
        held = pw.Sequences(["ACGT"] * 99)
        pw.cross(["ACGA"] * 99, held, device="gpu")
        if os.fork() == 0:
            print(len(pw.cross(["ACGA"], held)))
            try:
                pw.cross(["ACGA"], held, device="gpu")
            except pw.DeviceError as error:
                print("spawn" in str(error))
            del held
            sys.exit(0)
        print(os.wait()[1], len(pw.cross(["ACGA"], held, device="gpu")))
    """
    assert python(script).split() == ["99", "True", "0", "99"]
