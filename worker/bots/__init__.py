"""The bots. Each knows only what its seat may see, and has random numbers of its own."""

import os

# Before NumPy is imported. A bot's matrices are small, and each process is meant to use one core.
for _library in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
    os.environ.setdefault(_library, "1")
