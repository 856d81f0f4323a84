"""An erased name leaves the data folder of `tapete serve`."""

from contextlib import suppress

from redis import Redis

from cli.server.data_folder import DataFolder
from tests.quick.database.club import Member
from tests.support.client import Client, ok
from tests.support.roles import ADMIN_TOKEN
from tests.support.servers import Server, wait_until


def files_with(folder, *names):
    found = []
    for path in folder.rglob("*"):
        with suppress(FileNotFoundError):  # A rewrite has just replaced it.
            if path.is_file() and any(name.encode() in path.read_bytes() for name in names):
                found.append(path.name)
    return found


def test_erased_names_leave_the_folder_while_it_runs_and_at_a_clean_stop(tmp_path):
    data, operator = tmp_path / "data", {"Authorization": f"Bearer {ADMIN_TOKEN}"}
    with Server(data, {"TAPETE_ADMIN_TOKEN": ADMIN_TOKEN}) as server, Client(server.url) as client:
        with Redis.from_url(DataFolder(data).redis.url) as redis:
            redis.config_set("rdbcompression", "no")  # Or a search of the bytes could miss a name.
        gone = Member(client, **ok(client.post("/v1/players", json={"name": "Quetzal"})))
        ok(gone.send("PATCH", body={"name": "Xochitl"}))
        table = client.open()
        table.join("Itzcoatl")
        speaker = gone.join(client.open())
        ok(speaker.post("/chat", {"text": "Tlaloc"}))
        (data / "redis/appendonly.aof.1.incr.aof.damaged-x").write_text("Quetzal")
        assert len(files_with(data, "Quetzal")) >= 3
        assert gone.send("DELETE").status_code == 204
        wait_until(lambda: "Erased names were cleared" in server.log())
        assert files_with(data, "Quetzal", "Xochitl", "Tlaloc") == []

        assert [each for each in files_with(data, "Itzcoatl") if ".base." in each]
        assert client.delete(f"/v1/admin/tables/{table.id}", headers=operator).status_code == 204
        server.stop()
        assert files_with(data, "Itzcoatl") == []
