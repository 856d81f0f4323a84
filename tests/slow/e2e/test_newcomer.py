"""The commands and the client that the documentation offers, run as they are written."""

import json
import re
import subprocess
import sys

import pytest

from tests import ROOT
from tests.support.client import SHORT_GAMES, Client, Table, ok
from tests.support.servers import SCRIPTS, Background, clean_env

README = ROOT / "README.md"
EXAMPLE = ROOT / "docs/examples" / "client.py"
SOCKET_EXAMPLES = {
    "socket_client.py": [sys.executable],
    "socket_client.mjs": ["node", "--experimental-websocket", "--no-warnings"],
}
ADDRESS_IN_THE_README = "http://127.0.0.1:8000"


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)


def run(*command):
    env = clean_env(no_proxy="127.0.0.1")
    return subprocess.run(command, env=env, capture_output=True, text=True, timeout=120)


class MakeRun(Background):
    """`make run` on a free port. It installs nothing, and uses the tests' own environment."""

    def __init__(self, folder):
        command = ["make", "run", "PORT=0", f"DATA={folder / 'data'}"]
        command += ["--assume-old=.venv/has-runtime", f"BIN={SCRIPTS}"]
        super().__init__(command, folder / "make.log", cwd=ROOT)

    def is_ready(self):
        found = re.search(r"ready at (\S+)\n", self.log())
        self.url = found and found[1]
        return bool(found)


def test_the_manual_takes_a_newcomer_through_a_game_and_its_replay(tmp_path):
    assert re.findall(r"^make \w+", blocks(README, "sh")[0], re.M) == ["make run", "make test"]
    session = blocks(ROOT / "docs/client/README.md", "sh")[0]
    assert ADDRESS_IN_THE_README in session
    with MakeRun(tmp_path) as server, Client(server.url) as client:
        done = run("sh", "-ec", session.replace(ADDRESS_IN_THE_README, server.url))
        assert (done.returncode, done.stderr) == (0, "")
        replay = json.loads(done.stdout.splitlines()[-1])
        table = Table(client, replay["id"])
        assert table.view()["status"] == "finished"
        moves = table.moves()
    assert {move["actor"] for move in moves} == {"seat", "bot"}
    assert "\n".join(move["sentence"] for move in moves) in done.stdout
    assert all(replay["state"]["hands"])


@pytest.mark.parametrize(("game", "options"), SHORT_GAMES.items())
def test_the_example_client_plays_any_game(server, client, game, options):
    # Isolated and without site-packages, so that it has nothing but the standard library.
    done = run(sys.executable, "-IS", EXAMPLE, server.url, game, json.dumps(options))
    assert (done.returncode, done.stderr) == (0, "")
    view = ok(client.get(done.stdout.split()[0]))
    assert (view["game"], view["status"]) == (game, "finished")


@pytest.mark.parametrize("name", SOCKET_EXAMPLES)
def test_the_socket_example_plays_a_game_against_a_bot(server, client, name):
    options = json.dumps(SHORT_GAMES["brisca"])
    done = run(*SOCKET_EXAMPLES[name], EXAMPLE.with_name(name), server.url, "brisca", options)
    assert (done.returncode, done.stderr) == (0, "")
    assert ok(client.get(done.stdout.split()[0]))["status"] == "finished"


def test_the_example_client_passes_on_a_refusal(server):
    done = run(sys.executable, EXAMPLE, server.url, "poker")
    assert done.returncode == 1
    assert done.stderr.startswith("game cannot be")
