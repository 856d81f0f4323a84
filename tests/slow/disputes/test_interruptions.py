"""Whatever happens at a table between two moves, each way of reading the game still works."""

import pytest
from nacl.signing import SigningKey

from tests.support.client import ok
from tests.support.parties import audit, dispute, failing, finding, look, public, rule
from tests.support.seeds import reseed

OPTIONS = {"truco": {"signals": True, "target": 9}, "dedo_cagado": {"discard": "manual"}}


def a_quiet_move(legal):
    """No bet and no discard, which would bring the end of the game nearer."""
    return min(legal, key=lambda action: action["type"] not in ("play", "draw", "decline"))


def interruptions(club, table):
    ana, beto, carla = table.players[0], table.players[1], table.players[2]

    def miss_turns_and_return():
        while ana.seat not in table.view()["away"]:
            if (due := table.on_turn()) is ana:
                club.later(6)
            else:
                due.move(a_quiet_move)
        ok(ana.post("/seats/0/return"))

    signs = [{"type": "signal", "sign": "two"}] * (table.view()["game"] == "truco")
    return [
        miss_turns_and_return,
        lambda: ok(dispute(ana, pause=True)) and ok(rule(club, table, outcome="rejected")),
        lambda: [ok(ana.act(sign)) for sign in signs],
        lambda: ok(look(club, table, round=1)),
        lambda: ok(table.players.pop(beto.seat).leave()),
        lambda: ok(carla.post("/keys", {"key": public(SigningKey.generate())})),
    ]


@pytest.fixture
def game():
    """The long tier has every game."""
    return "dedo_cagado"


def test_an_interrupted_game_has_its_case_file_scripts_sheets_finding_and_review(club, game):
    reseed(f"interruptions {game}")  # No game of this seed ends before its last interruption.
    terms = {"rules": "traditional", "options": OPTIONS.get(game, {}), "turn_seconds": 5}
    table = club.client.start(game, 4, bots=[3], **terms)
    for interrupt in interruptions(club, table):
        table.on_turn().move(a_quiet_move)
        interrupt()
    for _ in range(12):  # The clock and the bots play on, in most games to the end.
        club.later(6)
    last = table.view()["round"]
    number = ok(dispute(table.players[0], round=last))["id"]
    ok(rule(club, table, number, {"type": "award", "side": 1}))

    assert not failing(audit(club, ok(table.get("/case"))))
    assert finding(table, number)["transcript"]
    for round in range(1, last + 1):
        script = ok(table.get(f"/rounds/{round}/script", names="true"))
        verdict = ok(club.client.post("/v1/referee", json=script))
        assert verdict["scores"] == script["expect"]["scores"]
        assert table.get(f"/rounds/{round}/sheet").status_code == (200 if verdict["over"] else 409)
    ok(table.post("/review"))
    assert ok(table.get("/review"))["status"] == "ready"
