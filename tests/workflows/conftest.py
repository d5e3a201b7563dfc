import os
from pathlib import Path

import pytest

pytest.register_assert_rewrite("project")

from project import Project  # noqa: E402


def pytest_addoption(parser):
    parser.addoption("--slurm", action="store_true", help="also run the pipelines on a one-node Slurm (needs root)")


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path, Path(os.environ["PAIRWAVE"]))
