"""`tapete records` against a real server."""

import gzip
import json

from tests.support.cli import run
from tests.support.client import Client, ok
from tests.support.roles import ADMIN_TOKEN
from tests.support.servers import Server, wait_until


def test_records_are_downloaded_by_filter_and_token_and_pass_their_audit(tmp_path):
    env = {"TAPETE_ADMIN_TOKEN": ADMIN_TOKEN}
    with Server(tmp_path / "data", env) as server, Client(server.url) as client:
        tables = [client.open(), client.open("truco", reference="cup"), client.open(listed=False)]
        for table in tables:
            table.join("José Núñez")
            ok(table.join("Ana").post("/resignation"))
        wait_until(lambda: len(client.listing(status="finished")) == 2)

        def ids(*flags, **env):
            printed = run("records", "--server", server.url, *flags, **env).stdout
            return [json.loads(line)["table"] for line in printed.splitlines()]

        brisca, truco, unlisted = (table.id for table in tables)
        assert ids("--name", "nunez", "--ended-since", "2020-01-01") == [truco, brisca]
        assert ids("--reference", "cup") == ids("--limit", 1) == [truco]
        assert ids("--game", "escoba") == []
        wait_until(lambda: ids("--game", "brisca", TAPETE_TOKEN=ADMIN_TOKEN) == [unlisted, brisca])
        file = tmp_path / "all.jsonl.gz"
        assert "downloaded: 2" in run("records", file, "--server", server.url).stderr
        refused = run("records", file, "--server", server.url, "--since", "soon", status=1)
        assert "since" in refused.stderr
    assert gzip.decompress(file.read_bytes()).count(b"\n") == 2
    assert "Records that hold: 2." in run("audit", file).stdout
