"""A move and a step of a replay read each thing once, and what is cached is never out of date."""

import threading
from collections import Counter
from contextlib import contextmanager
from dataclasses import replace
from unittest.mock import patch

import pytest
import sqlalchemy as sa

from service.commands.players import PlayerName
from service.players.callers import Caller
from service.queries.waiting import StreamQuery
from service.store.redis.wakeups import Wakeups
from service.store.repository import EVENTS_A_CHECKPOINT
from tests.support.refusals import refused


@contextmanager
def counting_trips(club):
    """Those of this thread: the listener for wake-ups has its own."""
    trips, thread = Counter(), threading.current_thread()
    pool = club.redis.connection_pool
    borrow = pool.get_connection

    def to_redis(*arguments, **options):
        trips["redis"] += threading.current_thread() is thread
        return borrow(*arguments, **options)

    def to_database(*_):
        trips["database"] += 1

    sa.event.listen(sa.Engine, "before_cursor_execute", to_database)
    try:
        with patch.object(pool, "get_connection", to_redis):
            yield trips
    finally:
        sa.event.remove(sa.Engine, "before_cursor_execute", to_database)


class Game:
    """Ana and Beto at a table with a clock, each with a stream open."""

    def __init__(self, club):
        self.service, table = club.service, club.client.open(turn_seconds=600)
        self.id, self.members = table.id, [club.member("Ana"), club.member("Beto")]
        self.callers = [Caller(each.join(table).token) for each in self.members]
        follow = self.service.waiting.follow
        self.streams = [follow(each, self.id, StreamQuery(names=True)) for each in self.callers]
        self.views = [next(each).view for each in self.streams]

    @property
    def mover(self):
        return self.views[0].to_act[0]

    def move(self, key=None):
        caller, action = (
            replace(self.callers[self.mover], idempotency_key=key),
            self.views[self.mover].legal[0],
        )
        return self.service.seats.act(caller, self.id, action.model_dump(mode="json"), None)

    def read_streams(self):
        self.views = [next(batch.view for batch in each if batch.view) for each in self.streams]


@pytest.fixture
def game(open_club, monkeypatch):
    # The listener's first message makes every stream read its table again.
    monkeypatch.setattr(Wakeups, "_listen", lambda _: None)
    game = Game(club := open_club(rate_limit=False))
    game.club = club
    yield game
    for stream in game.streams:
        stream.close()


def test_a_players_move_with_two_streams_makes_one_round_trip(game):
    for number in range(6):
        with counting_trips(game.club) as trips:
            answer = game.move(key=str(number))
            game.read_streams()
        assert trips == {"redis": 1}
        for view in (answer, *game.views):
            assert (view.seq, [seat.name for seat in view.seats]) == (answer.seq, ["Ana", "Beto"])


def test_a_move_at_a_process_that_is_behind_reads_once_and_appends_once(club):
    _, players = club.start()
    behind = club.another_process()
    behind.tables.load(players[0].table_id)
    club.play(players, 1)
    mover = club.to_move(players)
    action = mover.view().legal[0].model_dump(mode="json")
    club.redis = behind.redis_client.redis
    with counting_trips(club) as trips:
        first = mover.act(action, "key", behind)
    assert trips == {"redis": 2}
    assert mover.act(action, "key", club.another_process()) == first


def test_a_token_revoked_by_another_process_makes_no_move(game):
    game.move()
    game.read_streams()
    game.club.another_process().accounts.erase(Caller(game.members[game.mover].token))
    with refused("wrong_token"):
        game.move()


def test_a_token_revoked_by_another_process_is_streamed_no_move(game):
    waiting = 1 - game.mover
    game.club.another_process().accounts.erase(Caller(game.members[waiting].token))
    game.move()
    with refused("wrong_token"):
        next(game.streams[waiting])


def test_a_token_that_a_rebuild_finds_revoked_makes_no_move(game):
    other = game.club.another_process()
    with patch.object(other.profiles, "publish"):
        other.accounts.erase(Caller(game.members[game.mover].token))
    list(other.rebuilder.rebuild())
    with refused("wrong_token"):
        game.move()


def test_a_name_changed_by_another_process_shows_in_the_next_move(game):
    for name in ("Bea", "Berta"):
        accounts = game.club.another_process().accounts
        accounts.rename(Caller(game.members[1].token), PlayerName(name=name))
        assert game.move().seats[1].name == name
        game.read_streams()
        assert [view.seats[1].name for view in game.views] == [name, name]
    with counting_trips(game.club) as trips:
        game.move()
    assert trips == {"redis": 1}


def test_a_step_of_an_archived_game_asks_each_store_once(club):
    table = club.client.start(options={"target": 2, "bonuses": False})
    last = table.play_out()["seq"]
    steps = range(last, 0, -5)
    in_redis = [table.replay(seq, seat="all") for seq in steps]
    last_move = table.moves()[-1]["first_seq"]
    club.later()
    archived = club.another_process()

    def replay(seq):
        return archived.history.replay(Caller(), table.id, seq, "all").model_dump(mode="json")

    assert last > 2 * EVENTS_A_CHECKPOINT
    assert [replay(seq) for seq in steps] == in_redis
    club.redis = archived.redis_client.redis
    with counting_trips(club) as trips:
        replay(last_move - 1)
    assert trips == {"redis": 1, "database": 1}
    assert club.operator.delete(f"/v1/admin/tables/{table.id}").status_code == 204
    with refused("table_deleted"):
        replay(last - 1)
