import os
from pathlib import Path

import pytest

pytest.register_assert_rewrite("tool")

from tool import ROOT, Tool  # noqa: E402


@pytest.fixture
def pairwave(tmp_path: Path) -> Tool:
    """The program that $PAIRWAVE names, or else the default build's, in an empty folder."""
    return Tool(Path(os.environ.get("PAIRWAVE", ROOT / "build/pairwave")).resolve(), tmp_path)
