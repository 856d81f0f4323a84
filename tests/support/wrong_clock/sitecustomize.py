"""On PYTHONPATH, this moves a process's wall clock by the seconds in the file CLOCK_FILE."""

import os
import time
from pathlib import Path

_file, _time_ns = Path(os.environ["CLOCK_FILE"]), time.time_ns
time.time_ns = lambda: _time_ns() + int(_file.read_text()) * 10**9
time.time = lambda: time.time_ns() / 10**9
