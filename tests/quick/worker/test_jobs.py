import time
from dataclasses import replace

import pytest

from domain.actions import Play
from domain.games.dedo_cagado.moves import Shuffle
from service.players.callers import Caller
from service.queries import listings
from service.store.redis import keys
from worker import turns
from worker.bots import random_level
from worker.jobs import run_jobs
from worker.process_table import RETRY_MS, UNATTENDED_RETRY_MS
from worker.turns import Turns

BOTS = {"0": "basic", "1": "random"}
SHORT = {"truco": {"target": 3}, "brisca": {"target": 1}}


def with_a_bot_due(rig, bots):
    """A table of two at which the person, if there is one and it leads, has played."""
    table_id, people = rig.start(bots=bots)
    if people:
        rig.play(people, moves=1)
    return table_id


@pytest.mark.parametrize("game", ["brisca", "truco", "escoba", "dedo_cagado"])
def test_a_table_of_bots_plays_itself_out_and_leaves_nothing_behind(rig, game):
    table_id = rig.create(game, bots=BOTS, options=SHORT.get(game, {}))
    rig.work()
    assert rig.view(table_id).status == "finished"
    assert rig.redis.keys("rq:job:*") == rig.redis.keys("rq:results:*") == []
    assert b"tapete_bot_failures_total{" not in rig.service.metrics.exposition()


def test_a_job_whose_turn_has_passed_does_nothing(rig):
    table_id = rig.create(bots=BOTS)
    (seat,) = rig.view(table_id).to_act
    rig.service.make(Turns).play_as_bot(table_id, seat, 1)
    for each in (seat, 1 - seat):
        rig.service.make(Turns).play_as_bot(table_id, each, 1)
    assert rig.view(table_id).turn == 2


@pytest.mark.parametrize(
    ("queue", "bots", "retry_ms"),
    [("bots", {"1": "basic"}, RETRY_MS), ("unattended", BOTS, UNATTENDED_RETRY_MS)],
)
def test_a_lost_job_is_queued_again_and_a_waiting_one_is_not(rig, queue, bots, retry_ms):
    with_a_bot_due(rig, bots)
    rig.follow()
    rig.wait(retry_ms / 1000)
    rig.follow()
    assert rig.service.queues.depths()[queue] == 1
    rig.service.queues.by_name[queue].empty()
    rig.wait(retry_ms / 1000)
    rig.follow()
    assert rig.service.queues.depths()[queue] == 1


def test_what_a_dead_follower_took_is_reclaimed(rig):
    rig.create(bots=BOTS)
    changes = rig.changes.position
    assert changes.unread() == []  # The first read makes the group.
    taken = changes.unread()
    assert (len(taken), changes.unread()) == (1, [])
    assert replace(changes, reclaims_after_ms=60_000).unread() == []
    assert replace(changes, reclaims_after_ms=0).unread() == taken


def test_a_bot_waits_out_its_delay(rig):
    table_id = rig.create(bots=BOTS, bot_delay=1.5)
    rig.wait(1.499)
    rig.work()
    assert rig.view(table_id).turn == 1
    rig.wait(0.001)
    rig.work()
    assert rig.view(table_id).turn == 2


def test_dedo_cagado_bots_discard_at_once_but_draw_after_their_delay(rig):
    table_id, _ = rig.start("dedo_cagado", 3, bots={"1": "basic", "2": "basic"})
    rig.work()
    stored = rig.service.tables.load(table_id)
    for hand in stored.table.match.round.hands[1:]:
        assert len({card[:-1] for card in hand}) == len(hand)
    assert ("bot", "card_drawn") not in rig.events(table_id)


def test_a_bot_takes_over_a_seat_that_was_left(rig):
    table_id, players = rig.start(options={"target": 1})
    for player in players:
        rig.service.seats.leave(player.caller, table_id, player.seat)
    rig.work()
    assert rig.view(table_id).status == "finished"


def raising(observation, rng):
    raise RuntimeError("no idea")


@pytest.mark.parametrize(
    ("bot", "cause"),
    [
        (raising, "raised"),
        (lambda observation, rng: time.sleep(30), "overran"),
        (lambda observation, rng: Play(card="8o"), "illegal"),
        (lambda observation, rng: Shuffle(), "illegal"),
        (lambda observation, rng: None, "illegal"),
    ],
)
def test_a_failing_bot_is_replaced_logged_and_counted(rig, monkeypatch, caplog, bot, cause):
    monkeypatch.setattr(turns, "bot_for", lambda game, level: bot)
    monkeypatch.setattr(turns, "LONGEST_THOUGHT_SECONDS", 0.05 if cause == "overran" else 60)
    table_id = rig.create(bots={"0": "basic", "1": "basic"})
    rig.service.make(Turns).play_as_bot(table_id, rig.view(table_id).to_act[0], 1)
    assert rig.events(table_id)[-1] == ("bot", "card_played")
    assert [record.fields["table"] for record in caplog.records] == [table_id]
    counted = f'tapete_bot_failures_total{{cause="{cause}"}} 1.0'
    assert counted in rig.service.metrics.exposition().decode()


def test_a_bot_sees_this_round_from_its_own_seat_alone(rig, monkeypatch):
    monkeypatch.setattr(turns, "HISTORY_STEP", 4)
    histories = []

    def watching(observation, rng):
        histories.append((observation.view, observation.history()))
        return observation.view.legal[0]

    monkeypatch.setattr(turns, "bot_for", lambda game, level: watching)
    rig.create("truco", bots={"0": "basic", "1": "basic"}, options={"target": 3})
    rig.work()
    assert histories[-1][0].round >= 3
    for view, (started, dealt, *_) in histories:
        assert started.round == view.round
        assert dealt.hands[1 - view.seat] is None


def test_a_corrupt_table_is_set_aside_and_holds_up_no_other(rig):
    broken = rig.create(bots=BOTS)
    rig.redis.xadd(keys.events(broken), {"junk": 1}, id="99-0")
    sound = rig.create("truco", bots=BOTS, options={"target": 1})
    rig.work()
    assert rig.view(sound).status == "finished"
    assert list(rig.service.indexes.tables_set_aside()) == [broken]


def test_a_rebuild_gets_bots_and_clocks_going_again(rig):
    bots = rig.create("truco", bots=BOTS, options={"target": 1})
    clocked, _ = rig.start(turn_seconds=10)
    rig.redis.delete(*rig.redis.keys(keys.DERIVED + "*"))
    assert set(rig.another_process().rebuilder.rebuild()) == {bots, clocked}
    rig.wait(10)
    rig.work()
    assert rig.view(bots).status == "finished"
    assert rig.view(clocked).turn == 2


def test_a_backlog_of_bot_tables_holds_up_no_listing_clock_or_persons_bot(rig, monkeypatch):
    for _ in range(20):
        rig.create(bots={"0": "basic", "1": "basic"})
    timed, _ = rig.start(turn_seconds=1)
    rig.wait(1)
    table_id = with_a_bot_due(rig, {"1": "expert"})
    turn = rig.view(table_id).turn
    rig.follow()
    assert rig.service.queues.depths() == {
        "bots": 0,
        "experts": 1,
        "unattended": 20,
        "hints": 0,
        "findings": 0,
        "reviews": 0,
        "webhooks": 0,
    }
    assert ("clock", "card_played") in rig.events(timed)
    assert len(rig.service.listings.page(Caller(), listings.ListingQuery()).tables) >= 22

    asked = []
    monkeypatch.setattr(
        turns, "bot_for", lambda _, level: asked.append(level) or random_level.choose
    )
    run_jobs(rig.service, until_empty=True)
    assert asked == ["expert"] + ["basic"] * 20
    assert rig.view(table_id).turn == turn + 1


def test_a_backlog_of_peoples_bots_does_not_starve_a_table_of_bots(rig, monkeypatch):
    rig.create(bots={"0": "random", "1": "random"})
    for _ in range(5):
        with_a_bot_due(rig, {"1": "basic"})
    rig.follow()
    asked = []
    monkeypatch.setattr(
        turns, "bot_for", lambda _, level: asked.append(level) or random_level.choose
    )
    run_jobs(rig.service, until_empty=True)
    assert asked[:3] == ["basic", "random", "basic"]
