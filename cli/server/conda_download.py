"""Downloads a package of conda-forge's into SCRATCH/installed, made to run from HOME.

It is a program of its own because rattler's threads cannot be stopped, and one that is still at
work when Python shuts down aborts the process.
"""

import asyncio
import os
import sys
from pathlib import Path

import rattler


async def download(requirement: str, scratch: Path, home: Path) -> None:
    packages = await rattler.solve(
        ["conda-forge"],
        [requirement],
        gateway=rattler.Gateway(cache_dir=scratch / "index"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(
        packages,
        target_prefix=scratch / "installed",
        alternative_target_prefix=home,
        cache_dir=scratch / "packages",
        show_progress=False,
    )


if __name__ == "__main__":
    requirement, scratch, home = sys.argv[1:]
    try:
        asyncio.run(download(requirement, Path(scratch), Path(home)))
    except Exception as error:  # rattler's errors share no narrower base
        print(error, file=sys.stderr, flush=True)
        os._exit(1)
    os._exit(0)
