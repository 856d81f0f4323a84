"""Hints, through the API."""

import pytest

from service.advice import hints
from tests.support.client import ok, refusal


@pytest.mark.parametrize("game", ["brisca", "escoba", "truco", "dedo_cagado"])
def test_a_hint_can_be_posted_as_it_is_and_changes_nothing(club, workers_answer, game):
    ana = club.client.start(game, 4, bots=[1, 2, 3], rules="traditional", options={}).on_turn()
    seq, hint = ana.view()["seq"], ok(ana.get("/hint"))
    assert hint["seq"] == ana.view()["seq"] == seq
    assert hint["action"] in ana.view()["legal"]
    assert hint["sentence"].startswith("Here the expert ")
    spanish = club.client.get(f"{ana.path}/hint", headers=ana.headers() | {"Accept-Language": "es"})
    assert ok(spanish)["sentence"].startswith("Aquí el experto ")
    assert hint["reason"].endswith(".")
    assert ok(spanish)["reason"] not in ("", hint["reason"])
    ok(ana.act(hint["action"], turn=hint["turn"]))


def test_there_is_no_hint_while_another_person_plays_or_may_come_back(club, workers_answer):
    table = club.client.start("brisca", turn_seconds=1)
    ana, beto = table.players.values()
    assert refusal(ana.get("/hint")) == refusal(beto.get("/hint")) == (403, "hints_not_allowed")
    while not table.view()["away"]:
        ana.move()
        if beto.seat in table.view()["to_act"]:
            club.later(1.5)
    assert refusal(ana.get("/hint")) == (403, "hints_not_allowed")
    ok(beto.leave())
    ok(ana.get("/hint"))


def test_a_rated_table_gives_no_hint_even_once_the_rival_has_left(club):
    table = club.hosted(rated=True)
    ana, beto = (club.member(name).join(table) for name in ("Ana", "Beto"))
    ok(beto.leave())
    assert refusal(ana.get("/hint")) == (403, "hints_not_allowed")


def test_a_hint_needs_a_seat_a_game_under_way_and_something_to_do(club):
    table = club.hosted(bot_delay=60)
    ana = table.join("Ana")
    assert refusal(ana.get("/hint")) == (409, "not_started")
    ok(table.host.put("/seats/1", {"bot": "basic"}))
    assert refusal(table.get("/hint")) == (401, "token_required")
    assert refusal(table.host.get("/hint")) == (401, "wrong_token")
    while ana.view()["legal"]:
        ana.move()
    assert refusal(ana.get("/hint")) == (409, "not_your_turn")
    ok(ana.post("/resignation"))
    assert refusal(ana.get("/hint")) == (409, "game_over")


def test_out_of_turn_the_hints_run_out_when_the_expert_would_wait(club, workers_answer):
    terms = {"options": {"discard": "manual"}, "bot_delay": 60}
    ana = club.client.start("dedo_cagado", 3, bots=[1, 2], **terms).players[0]
    followed = []
    while (answer := ana.get("/hint")).is_success:
        followed.append(answer.json()["action"]["type"])
        ok(ana.act(answer.json()["action"]))
    assert "discard" in followed
    assert refusal(answer) == (409, "not_your_turn")


def test_with_no_worker_the_wait_ends_in_a_503_and_one_job_that_tells_nothing(club, monkeypatch):
    monkeypatch.setattr(hints, "WAIT_SECONDS", 0.05)
    monkeypatch.setattr(hints, "LOOK_AGAIN_SECONDS", 0.01)
    ana = club.client.start("brisca", bots=[1]).on_turn()
    answer = ana.get("/hint")
    assert refusal(answer) == (503, "hint_unavailable")
    assert answer.headers["Retry-After"] == "1"
    (job,) = club.service.queues.by_name["hints"].jobs
    assert [*job.args] == [ana.id, ana.seat, ana.view()["seq"]]
    club.work()
    assert ok(ana.get("/hint"))["action"] in ana.view()["legal"]


def test_a_sign_is_never_hinted_or_reviewed(club, workers_answer):
    terms = {"rules": "traditional", "options": {"signals": True}}
    table = club.client.start("truco", 4, bots=[1, 2, 3], **terms)
    ana = table.on_turn()
    ok(ana.act({"type": "signal", "sign": "1e"}))
    hinted = ok(ana.get("/hint"))["action"]
    assert hinted in ana.view()["legal"]
    ok(ana.act(hinted))
    ok(ana.post("/resignation"))
    assert table.post("/review").status_code == 202
    assert [move["action"] for move in ok(table.get("/review"))["moves"]] == [hinted]
