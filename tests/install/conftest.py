import os
import subprocess

import pytest

pytest.register_assert_rewrite("debian_root")

from debian_root import DebianRoot  # noqa: E402


@pytest.fixture(scope="session")
def bare_debian(tmp_path_factory):
    if os.geteuid() != 0:
        pytest.skip("debootstrap needs root")
    folder = tmp_path_factory.mktemp("debian")
    folder.chmod(0o755)
    subprocess.run(["debootstrap", "--variant=minbase", "bookworm", folder], check=True, stdout=subprocess.DEVNULL)
    return folder


@pytest.fixture(scope="session")
def fresh_root(bare_debian, tmp_path_factory):
    return lambda: DebianRoot(bare_debian, tmp_path_factory.mktemp("system") / "root")
