from tests.slow.database.test_webhook import SECRET, receiver  # noqa: F401
from tests.support.client import Client, ok
from tests.support.servers import Server, wait_until


def test_a_receiver_that_hangs_holds_up_no_bot_finding_or_result(tmp_path, receiver):  # noqa: F811
    receiver.is_awake.clear()
    env = {"TAPETE_WEBHOOK_URL": receiver.url, "TAPETE_WEBHOOK_SECRET": SECRET}
    with Server(tmp_path / "data", env) as server, Client(server.url) as client:
        client.open("truco", bots=[0, 1])
        wait_until(lambda: receiver.got)
        table = client.start("truco", bots=[1])
        table.play_out()
        ok(table.players[0].post("/disputes", {"round": 1, "reason": "The deal"}))
        wait_until(lambda: ok(table.get("/disputes"))["disputes"][0]["finding"])
        wait_until(lambda: len(ok(client.get("/v1/results"))["results"]) == 2)
        receiver.is_awake.set()
        wait_until(lambda: table.id in [result["table"] for _, result in receiver.got])
    assert receiver.url not in server.log()
