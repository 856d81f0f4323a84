import json
import secrets

from tests.support.client import Client


def test_the_log_holds_no_token_key_entropy_or_secret(server):
    client = Client(server.url)
    key, entropy = secrets.token_hex(16), secrets.token_hex(16)
    table = client.open("truco", bots=[1])
    player = table.join(key=key, entropy=entropy)
    assert player.post("/actions", {"type": player.token}, key).status_code == 422
    assert player.get(token=player.token).status_code == 422
    table.play_out()
    secret = table.events()[-1]["data"]["secret"]
    log = server.log()
    assert f"{table.path}/actions" in log
    private = (player.token, key, entropy, secret, server.signing_key)
    assert [each for each in private if each in log] == []


def test_a_request_is_one_line_of_the_log_under_its_id(server):
    client = Client(server.url)
    request_id = secrets.token_hex(8)
    answer = client.get("/v2/a%0Ab%1B[31m", headers={"X-Request-Id": request_id})
    assert answer.headers["X-Request-Id"] == request_id
    (line,) = [line for line in server.log().splitlines() if request_id in line]
    assert line.isprintable()
    assert (json.loads(line)["path"], json.loads(line)["status"]) == ("/v2/a\nb\x1b[31m", 404)
