"""Seeds the deals and moves the wall clock of a process that has this folder on its PYTHONPATH.

The product has no setting for either, and this folder is in neither its wheel nor its image.
"""

import os
import time
from pathlib import Path

if os.environ.get("SEED_FOLDER"):
    import seeded_secrets

    seeded_secrets.install(Path(os.environ["SEED_FOLDER"]))

if "CLOCK_FILE" in os.environ:
    _file, _time_ns = Path(os.environ["CLOCK_FILE"]), time.time_ns
    time.time_ns = lambda: _time_ns() + int(_file.read_text()) * 10**9
    time.time = lambda: time.time_ns() / 10**9
