"""Idempotency keys and receipts."""

import secrets

import pytest
import rfc8785
from nacl.exceptions import BadSignatureError
from nacl.signing import VerifyKey

from tests.support.client import ok, refusal


@pytest.fixture
def key():
    return secrets.token_hex(8)


def create(client, key, **changes):
    body = {"game": "brisca", "seats": 2} | changes
    return client.post("/v1/tables", json=body, headers={"Idempotency-Key": key})


def test_a_repeated_creation_gets_the_first_answer(client, key):
    first = create(client, key, bots={"0": "random", "1": "random"}, options={"target": 1})
    assert ok(client.get(f"/v1/tables/{first.json()['id']}"))["status"] == "finished"
    again = create(client, key, bots={"0": "random", "1": "random"}, options={"target": 1})
    assert (again.status_code, again.json()) == (201, first.json())
    assert refusal(create(client, key)) == (422, "key_reused")


def test_a_repeated_join_gets_the_same_seat_and_token_even_at_a_full_table(client, key):
    table = client.open()
    first = ok(table.post("/seats", {"name": "guest"}, key))
    table.join()
    assert ok(table.post("/seats", {"name": "guest"}, key)) == first
    for other in ({"name": "other"}, {"name": "guest", "seat": 1}):
        assert refusal(table.post("/seats", other, key)) == (422, "key_reused")


def test_one_key_gives_different_tokens_at_different_tables(client, key):
    assert client.open().join(key=key).token != client.open().join(key=key).token


def test_a_key_without_a_token_needs_sixteen_characters(client, key):
    table = client.open()
    assert refusal(create(client, key[:15])) == (422, "key_too_short")
    assert refusal(table.post("/seats", {"name": "guest"}, key[:15])) == (422, "key_too_short")
    assert refusal(create(client, "k" * 256)) == (422, "over_limit")
    assert table.view()["seq"] == 1


def test_a_repeated_move_gets_the_first_answer_even_after_the_end(table):
    player = table.on_turn()
    view = player.view()
    action, other = view["legal"][:2]
    first = ok(player.act(action, "1", turn=view["turn"]))
    assert ok(player.act(action, "1", turn=view["turn"])) == first
    end = ok(player.post("/resignation", key="2"))
    assert ok(player.act(action, "1", turn=view["turn"])) == first
    assert ok(player.post("/resignation", key="2")) == end
    assert refusal(player.act(other, "1")) == (422, "key_reused")
    assert refusal(player.post("/resignation", key="1")) == (422, "key_reused")
    assert table.view()["seq"] == end["seq"]


def test_each_seat_has_keys_of_its_own(table):
    for _ in table.players:
        player = table.on_turn()
        ok(player.act(player.view()["legal"][0], "the same"))
    assert len(table.moves()) == 2


def test_a_refusal_does_not_use_up_its_key(table):
    player = table.on_turn()
    view = player.view()
    assert player.act({"type": "play", "card": view["state"]["trump"]}, "1").status_code == 409
    ok(player.act(view["legal"][0], "1"))


def verify(client, receipt):
    """As docs/client/api.md tells a client to, with none of the server's code."""
    keys = {key["id"]: key["public_key"] for key in ok(client.get("/v1/keys"))["keys"]}
    fields = {name: value for name, value in receipt.items() if name != "signature"}
    VerifyKey(bytes.fromhex(keys[receipt["key_id"]])).verify(
        rfc8785.dumps(["tapete/receipt/1", fields]), bytes.fromhex(receipt["signature"])
    )


def test_every_command_of_a_seat_gets_a_signed_receipt_for_its_last_event(client):
    table = client.open()
    receipts = [ok(table.join().leave())["receipt"]]
    receipts += [table.join("Ñandú 🃏", entropy="é").receipts[0], table.join().receipts[0]]
    player = table.on_turn()
    action = player.view()["legal"][0]
    receipts += [ok(player.act(action))["receipt"], ok(player.post("/resignation"))["receipt"]]
    assert [(receipt["seat"], receipt["seq"], receipt["sent"]) for receipt in receipts] == [
        (0, 3, {"type": "leave"}),
        (0, 4, {"type": "join", "name": "Ñandú 🃏", "entropy": "é"}),
        (1, 7, {"type": "join", "name": "guest", "entropy": None}),
        (player.seat, 8, action),
        (player.seat, 11, {"type": "resign"}),
    ]
    events, commitment = table.events(), table.view()["commitment"]
    for receipt in receipts:
        verify(client, receipt)
        assert (receipt["table"], receipt["commitment"]) == (table.id, commitment)
        assert receipt["hash"] == events[receipt["seq"] - 1]["hash"]


@pytest.mark.parametrize("field", ["table", "commitment", "seat", "sent", "seq", "hash"])
def test_a_receipts_signature_covers_each_field(client, finished, field):
    with pytest.raises(BadSignatureError):
        verify(client, finished.players[0].receipts[-1] | {field: "changed"})
