"""The contract of the log and the repository, in Redis and in the database, for any decider."""

from functools import partial
from itertools import count, product

import pytest
import sqlalchemy as sa

from domain.table.chain import GENESIS, hash_commit
from domain.table.events import DeadlineExtended
from domain.table.state import Commit
from service.errors import CorruptTableError, Invalid, RefusedError
from service.store import repository
from service.store.database_streams import CLUB, TOURNAMENT
from service.store.entries import EVENTS, Entry
from service.store.log import AppendOptions, Head, JsonEntry, JsonKind
from service.store.notes import NOTES
from service.store.repository import Append, Repository
from service.store.sql.log import SqlLog
from service.store.sql.schema import chunks, notes
from tests.support.client import at_once
from tests.support.refusals import refused

ID, OTHER = "03" + "a" * 22, "03" + "b" * 22
SUMS = JsonKind("sums", "number")


@pytest.fixture(params=["redis", "database"])
def log(request, club):
    if request.param == "redis":
        return club.service.streams
    if request.param == "filed":
        return club.service.database.required().streams
    sums = sa.Table(
        "sums",
        sa.MetaData(),
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("version", sa.Integer, primary_key=True),
        sa.Column("entry", sa.LargeBinary),
    )
    database = club.service.database.required().database
    with database.write() as connection:
        sums.create(connection)
    return SqlLog(database, {"events": chunks, "notes": notes, "sums": sums})


KINDS = [*product(["redis", "database"], [SUMS, EVENTS]), ("filed", CLUB), ("filed", TOURNAMENT)]
of_every_kind = pytest.mark.parametrize(
    ("log", "kind"), KINDS, indirect=["log"], ids=lambda each: getattr(each, "name", each)
)


def following(kind, head, content=0, events=1):
    if kind is not EVENTS:
        return JsonEntry(head.version + 1, b"%d" % content)
    commit = Commit(content, "table", [DeadlineExtended()] * events)
    previous = head.tag.decode() or GENESIS
    return Entry(hash_commit(commit, head.version + 1, previous, bytes(32)), {"token": "t"})


def append(log, kind, after, content=0, events=1, id=ID):
    """The new head, or None if nothing was written."""
    entry = following(kind, after, content, events)
    return entry.head if log.append(kind, id, after, entry, AppendOptions()) else None


def versions(log, kind, *arguments):
    return [each.head.version for each in log.read(kind, ID, *arguments)]


@of_every_kind
def test_an_entry_reads_back_as_it_was_written(log, kind):
    append(log, kind, Head(), content=7, events=3)
    written = kind.to_fields(following(kind, Head(), content=7, events=3))
    assert [kind.to_fields(each) for each in log.read(kind, ID)] == [written]
    assert kind.to_fields(log.last(kind, ID)) == written


@of_every_kind
def test_a_stream_is_found_only_under_its_own_kind_and_id(log, kind):
    append(log, kind, Head())
    assert log.exists(kind, ID)
    other = {"sums": EVENTS, "events": SUMS, "club": TOURNAMENT, "tournament": CLUB}[kind.name]
    for absent in ((kind, OTHER), (other, ID)):
        assert (log.exists(*absent), log.last(*absent), [*log.read(*absent)]) == (False, None, [])


@of_every_kind
def test_of_racing_appends_at_one_version_exactly_one_lands(log, kind):
    head = append(log, kind, Head())
    (winner,) = filter(None, at_once([partial(append, log, kind, head, n) for n in range(6)]))
    assert (versions(log, kind), log.last(kind, ID).head) == ([1, 2], winner)


@of_every_kind
def test_an_append_after_anything_but_the_head_writes_nothing(log, kind):
    assert not append(log, kind, following(kind, Head()).head)
    first = append(log, kind, Head())
    second = append(log, kind, first, content=1)
    same_version_of_another_history = following(kind, first, content=2).head
    for wrong in (Head(), first, same_version_of_another_history, following(kind, second).head):
        assert not append(log, kind, wrong)
    assert versions(log, kind) == [1, 2]


@of_every_kind
def test_reading_goes_on_from_page_to_page(log, kind):
    head = Head()
    for _ in range(5):
        head = append(log, kind, head)
    assert [versions(log, kind, start, 2) for start in (1, 4, 6)] == [[1, 2, 3, 4, 5], [4, 5], []]


def test_reading_starts_with_the_entry_that_holds_the_version(log):
    head = Head()
    for _ in range(5):
        head = append(log, EVENTS, head, events=3)
    assert versions(log, EVENTS, 5, 2) == [6, 9, 12, 15]
    assert versions(log, EVENTS, 16) == []


def test_a_stream_cannot_start_without_its_parent(log):
    assert not append(log, NOTES, Head())
    append(log, EVENTS, Head())
    assert append(log, NOTES, Head())


class Sums(Repository):
    """A decider that adds up numbers, and refuses to go below zero."""

    kind = SUMS

    def empty(self, id):
        return 0

    def fold(self, before, entry):
        return (before or 0) + int(entry.json)

    def add(self, number):
        def decide(step, is_fresh):
            if step.state + number < 0:
                raise RefusedError(Invalid.KEY_REUSED())
            return Append(following(SUMS, step.head, number), step.state + number)

        return self.execute(ID, decide)


class Checkpoints(dict):
    def __bool__(self):
        return True

    def latest(self, id, up_to):
        return self.get(max((each for each in self if each <= (up_to or each)), default=None))

    def add(self, id, step):
        self[step.head.version] = step

    def discard(self, id):
        self.clear()


@pytest.fixture
def new_process(log):
    return partial(Sums, log, 4)


def test_racing_processes_lose_and_double_no_command(new_process):
    totals = at_once([partial(new_process().add, 2**power) for power in range(6)])
    assert max(totals) == new_process().load(ID) == 63


def test_a_command_on_a_cached_state_reads_nothing(new_process, log, monkeypatch):
    sums = new_process()
    sums.add(1)
    monkeypatch.setattr(log, "read", None)
    assert sums.add(2) == 3


def test_a_stale_cache_changes_no_answer(new_process):
    stale, other = new_process(), new_process()
    stale.add(1)
    other.add(4)
    assert stale.add(-3) == 2
    with refused("key_reused"):
        other.add(-5)
    assert other.load(ID) == 2


def test_a_command_that_keeps_losing_gives_up(new_process, log, monkeypatch):
    attempts = count()
    monkeypatch.setattr(repository, "MOST_ATTEMPTS", 3)
    monkeypatch.setattr(log, "append", lambda *_: next(attempts) < 0)
    with refused("table_busy"):
        new_process().add(1)
    assert next(attempts) == 3


def test_a_checkpoint_is_used_only_while_the_log_bears_it_out(new_process, monkeypatch):
    monkeypatch.setattr(repository, "EVENTS_A_CHECKPOINT", 2)
    checkpoints, writer = Checkpoints(), new_process()
    for _ in range(5):
        writer.add(1)
    assert new_process(checkpoints).load(ID, checkpointing=True) == 5
    (step,) = checkpoints.values()
    checkpoints[4] = step._replace(state=100)
    assert [new_process(checkpoints).at(ID, version).state for version in (3, 5)] == [3, 101]
    checkpoints[4] = step._replace(state=100, head=Head(4, b"another history"))
    assert (new_process(checkpoints).load(ID), checkpoints) == (5, {})


def test_an_entry_that_cannot_be_folded_is_named(new_process, log):
    log.append(SUMS, ID, append(log, SUMS, Head()), JsonEntry(2, b"two"), AppendOptions())
    with pytest.raises(CorruptTableError, match="entry 2 is wrong"):
        new_process().load(ID)
