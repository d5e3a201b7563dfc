"""A build from a clone, with the GPU backend, and the packages made of it."""

import subprocess

import pytest
from debian_root import SOURCE


@pytest.fixture(scope="module")
def builder(fresh_root):
    root = fresh_root()
    subprocess.run(["git", "clone", "--quiet", "--bare", "--no-local", SOURCE, root.folder / "origin.git"], check=True)
    root.apt_install("git")
    root.run("git clone file:///origin.git /checkout; /checkout/dev build")
    return root


@pytest.fixture(scope="module")
def packages(builder):
    builder.apt_install("dpkg-dev", "file")
    builder.run("cpack --config /checkout/build/CPackConfig.cmake -B /packages")
    return builder.folder / "packages"


def test_clone_builds_and_installs(builder):
    builder.run("cmake --install /checkout/build")
    builder.assert_runs_a_job("pairwave")
    builder.assert_has_companion_files("/usr/local")


def test_deb_brings_its_dependencies_and_leaves_nothing_behind(packages, fresh_root):
    root = fresh_root()
    (deb,) = packages.glob("*.deb")
    root.apt_install(root.add(deb))
    root.assert_runs_a_job("pairwave")
    root.assert_has_companion_files("/usr")

    root.run("dpkg --purge pairwave")
    assert list(root.folder.glob("usr/**/pairwave*")) == []


def test_lintian_finds_no_error_in_the_deb(packages, builder):
    builder.apt_install("lintian")
    builder.run("lintian --fail-on error /packages/*.deb")


def test_tarball_runs_from_any_folder_without_packages(packages, fresh_root):
    root = fresh_root()
    (tarball,) = packages.glob("*.tar.gz")
    root.run(f"mkdir '/opt/my tools'; tar -xzf {root.add(tarball)} -C '/opt/my tools' --strip-components=1")
    root.run("ln -s '/opt/my tools/bin/pairwave' /usr/local/bin")
    root.assert_runs_a_job("pairwave")
    root.assert_has_companion_files("/opt/my tools")

    libraries = root.run("ldd '/opt/my tools/bin/pairwave'").splitlines()
    from_system = {line.split()[0].split(".")[0] for line in libraries if "=>" in line and "my tools" not in line}
    assert from_system <= {"libc", "libm", "libresolv", "libstdc++", "libgcc_s"}
    assert (root.folder / "opt/my tools/share/doc/pairwave/libraries/libhts3").exists()


def test_wheel_runs_where_there_is_only_python(builder, fresh_root):
    builder.run("cd /checkout; ./dev wheel")
    (wheel,) = (builder.folder / "checkout/dist").glob("*.whl")
    assert wheel.stat().st_size < 100_000_000  # PyPI's limit

    root = fresh_root()
    root.apt_install("python3-venv")
    root.run(f"python3 -m venv /venv; /venv/bin/pip install {root.add(wheel)}")
    root.assert_runs_a_job("/venv/bin/pairwave")
    script = 'import pairwave; print(pairwave.align("kitten", "sitting", mode="edit", alphabet="text").distance)'
    assert root.run(f"/venv/bin/python -c '{script}'") == "3\n"

    # conda-forge's Python runs on the glibc 2.28 that the wheel was compiled against, without a library of Debian's.
    # NumPy needs the libstdc++.
    assert "manylinux_2_28" in wheel.name
    builder.run("""cd /checkout
                   .tools/wheel/bin/python docker/conda_install.py /old /tmp/licences python=3.11 pip libstdcxx
                   /old/bin/pip install dist/*.whl""")
    glibc = "$(echo /checkout/.tools/glibc-2.28/*-conda-linux-gnu/sysroot/lib64)"
    python = f"{glibc}/ld-2.28.so --inhibit-cache --library-path {glibc}:/old/lib /old/bin/python"
    assert builder.run(f"{python} -c '{script}; import os; print(os.confstr(2))'") == "3\nglibc 2.28\n"


def test_wheel_names_the_python_that_it_cannot_find(builder):
    printed = builder.run("cd /checkout; PYTHON=python0 ./dev wheel 2>&1 || echo status $?")
    assert "found no Python 'python0'" in printed
    assert printed.endswith("status 2\n")
