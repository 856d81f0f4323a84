"""`tapete play` and `tapete replay` as real processes, and others at the same table."""

import fcntl
import json
import multiprocessing
import os
import pty
import re
import select
import struct
import subprocess
import termios
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

from cli.main import tapete
from tests.support.cli import run
from tests.support.client import Client
from tests.support.servers import TAPETE, clean_env, wait_until
from tests.support.site import seeded_secrets

ALWAYS_FIRST_MOVE = "1\n" * 5000
# Shared, because httpx loads the CA certificates again for each client that it makes.
_http = Client("", limits=httpx.Limits(max_keepalive_connections=0))
_forks = multiprocessing.get_context("forkserver")
_forks.set_forkserver_preload(["pytest", "cli.commands.play", __name__])


def _run_forked(arguments, env, stdin, stdout):
    os.environ.clear()
    os.environ.update(env)
    seeded_secrets.install(Path(env["SEED_FOLDER"]))
    with stdin.open("rb") as typed, stdout.open("wb") as output:
        for descriptor, file in enumerate([typed, output, output]):
            os.dup2(file.fileno(), descriptor)
    tapete.main(arguments, "tapete")


class Player:
    """Runs `tapete` with a state folder of its own."""

    def __init__(self, url, home):
        self.folder = home / "tapete"
        self.env = clean_env(TAPETE_SERVER=url, XDG_STATE_HOME=home, TERM="xterm", COLUMNS=80)

    def run(self, *arguments, typed="", status=0):
        """In a process forked from one that has done the imports, which take most of a second."""
        with TemporaryDirectory() as folder:
            stdin, stdout = Path(folder, "in"), Path(folder, "out")
            stdin.write_bytes(typed.encode())
            process = _forks.Process(target=_run_forked, args=[arguments, self.env, stdin, stdout])
            process.start()
            process.join(100)
            process.kill()
            output = stdout.read_text("utf-8")
        assert "Traceback" not in output
        assert process.exitcode == status, output
        return output

    def run_in_process(self, *arguments, status=0):
        """Not for a `play` that gets a seat: it reads descriptor 0, and leaves a thread running."""
        env = {name: self.env[name] for name in ("TAPETE_SERVER", "XDG_STATE_HOME", "COLUMNS")}
        return run(*arguments, status=status, **env).output

    @contextmanager
    def at_a_terminal(self, *arguments):
        ours, theirs = pty.openpty()
        fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 40, 80, 0, 0))
        streams = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
        env = self.env | {"NO_COLOR": "1"}
        with subprocess.Popen([TAPETE, *arguments], env=env, **streams) as process:
            try:
                yield Terminal(process, ours, theirs)
            finally:
                process.kill()
                os.close(ours)
                os.close(theirs)

    @property
    def saved(self):
        (file,) = self.folder.glob("*.seat-*.json")
        return json.loads(file.read_text())

    @property
    def table(self):
        return self.saved["table"]

    @property
    def receipts(self):
        (file,) = self.folder.glob("*.receipts.jsonl")
        return [json.loads(line) for line in file.read_text().splitlines()]

    @property
    def sent(self):
        return [receipt["sent"]["type"] for receipt in self.receipts]


class Terminal:
    def __init__(self, process, ours, theirs):
        self.process, self._ours, self._theirs = process, ours, theirs
        self._unread = b""

    def type(self, keys):
        os.write(self._ours, keys.encode())

    def expect(self, pattern):
        """Read on to the pattern's next appearance."""

        def found():
            if select.select([self._ours], [], [], 0)[0]:
                self._unread += os.read(self._ours, 65536)
            self._unread = re.sub(rb"\x1b\[[0-9;]*m", b"", self._unread)
            return re.search(pattern.encode(), self._unread)

        try:
            match = wait_until(found, 30)
        except AssertionError as error:
            error.add_note(f"No {pattern!r} in:\n{self._unread.decode(errors='replace')}")
            raise
        self._unread = self._unread[match.end() :]

    @property
    def echoes(self):
        return bool(termios.tcgetattr(self._theirs)[3] & termios.ECHO)


class Opponent:
    """A seat that the test plays over HTTP."""

    def __init__(self, url, table, name="Rival"):
        self._url = f"{url}/v1/tables/{table}"
        token = _http.post(f"{self._url}/seats", json={"name": name}).json()["token"]
        self._headers = {"Authorization": f"Bearer {token}"}

    def view(self):
        return _http.get(self._url, headers=self._headers).json()

    def act(self, action):
        _http.post(f"{self._url}/actions", json=action, headers=self._headers).raise_for_status()


def get(server, table, path=""):
    return _http.get(f"{server.url}/v1/tables/{table}{path}").raise_for_status().json()


def open_table(server, game, **settings):
    request = {"game": game, "seats": 2, **settings}
    return _http.post(f"{server.url}/v1/tables", json=request).raise_for_status().json()["id"]


@contextmanager
def proxy(server, rewrite):
    """A proxy that responds with `rewrite(request, answer)`, or hangs up if that is None.

    It passes no upgrade, so `tapete play` falls back on HTTP. A stream passes unchanged.
    """

    class Handler(BaseHTTPRequestHandler):
        def forward(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            url = server.url + self.path
            headers = {name: value for name, value in self.headers.items() if name != "Upgrade"}
            if "/stream?" in url:
                self.pass_stream(url, headers)
                return
            real = _http.request(self.command, url, content=body, headers=headers, timeout=40)
            if answer := rewrite(real.request, real):
                with suppress(ConnectionError):
                    self.send_response_only(answer.status_code)
                    self.end_headers()
                    self.wfile.write(answer.content)

        def pass_stream(self, url, headers):
            with (
                suppress(ConnectionError, httpx.TransportError),
                _http.stream("GET", url, headers=headers, timeout=40) as real,
            ):
                self.send_response_only(real.status_code)
                self.end_headers()
                for chunk in real.iter_bytes():
                    self.wfile.write(chunk)

        do_GET = do_POST = do_DELETE = forward  # noqa: N815

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as listener:
        threading.Thread(target=listener.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{listener.server_port}"
        finally:
            listener.shutdown()
