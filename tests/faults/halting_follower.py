"""`tapete worker --only feed`, which halts at one step of archiving one table, to be killed there.

python -m tests.faults.halting_follower STEP TABLE
"""

import os
import signal
import sys
import threading

from cli.main import tapete
from service.store.redis.archiving import Archiving
from service.store.sql import results
from service.store.sql.archive import Archive

# The function, and whether the halt comes after it.
STEPS = {
    "before the copy": (Archive, "add", False),
    "inside the transaction": (results, "reconcile", True),
    "after the commit": (Archive, "add", True),
    "after the read-back": (Archiving, "remove", False),
    "after the delete": (Archiving, "remove", True),
}


def halt_at(step, table_id):
    owner, name, is_after = STEPS[step]
    real = getattr(owner, name)

    def halting(first, table, *rest):
        if table_id != getattr(table, "table_id", getattr(table, "id", table)):
            return real(first, table, *rest)
        if is_after:
            real(first, table, *rest)
        os.kill(os.getpid(), signal.SIGSTOP)
        return threading.Event().wait()  # The signal may reach another thread first.

    setattr(owner, name, halting)


if __name__ == "__main__":
    halt_at(*sys.argv[1:])
    tapete(["worker", "--only", "feed"])
