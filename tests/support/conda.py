"""Programs from conda-forge, for a machine that lacks them."""

import fcntl
import os
import subprocess
import sys
import tempfile
from pathlib import Path


def downloaded(package):
    """Its prefix: outside the home folder, which the user that runs it may not be able to enter."""
    home = Path(tempfile.gettempdir(), f"tapete-{package}-{os.geteuid()}")
    with home.with_suffix(".lock").open("w") as lock, tempfile.TemporaryDirectory() as scratch:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not home.exists():
            download = [sys.executable, "-m", "cli.server.conda_download", package]
            subprocess.run([*download, scratch, home], check=True)
            Path(scratch, "installed").rename(home)
    return home
