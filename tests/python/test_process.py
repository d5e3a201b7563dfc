"""Threads, signals and forks."""

import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pairwave as pw
import pytest
from sequences import family

# Hours of work, so a script that starts it ends only if the call gives way.
ENDLESS = """
        import random, pairwave as pw
        random.seed(1)
        many = ["".join(random.choices("ACGT", k=3000)) for _ in range(100)] * 300
        endless = dict(mode="local", min_score=5000, exhaustive=True, device="cpu")
"""


def test_no_thread_and_no_cuda_outside_a_call(python):
    script = """
        import os, numpy
        before = len(os.listdir("/proc/self/task"))
        import pairwave as pw
        print(len(os.listdir("/proc/self/task")) - before, "libcuda." in open("/proc/self/maps").read())
        held = pw.Sequences(["ACGT"] * 500)
        pw.cross(["ACGA"] * 500, held, threads=4)
        pw.align("ACGT", "AGT")
        # The system lists a thread for a moment after it has been joined.
        while len(os.listdir("/proc/self/task")) > before: pass
    """
    assert python(script) == "0 False\n"


def test_ctrl_c_ends_a_call_and_other_threads_run_meanwhile(python):
    script = """
        import os, signal, threading
        threading.Timer(0.5, os.kill, [os.getpid(), signal.SIGINT]).start()
        try:
            pw.all(many, **endless)
        except KeyboardInterrupt:
            print("interrupted", pw.all(["AC", "AG"])["score"])
    """
    assert python(ENDLESS + script) == "interrupted [1]\n"


def test_a_stream_may_be_left_unread(python):
    script = """
        dropped = pw.all(many, stream=True, **endless)
        del dropped
        left_at_exit = pw.all(many, stream=True, **endless)
        waiting_at_exit = pw.cross(["ACGT"] * 100_000, ["ACGA"] * 1000, stream=True)
        print(len(next(waiting_at_exit)) > 0)
    """
    assert python(ENDLESS + script) == "True\n"


def test_forked_children_work_with_their_parents_held_sequences(python):
    script = """
        import multiprocessing, pairwave as pw
        held = pw.Sequences(["ACGTACGT", "TTTTACGT"] * 50)
        def best(query):
            return pw.cross([query], held, mode="edit", top=1, threads=2), pw.align(query, "ACGT")
        best("ACGT")
        with multiprocessing.get_context("fork").Pool(2) as pool:
            print([(int(t["target_index"][0]), a.score) for t, a in pool.map(best, ["ACGTACGA", "TTTTACG"])])
    """
    assert python(script) == "[(0, 4), (1, 3)]\n"


def test_a_child_forked_during_a_call_gets_a_clear_error(python):
    script = """
        import os, sys
        stream = pw.all(many, stream=True, **endless)
        if os.fork() == 0:
            for call in (lambda: pw.all(["A", "C"]), lambda: pw.align("A", "C"), lambda: next(stream)):
                try:
                    call()
                except pw.UsageError as error:
                    print("forked" in str(error))
            sys.exit(0)
        print(os.wait()[1])
    """
    assert python(ENDLESS + script).split() == ["True", "True", "True", "0"]


def test_calls_in_many_threads_share_held_targets():
    targets = [sequence for _, sequence in family(400, 60)]
    jobs = [dict(mode="edit", max_distance=k % 3, strand="both") for k in range(8)] + [dict(mode="local", top=1)] * 4
    expected = [pw.cross(targets[:60], targets, **job)["target_index"].tolist() for job in jobs]
    held, together = pw.Sequences(targets), threading.Barrier(len(jobs))

    def call(job):
        together.wait()
        assert pw.align(targets[0], targets[0], mode="edit").distance == 0
        return pw.cross(targets[:60], held, **job)["target_index"].tolist()

    with ThreadPoolExecutor(len(jobs)) as pool:
        assert list(pool.map(call, jobs)) == expected


def test_progress_is_reported_and_can_stop_a_call(python):
    seen = []
    pw.all(["ACGT"] * 100, progress=lambda *state: seen.append(state))
    assert seen[-1] == (4950, 1)
    with pytest.raises(ZeroDivisionError):
        pw.all(["ACGT"] * 100, progress=lambda *_: 1 / 0)

    script = """
        import sys
        class Screen:
            def write(self, text):
                if text.strip():
                    print(repr(text))
                    sys.stderr = sys.__stderr__
                    raise SystemExit
        sys.stderr = Screen()
        pw.all(many, progress=True, **endless)
    """
    assert python(ENDLESS + script).startswith("'\\rpairwave: ")


def test_the_module_is_also_the_command(tmp_path):
    def run(*words):
        script = "import sys, _pairwave; status = _pairwave.main(); assert 'numpy' not in sys.modules; sys.exit(status)"
        return subprocess.run([sys.executable, "-c", script, *words], capture_output=True, check=False)

    path = tmp_path / "caf\udce9.fa"
    path.write_text(">a\nACGT\n>b\nACGA\n")
    assert run("pairs", path, "--columns", "score").stdout == b"score\n3\n"
    assert run("pairs", path, "--top", "1").returncode == 2
