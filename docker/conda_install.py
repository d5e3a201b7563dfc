"""conda_install.py PREFIX LICENCES PACKAGE...: installs packages from conda-forge, and copies their licences."""

import asyncio
import shutil
import sys
import tempfile
from pathlib import Path

from rattler import VirtualPackage, install, solve


async def main(prefix: Path, licences: Path, packages: list[str]) -> None:
    records = await solve(["conda-forge"], packages, virtual_packages=VirtualPackage.detect())
    with tempfile.TemporaryDirectory(dir=prefix.parent) as cache:
        await install(records, prefix, cache_dir=Path(cache), show_progress=False)
        for folder in Path(cache).glob("**/info/licenses"):
            shutil.copytree(folder, licences / folder.parents[1].name.rsplit("-", 2)[0], dirs_exist_ok=True)


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:]))
