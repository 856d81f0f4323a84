"""`tapete rebuild` or `tapete import`, which is sent a signal while it writes its Nth table.

python -m tests.faults.interrupted SIGNAL N COMMAND...
"""

import os
import signal
import sys
import threading
import time
from itertools import count

from cli.main import tapete
from service.projections.rebuild import Rebuilder
from service.transfer.importing import Importer

STEPS = {"rebuild": (Rebuilder, "_rebuild_table"), "import": (Importer, "import_checked")}
ANNOUNCEMENT = "The signal is on its way"
# About as long as a table takes, so that the signal falls between any two of its writes.
LONGEST_DELAY_MS = 10


def interrupt(command, number, at):
    (owner, name), calls = STEPS[command], count(1)
    real = getattr(owner, name)

    def interrupted(*arguments):
        if next(calls) != at:
            return real(*arguments)
        print(ANNOUNCEMENT, flush=True)
        threading.Timer(at % LONGEST_DELAY_MS / 1000, os.kill, (os.getpid(), number)).start()
        real(*arguments)
        while True:
            time.sleep(0.01)

    setattr(owner, name, interrupted)


if __name__ == "__main__":
    signal_name, at, *words = sys.argv[1:]
    interrupt(words[0], signal.Signals[signal_name], int(at))
    tapete(words)
