import os
import re
import signal
import sys

import pytest

from cli.server.processes import end_leftovers
from cli.server.supervisor import GRACE_SECONDS, LAST_GRACE_SECONDS
from tests.slow.cli.server.processes import is_alive, living_groups
from tests.support.servers import Background, wait_until

SUPERVISOR = """
import pathlib, sys
from cli.server.processes import Program
from cli.server.supervisor import Supervisor

with Supervisor(pathlib.Path.cwd()) as supervisor:
    for name, script in zip(sys.argv[2::2], sys.argv[3::2]):
        supervisor.add(Program(name, ["sh", "-c", script], stops_last=name == "store"))
    supervisor.run_until(lambda: sys.argv[1] == "ready")
    supervisor.run()
"""
PARENT = "sleep 600 & echo $! > grandchild; echo up; wait"
STUBBORN = "trap '' TERM; echo up; sleep 600"


def polite(name, delay=0):
    return f"trap 'sleep {delay}; echo {name} stopped; exit' TERM; echo up; sleep 600 & wait"


def supervising(folder, state="ready", **scripts):
    pairs = [word for pair in scripts.items() for word in pair]
    return Background([sys.executable, "-c", SUPERVISOR, state, *pairs], folder / "log", cwd=folder)


def wait_for_starts(supervisor, count):
    wait_until(lambda: supervisor.log().count("up\n") >= count)


def numbers_in(path):
    return [int(word) for word in wait_until(lambda: path.exists() and path.read_text()).split()]


def test_a_killed_child_is_replaced_and_its_own_children_end(tmp_path):
    with supervising(tmp_path, child=PARENT) as supervisor:
        wait_for_starts(supervisor, 1)
        [grandchild] = numbers_in(tmp_path / "grandchild")
        os.kill(numbers_in(tmp_path / "child.pid")[0], signal.SIGKILL)
        wait_for_starts(supervisor, 2)
        wait_until(lambda: not is_alive(grandchild))
        assert "child died of signal 9" in supervisor.log()


def test_a_child_whose_lifeline_is_killed_is_replaced(tmp_path):
    with supervising(tmp_path, child=PARENT) as supervisor:
        wait_for_starts(supervisor, 1)
        child, lifeline = numbers_in(tmp_path / "child.pid")
        os.kill(lifeline, signal.SIGKILL)
        wait_for_starts(supervisor, 2)
        assert not is_alive(child)


def test_a_failing_child_is_restarted_ever_more_slowly(tmp_path):
    with supervising(tmp_path, child="exit 7") as supervisor:
        wait_until(lambda: supervisor.log().count("restarting") >= 4)
    pauses = re.findall(r"child exited with status 7; restarting in (\S+) s", supervisor.log())
    assert pauses[:4] == ["0.2", "0.4", "0.8", "1.6"]


def test_a_child_that_never_starts_ends_the_run(tmp_path):
    with supervising(tmp_path, "starting", child="exit 7") as supervisor:
        assert supervisor.process.wait(30) == 1
    assert "child failed 3 times" in supervisor.log()


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_the_store_stops_after_those_who_write_to_it(tmp_path, number):
    with supervising(tmp_path, store=polite("store"), writer=polite("writer", 0.3)) as supervisor:
        wait_for_starts(supervisor, 2)
        assert supervisor.stop(number) == 0
    assert re.findall(r"(\w+) stopped", supervisor.log()) == ["writer", "store"]


def test_children_that_ignore_the_signal_are_killed_after_less_than_five_seconds_of_grace(tmp_path):
    with supervising(tmp_path, store=STUBBORN, writer=STUBBORN) as supervisor:
        wait_for_starts(supervisor, 2)
        pids = [numbers_in(tmp_path / f"{name}.pid")[0] for name in ("store", "writer")]
        assert supervisor.stop() == 0
    assert not any(map(is_alive, pids))
    assert GRACE_SECONDS + LAST_GRACE_SECONDS < 5


def test_a_killed_supervisor_leaves_no_orphans(tmp_path):
    with supervising(tmp_path, child=PARENT, store=STUBBORN) as supervisor:
        wait_for_starts(supervisor, 2)
        groups = {numbers_in(tmp_path / f"{name}.pid")[1] for name in ("child", "store")}
        assert groups <= living_groups()
        supervisor.kill()
    wait_until(lambda: not groups & living_groups())


def test_a_stale_pid_file_never_ends_the_program_that_now_has_its_numbers(tmp_path):
    with Background(["sleep", "60"], tmp_path / "log") as bystander:
        pid = bystander.process.pid
        (tmp_path / "redis.pid").write_text(f"{pid} {os.getpgid(pid)}\n")
        end_leftovers(tmp_path)
        assert bystander.stop() == -signal.SIGTERM
    assert not (tmp_path / "redis.pid").exists()
