"""`tapete export` and `tapete import` on a data folder, at a terminal and through pipes."""

import gzip
import json
import stat
import subprocess

from service.store.redis.connection import connect
from tests.fixtures.make import FIXTURES
from tests.slow.cli.players import Player
from tests.support.cli import run
from tests.support.client import Client, ok
from tests.support.servers import TAPETE, Server, clean_env

OLD_EXPORT = FIXTURES / "1.0.0/export.jsonl.gz"


def test_a_game_restored_under_a_running_server_is_sealed_with_the_folders_key(tmp_path):
    with Server(tmp_path / "data") as server, Client(server.url) as client:
        table = client.start("brisca")
        export = run("export", "--data", server.data).stdout_bytes
        # Not to the end, which the database would keep when Redis is emptied.
        table.play_out(moves=3)
        connect(server.redis_url).flushall()
        run("import", "--abandon-live", "--data", server.data, typed=export)
        assert table.view()["status"] == "abandoned"
        assert ok(table.get("/audit"))["valid"]
        assert len(ok(table.get("/record"))["keys"]) == 1


def test_a_restored_folder_is_not_given_a_new_key_in_silence(tmp_path):
    (old_key,) = json.loads(gzip.decompress(OLD_EXPORT.read_bytes()).splitlines()[0])["public_keys"]
    command = [TAPETE, "import", "--keep-live", OLD_EXPORT, "--data", tmp_path / "data"]
    subprocess.run(command, env=clean_env(), check=True, timeout=60)
    with Server(tmp_path / "data") as server:
        assert f"signed with the public key {old_key}" in server.log()


def test_a_terminal_gets_no_export_and_is_not_waited_on_for_one(tmp_path):
    for command, cause in (("export", "not written to a terminal"), ("import", "Name the FILE")):
        with Player("", tmp_path).at_a_terminal(command) as terminal:
            terminal.expect(cause)
            assert terminal.process.wait(20) == 2


def test_a_pipe_fills_a_new_data_folder_and_a_redirected_export_is_private(tmp_path):
    def tapete(*command, **streams):
        arguments = [TAPETE, *command, "--data", tmp_path / "data"]
        subprocess.run(arguments, env=clean_env(), check=True, timeout=60, **streams)

    tapete("import", "--keep-live", input=OLD_EXPORT.read_bytes())
    file = tmp_path / "out"
    file.touch(0o644)
    with file.open("wb") as stdout:
        tapete("export", stdout=stdout)
    original = gzip.decompress(OLD_EXPORT.read_bytes())
    tables = [line for line in file.read_bytes().splitlines() if line.startswith(b'{"table"')]
    assert tables == original.splitlines()[1:-1]
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
