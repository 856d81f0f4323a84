import json

import pytest

from domain.games import GAMES
from service.audit.inputs import MOST_ITEM_BYTES
from service.settings import MOST_RECORD_BYTES
from tests.support.client import ok, refusal

EMPTY = {"format": "tapete-record", "version": 1, "events": []}


@pytest.fixture(scope="module")
def record(finished):
    return ok(finished.get("/record"))


def verdicts(report):
    return {check["name"]: check["ok"] for check in report["checks"]}


@pytest.mark.parametrize("game", GAMES)
def test_record_of_a_served_game_passes_with_its_receipts_and_the_published_key(client, game):
    table = client.open(game, bots=[1])
    player = table.join(entropy="dice")
    table.play_out(moves=6)
    table.resign_unless_ended()
    bundle = {"record": ok(table.get("/record")), "receipts": player.receipts}
    report = ok(client.post("/v1/audits", json=bundle | {"key": ok(client.get("/v1/keys"))}))
    assert set(verdicts(report).values()) == {True}
    assert (report["valid"], report["key_source"], report["entropy_seats"]) == (True, "given", [0])
    assert ok(table.get("/audit")) == ok(client.post("/v1/audits", json=bundle["record"]))


def test_live_table_has_an_audit_but_no_record(table):
    assert refusal(table.get("/record")) == (409, "not_ended")
    report = ok(table.get("/audit"))
    assert (report["valid"], report["live"], verdicts(report)["seal"]) == (True, True, None)


@pytest.mark.parametrize("path", ["record", "audit", "disputes"])
@pytest.mark.parametrize("table_id", ["0" * 24, "nonsense"])
def test_unknown_table_is_not_found(client, table_id, path):
    assert refusal(client.get(f"/v1/tables/{table_id}/{path}")) == (404, "no_such_table")


@pytest.mark.parametrize("value", ["1e999", "9" * 4000, f'"{"x" * MOST_ITEM_BYTES}"'], ids=len)
def test_value_that_cannot_be_quoted_back_is_reported_as_null(client, record, value):
    text = json.dumps(record).replace('"seq": 2,', f'"seq": {value},', 1)
    report = ok(client.post("/v1/audits", content=text))
    failed = [check for check in report["checks"] if check["ok"] is False]
    assert [(check["name"], check["seq"]) for check in failed] == [("chain", 2), ("rules", 2)]
    assert failed[0]["recorded"] is None


UNREADABLE = {
    "empty": (b"", 400, "not_json"),
    "binary": (b"\x1f\x8b\x08\x00\xff\xfe\x00\xd8\x00", 400, "not_text"),
    "truncated": (json.dumps(EMPTY)[:-2], 400, "not_json"),
    "too deep": ("[" * 100_000, 422, "too_deep"),
    "repeated key": ('{"events": [], "events": []}', 422, "repeated_key"),
    "too many values": ("[" + "{}," * 600_000, 422, "too_many_values"),
    "too large": (b" " * (MOST_RECORD_BYTES + 1), 413, "body_too_large"),
    "a list": ([EMPTY], 422, "not_a_record"),
    "no events": (EMPTY | {"events": None}, 422, "not_a_record"),
    "later version": (EMPTY | {"version": 2}, 422, "unknown_record_version"),
    "true for 1": (EMPTY | {"version": True}, 422, "unknown_record_version"),
    "misspelt": ({"record": EMPTY, "receipt": []}, 422, "unknown_field"),
    "bad receipt": ({"record": EMPTY, "receipts": [{}]}, 422, "not_a_receipt"),
    "huge receipt": ({"record": EMPTY, "receipts": [{"seq": 2**53}]}, 422, "receipt_too_large"),
    "bad key": ({"record": EMPTY, "key": "abc"}, 422, "not_a_key"),
    "many keys": ({"record": EMPTY, "key": ["0" * 64] * 1001}, 422, "too_many_keys"),
}


@pytest.mark.parametrize("case", UNREADABLE)
def test_what_cannot_be_audited_is_refused_with_its_cause(client, case):
    body, *expected = UNREADABLE[case]
    content = body if isinstance(body, str | bytes) else json.dumps(body)
    assert [*refusal(client.post("/v1/audits", content=content))] == expected


@pytest.mark.parametrize("body", [{"round": 0}, {"round": "1"}, {"reason": " "}, {"reason": None}])
def test_malformed_dispute_is_refused(table, body):
    answer = table.players[0].post("/disputes", {"round": 1, "reason": "why"} | body)
    assert refusal(answer) == (422, "bad_value")


def test_operators_routes_are_closed_without_an_admin_token(client, table):
    admin, headers = f"/v1/admin/tables/{table.id}", table.players[0].headers()
    ruling = {"outcome": "upheld", "note": "yes"}
    for answer in (
        client.get("/v1/admin/disputes"),
        client.get("/v1/admin/set-aside", headers=headers),
        client.post(f"{admin}/looks", headers=headers),
        client.post(f"{admin}/disputes/1/ruling", json=ruling, headers=headers),
    ):
        assert refusal(answer) == (403, "no_operator")
