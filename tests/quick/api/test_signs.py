"""A sign in Truco reaches partners, and nobody else until the game has ended."""

from tests.quick.api.test_secrets import all_that_is_told
from tests.support.client import ok

SIGN = {"type": "signal", "sign": "false_ace"}


def names_the_sign(text):
    return "false_ace" in text or "false ace" in text


def test_no_route_tells_a_sign_beyond_the_side_until_the_game_has_ended(client):
    table = client.start("truco", 4, rules="traditional", options={"signals": True})
    assert ok(table.players[0].act(SIGN))["receipt"]["sent"] == SIGN

    viewers = (table.players[2], table.players[1], table)
    assert [names_the_sign(all_that_is_told(viewer)) for viewer in viewers] == [True, False, False]
    assert table.moves()[-1]["action"] == SIGN | {"sign": None}

    ok(table.players[1].post("/resignation"))
    assert table.moves()[-1]["action"] == SIGN
    last = table.replay(table.view()["seq"], seat="all")
    assert last["state"]["signs"] == [{"seat": 0, "sign": "false_ace"}]
    assert ok(table.get("/rounds/1/script"))["moves"] == ["0 signal false_ace"]
    assert ok(table.get("/audit"))["valid"]
