"""What the tests need to know about processes that are not their own children."""

import subprocess


def _living(column):
    table = subprocess.check_output(["ps", "-A", "-o", f"{column}=", "-o", "stat="], text=True)
    rows = [line.split() for line in table.splitlines()]
    return {int(number) for number, state in rows if not state.startswith("Z")}


def is_alive(pid):
    return pid in _living("pid")


def living_groups():
    return _living("pgid")
