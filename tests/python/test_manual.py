"""The manual's examples run, and print what it shows."""

import doctest
import gzip
import re

import pairwave as pw
import pytest
from tool import ROOT


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "reads.fq.gz").write_bytes(
        gzip.compress(b"@r1\nGATTACAGGT\n+\nIIIIIIIIII\n@r2\nCCGTTAGC\n+\nIIIIIIII\n")
    )
    examples = "\n".join(re.findall(r"```pycon\n(.*?)```", (ROOT / page).read_text(), re.DOTALL))
    test = doctest.DocTestParser().get_doctest(examples, {}, page, page, 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(test)
    assert (failed, tried > 0) == (0, True)


def test_the_packages_docstring():
    assert doctest.testmod(pw) == (0, 2)
