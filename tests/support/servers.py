"""Real servers for tests. Each is a context manager, and dies with the test run at the latest."""

import os
import re
import signal
import subprocess
import sysconfig
import time
from contextlib import ExitStack
from pathlib import Path

from cli.server.data_folder import DataFolder
from cli.server.private_redis import PrivateRedis
from cli.server.processes import LIFELINE
from tests.support.ports import free_port

SCRIPTS = Path(sysconfig.get_path("scripts"))
TAPETE = SCRIPTS / "tapete"

# A shell starts a background job with these signals ignored, and every child would inherit that.
# A handler that does nothing is not inherited, so children can be sent them.
for _number in (signal.SIGINT, signal.SIGQUIT):
    if signal.getsignal(_number) == signal.SIG_IGN:
        signal.signal(_number, lambda *_: None)


def clean_env(**extra):
    """The caller's environment without its Tapete settings, and with `tapete` on PATH."""
    kept = {
        name: value
        for name, value in os.environ.items()
        if name.upper() not in ("REDIS_URL", "PORT") and not name.upper().startswith("TAPETE_")
    }
    path = os.pathsep.join([str(SCRIPTS), *os.get_exec_path()])
    ours = {"PATH": path, "PYTHONPATH": str(Path(__file__).with_name("site"))}
    return kept | ours | {name: str(value) for name, value in extra.items()}


def wait_until(condition, seconds=60):
    """Return the first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Still false after {seconds} s: {condition}"
        time.sleep(0.02)
    return value


class Background:
    """A command that runs beside the test, with its output in a file."""

    def __init__(self, command, log_file, env=None, cwd=None):
        self.command = command
        self.log_file = Path(log_file)
        self.env = clean_env(**(env or {}))
        self.cwd = cwd
        self.process = None

    def __enter__(self):
        return self.start()

    def __exit__(self, kind, error, traceback):
        self.stop()
        if error:
            error.add_note(f"{self.log_file} ends:\n{self.log()[-8000:]}")

    def start(self):
        self.log_file.parent.mkdir(parents=True, exist_ok=True)
        self._lifeline = subprocess.Popen(LIFELINE, stdin=subprocess.PIPE, process_group=0)
        with self.log_file.open("ab") as log:
            self._log_start = log.tell()
            self.process = subprocess.Popen(
                self.command,
                env=self.env,
                cwd=self.cwd,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                process_group=self._lifeline.pid,
            )
        try:
            wait_until(lambda: self.process.poll() is not None or self.is_ready())
            assert self.process.poll() is None, f"Exited with status {self.process.returncode}"
        except BaseException as error:
            self.kill()
            error.add_note(self.log())
            raise
        return self

    def is_ready(self):
        return True

    def stop(self, number=signal.SIGTERM):
        """Signal the command, if it is running, and return its exit status."""
        if self.process is None:
            return None
        try:
            self.process.send_signal(number)
            return self.process.wait(timeout=20)
        finally:
            if self._lifeline.returncode is None:
                self._lifeline.communicate()

    def kill(self):
        return self.stop(signal.SIGKILL)

    def restart(self):
        self.stop()
        return self.start()

    def log(self):
        """The output of every run so far."""
        return self.log_file.read_text(errors="replace") if self.log_file.exists() else ""

    def log_of_this_run(self):
        return self.log_file.read_bytes()[self._log_start :].decode(errors="replace")


class RedisServer(Background):
    """A Redis like `tapete serve`'s. `config` overrides its options: `"--maxmemory", "2mb"`."""

    def __init__(self, folder, *config):
        self._redis = PrivateRedis(Path(folder))
        self._folders = ExitStack()
        self.url = self._redis.url
        super().__init__([*self._redis.command(), *config], self._redis.log)

    def start(self):
        self._folders.enter_context(self._redis.prepared())
        return super().start()

    def is_ready(self):
        return self._redis.answers()

    def stop(self, number=signal.SIGTERM):
        with self._folders:
            return super().stop(number)


class Server(Background):
    """`tapete serve` on a free port, which it keeps across restarts."""

    def __init__(self, data, env=None, cwd=None, program=TAPETE):
        self.data = Path(data)
        self.port = free_port()
        self.url = None
        command = [program, "serve", "--data", self.data, "--port", str(self.port)]
        super().__init__(command, f"{self.data}.log", env, cwd)
        self.redis_url = self.env.get("REDIS_URL") or DataFolder(self.data).redis.url

    def is_ready(self):
        if found := re.search(r"ready at (http://\S+)\n", self.log_of_this_run()):
            self.url = found[1]
        return bool(found)

    @property
    def signing_key(self):
        return self.env.get("TAPETE_SIGNING_KEY") or DataFolder(self.data).signing_key()

    def pid(self, child):
        """The process id of the child named `redis`, `api`, `feed` or `jobs-1`."""
        return wait_until(lambda: self._pid_file(child))[0]

    def kill_child(self, child):
        """SIGKILL a child, and wait until another has been started in its place."""
        pid = self.pid(child)
        os.kill(pid, signal.SIGKILL)
        wait_until(lambda: self.pid(child) != pid)

    def _pid_file(self, child):
        try:
            return [int(word) for word in (self.data / "run" / f"{child}.pid").read_text().split()]
        except FileNotFoundError:
            return []
