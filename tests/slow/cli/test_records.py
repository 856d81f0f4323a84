"""`tapete records` against a real server."""

import gzip
import json

from tests.support.cli import run
from tests.support.client import Client, ok
from tests.support.roles import ADMIN_TOKEN
from tests.support.servers import wait_until


def test_records_are_downloaded_by_filter_and_token_and_pass_their_audit(server, tmp_path):
    # The name keeps out the tables of other tests.
    download = ("records", "--server", server.url, "--name", "nunez")
    with Client(server.url) as client:
        tables = [client.open(), client.open("truco", reference="cup"), client.open(listed=False)]
        for table in [*tables, bystander := client.open()]:
            table.join("Eva" if table is bystander else "José Núñez")
            ok(table.join("Ana").post("/resignation"))

    def ids(*flags, **env):
        printed = run(*download, *flags, **env).stdout
        return [json.loads(line)["table"] for line in printed.splitlines()]

    brisca, truco, unlisted = (table.id for table in tables)
    wait_until(lambda: len(ids(TAPETE_TOKEN=ADMIN_TOKEN)) == 3)
    assert ids("--ended-since", "2020-01-01") == [truco, brisca]
    assert ids("--reference", "cup") == ids("--limit", 1) == [truco]
    assert ids("--game", "escoba") == []
    assert ids("--game", "brisca", TAPETE_TOKEN=ADMIN_TOKEN) == [unlisted, brisca]
    file = tmp_path / "all.jsonl.gz"
    assert "downloaded: 2" in run(*download, file).stderr
    assert "since" in run(*download, file, "--since", "soon", status=1).stderr
    assert gzip.decompress(file.read_bytes()).count(b"\n") == 2
    assert "Records that hold: 2." in run("audit", file).stdout
