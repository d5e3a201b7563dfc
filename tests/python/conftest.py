import os
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest
from hypothesis import settings
from tool import PATIENCE, ROOT, Tool

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=120)
settings.load_profile("seeded")


@pytest.fixture
def command(tmp_path):
    """The program that $PAIRWAVE names, or else the default build's, in an empty folder."""
    return Tool(Path(os.environ.get("PAIRWAVE", ROOT / "build/pairwave")).resolve(), tmp_path)


@pytest.fixture
def python(tmp_path):
    """Runs a script in a Python of its own, and returns what it printed."""

    def run(script):
        words = [sys.executable, "-c", textwrap.dedent(script)]
        done = subprocess.run(words, cwd=tmp_path, capture_output=True, text=True, timeout=PATIENCE, check=False)
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run
