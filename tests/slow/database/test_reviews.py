"""A review's life: asked for, made by jobs, kept and deleted."""

import pytest

from service.players.callers import Caller
from service.store.entries import EVENTS
from service.store.redis import keys
from tests.quick.advice.conftest import workers_answer  # noqa: F401
from tests.support.client import ok, refusal
from tests.support.parties import dispute
from worker.advice import review as review_job
from worker.jobs import run_jobs


def ended(club, game="escoba", moves=4, **terms):
    table = club.client.start(game, **terms)
    table.play_out(moves=moves)
    table.resign_unless_ended()
    return table


def reviewed(table):
    assert table.post("/review").status_code == 202
    review = ok(table.get("/review"))
    assert review["status"] == "ready"
    return review


def ask_with_no_worker(club, table):
    club.service.reviews.ask(Caller(), table.id)
    return club.service.queues.by_name["reviews"]


@pytest.mark.parametrize("game", ["brisca", "escoba", "truco", "dedo_cagado"])
def test_each_move_of_each_person_is_judged_and_none_of_a_bots_or_the_clocks(club, game):
    table = club.client.start(game, bots=[1], turn_seconds=5, options={})
    club.later(6)
    table.play_out(moves=3)
    table.resign_unless_ended()
    made, judged = table.moves(), reviewed(table)["moves"]
    assert {move["actor"] for move in made} == {"seat", "bot", "clock"}
    fields = ("seq", "round", "seat", "action")
    assert [[move[name] for name in fields] for move in judged] == [
        [move[name] for name in fields] for move in made if move["actor"] == "seat"
    ]
    for move in judged:
        assert move["best"] != move["action"] or (move["cost"], move["verdict"]) == (0, "fine")
    spanish = ok(club.client.get(f"{table.path}/review", headers={"Accept-Language": "es"}))
    assert all("the expert " in move["sentence"] for move in judged)
    assert all("el experto " in move["sentence"] for move in spanish["moves"])


@pytest.mark.parametrize("game", ["brisca", "escoba", "truco", "dedo_cagado"])
def test_a_pause_in_the_middle_of_a_round_does_not_stop_its_review(club, game):
    table = club.client.start(game, rules="traditional", turn_seconds=5, options={})
    ok(dispute(table.players[0], pause=True))
    while len(made := table.moves()) < 3 and (player := table.on_turn()):
        player.move(lambda legal: legal[-1])
    table.resign_unless_ended()
    assert [move["seq"] for move in reviewed(table)["moves"]] == [move["seq"] for move in made]


def test_whoever_follows_the_hints_is_told_that_every_move_was_the_best(club, workers_answer):  # noqa: F811
    table = club.client.start("dedo_cagado", bots=[1], rules="traditional")
    while ana := table.on_turn():
        ok(ana.act(ok(ana.get("/hint"))["action"]))
    assert all(move["best"] == move["action"] for move in reviewed(table)["moves"])


def test_a_review_can_be_read_for_one_seat_and_gives_a_reason_for_each_slip(club):
    table = club.client.start("escoba")
    for _ in range(8):
        table.on_turn().move(lambda legal: legal[-1])
    table.resign_unless_ended()
    moves = reviewed(table)["moves"]
    assert all(bool(move["reason"]) == (move["verdict"] != "fine") for move in moves)
    assert any(move["reason"] for move in moves)
    for seat in (0, 1):
        own = [move for move in moves if move["seat"] == seat]
        assert ok(table.get("/review", seat=seat))["moves"] == own != []
    assert refusal(table.get("/review", seat=2))[1] == "no_such_seat"


def test_a_review_needs_an_ended_table_and_somebody_who_has_asked(club):
    table = club.client.start("escoba")
    assert refusal(table.post("/review")) == refusal(table.get("/review")) == (409, "not_ended")
    ok(table.players[0].post("/resignation"))
    assert refusal(table.get("/review")) == (404, "no_review")
    assert ok(table.post("/review")) == {"status": "pending", "moves": [], "truncated": False}
    assert ok(table.get("/review")) == {"status": "ready", "moves": [], "truncated": False}


@pytest.mark.parametrize("has_database", [True, False])
def test_a_review_is_made_once_and_outlasts_archiving_and_a_rebuild(
    open_club, has_database, monkeypatch
):
    club = open_club() if has_database else open_club(database_url=None)
    table = ended(club)
    review = reviewed(table)
    monkeypatch.setattr(review_job, "judge", None)
    club.later()
    assert club.service.streams.exists(EVENTS, table.id) != has_database
    assert [*club.service.rebuilder.rebuild()] == [table.id]
    assert ok(table.post("/review")) == ok(table.get("/review")) == review
    assert club.redis.ttl(keys.review(table.id)) == (-2 if has_database else -1)


def test_a_review_goes_on_while_its_table_is_archived(club):
    table = ended(club)
    ask_with_no_worker(club, table)
    club.wait(601)
    club.archive()
    assert not club.service.streams.exists(EVENTS, table.id)
    club.work()
    assert len(ok(table.get("/review"))["moves"]) == 4


@pytest.mark.parametrize("status", ["pending", "ready"])
def test_a_review_goes_with_its_deleted_table(club, status):
    table = ended(club)
    reviewed(table) if status == "ready" else ask_with_no_worker(club, table)
    assert club.operator.delete(f"/v1/admin/tables/{table.id}").status_code == 204
    assert refusal(table.get("/review")) == refusal(table.post("/review")) == (410, "table_deleted")
    assert club.sql("SELECT * FROM reviews") == club.redis.keys(f"tapete:*{table.id}*") == []


def test_reading_a_pending_review_queues_a_job_that_was_lost(club):
    table = ended(club)
    ask_with_no_worker(club, table).empty()
    club.work()
    assert ok(table.get("/review"))["status"] == "pending"
    club.work()
    assert ok(table.get("/review"))["status"] == "ready"


def test_a_damaged_review_is_made_again_and_comes_out_the_same_from_any_number_of_jobs(
    club, monkeypatch
):
    table = ended(club, moves=8)
    review = reviewed(table)
    club.sql("UPDATE reviews SET review = :junk", junk=b"junk")
    assert refusal(table.get("/review")) == (404, "no_review")
    monkeypatch.setattr(review_job, "JOB_SECONDS", 0)
    assert reviewed(table) == review


def test_a_bots_turn_does_not_wait_for_a_review_even_in_one_process(club, monkeypatch):
    table, live = ended(club), club.client.start("escoba", bots=[1], bot_delay=1)
    if live.view()["to_act"] == [0]:
        live.players[0].move()
    ask_with_no_worker(club, table)
    club.wait(1)
    club.follow()
    judge, seq, seen = review_job.judge, live.view()["seq"], []

    def watching(*arguments):
        seen.append(club.view(live.id).seq)
        return judge(*arguments)

    monkeypatch.setattr(review_job, "judge", watching)
    monkeypatch.setattr(review_job, "JOB_SECONDS", 0)
    bots = club.service.queues.by_name["bots"]
    # The turn arrives behind a review that is under way.
    turn = bots.pop_job_id()
    enqueue = club.service.queues.enqueue

    def then_the_turn(*arguments):
        enqueue(*arguments)
        if len(seen) == 1 and club.view(live.id).seq == seq:
            bots.push_job_id(turn)

    monkeypatch.setattr(club.service.queues, "enqueue", then_the_turn)
    run_jobs(club.service, until_empty=True)
    assert [each > seq for each in seen] == [False, True, True, True]


def test_a_long_games_review_stops_and_says_so(club, monkeypatch):
    monkeypatch.setattr(review_job, "MOST_MOVES", 3)
    whole, cut = reviewed(ended(club, moves=3)), reviewed(ended(club, moves=4))
    assert (len(whole["moves"]), whole["truncated"]) == (3, False)
    assert (len(cut["moves"]), cut["truncated"]) == (3, True)


def test_only_a_new_review_counts_against_the_rate_limit(open_club):
    club = open_club(reviews_per_minute=1)
    first, second = club.resigned(), club.resigned()
    assert reviewed(first) == reviewed(first)
    assert refusal(second.post("/review")) == (429, "rate_limited")
    assert refusal(second.get("/review")) == (404, "no_review")


def test_a_private_tables_review_is_for_its_own_people(club):
    table = club.hosted(private=True, bots={"1": "basic"})
    ana = table.join("Ana", table.invited.token)
    assert refusal(table.get("/hint"))[0] == 404
    ok(ana.post("/resignation"))
    assert reviewed(ana) == reviewed(table.host)
    assert refusal(table.get("/review")) == refusal(table.post("/review")) == (404, "no_such_table")
