"""Whatever happens at a table between two moves, each way of reading the game still works."""

from random import Random

import pytest
from nacl.signing import SigningKey

from domain.games import GAMES
from tests.quick.disputes.parties import audit, dispute, failing, finding, look, public, rule
from tests.support.client import ok

OPTIONS = {"truco": {"signals": True, "target": 9}}


def interruptions(club, table):
    ana, beto, carla = table.players[0], table.players[1], table.players[2]

    def miss_turns():
        for _ in range(12):
            club.later(6)

    return [
        lambda: dispute(ana, pause=True) and rule(club, table, outcome="rejected"),
        lambda: ana.act({"type": "signal", "sign": "two"}),
        lambda: carla.post("/keys", {"key": public(SigningKey.generate())}),
        lambda: look(club, table, round=1),
        miss_turns,
        lambda: ana.post("/seats/0/return"),
        beto.leave,
    ]


@pytest.mark.parametrize("game", GAMES)
def test_an_interrupted_game_has_its_case_file_scripts_sheets_finding_and_review(club, game):
    terms = {"rules": "traditional", "options": OPTIONS.get(game, {}), "turn_seconds": 5}
    table, rng = club.client.start(game, 4, bots=[3], **terms), Random(game)
    for interrupt in rng.sample(possible := interruptions(club, table), len(possible)):
        interrupt()
        for player in table.players.values():
            if legal := player.get().json().get("legal"):
                player.act(rng.choice(legal))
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
    table.post("/review")
    assert ok(table.get("/review"))["status"] == "ready"
