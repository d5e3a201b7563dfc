import os
from pathlib import Path

import pytest

pytest.register_assert_rewrite("project")

from project import Project  # noqa: E402


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--slurm", action="store_true", help="also run the pipelines on a one-node Slurm (needs root)")


@pytest.fixture
def project(tmp_path: Path) -> Project:
    return Project(tmp_path, Path(os.environ["PAIRWAVE"]))
