import hashlib
import hmac
from dataclasses import replace

import pytest
import rfc8785
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.canonical import canonical
from domain.events import SHARED_EVENTS, RoundStarted
from domain.games import RULEBOOKS
from domain.table.catalog import EVENTS, UPCASTERS, read_event
from domain.table.chain import GENESIS, HashedCommit, hash_commit
from domain.table.events import TABLE_EVENTS
from domain.table.state import evolve
from tests.support.tables import OPENED_AT, SECRET, MemoryTable

SAFE_INTEGER = 2**53 - 1
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-SAFE_INTEGER, SAFE_INTEGER) | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(st.characters(codec="ascii")), inner),
    max_leaves=10,
)


@pytest.fixture
def hashed():
    return hash_commit(MemoryTable("brisca").filled().commits[-1], 3, GENESIS, SECRET)


@given(VALUES)
@settings(derandomize=True, database=None, deadline=None, max_examples=100)
def test_canonical_bytes_are_those_of_rfc_8785(value):
    assert canonical(value) == rfc8785.dumps(value)


def test_every_kind_of_character_is_escaped_as_rfc_8785_says():
    text = "".join(map(chr, range(0x100))) + "\u2028\u2029\ufeff\uffff\U0001f0cf"
    assert canonical(text) == rfc8785.dumps(text)


def test_a_number_that_other_readers_would_round_is_never_hashed():
    with pytest.raises(TypeError, match="53-bit"):
        canonical(SAFE_INTEGER + 1)


def test_a_hash_covers_the_one_before_a_salt_and_the_event(hashed):
    previous = bytes(32)
    for envelope, published in zip(hashed.envelopes(), hashed.hashes, strict=True):
        salt = hmac.digest(SECRET, b'["salt",%d]' % envelope["seq"], "sha256")
        previous = hashlib.sha256(previous + salt + rfc8785.dumps(envelope)).digest()
        assert previous.hex() == published


@pytest.mark.parametrize("change", [{"at": 1}, {"actor": "bot"}, {"first_seq": 4}], ids=str)
def test_changing_when_or_by_whom_changes_every_hash(hashed, change):
    assert not {*replace(hashed, **change).expected_hashes(GENESIS, SECRET)} & {*hashed.hashes}


def test_only_a_commands_first_event_is_its_actors(hashed):
    marks = [(each["seq"], each["command"], each["actor"]) for each in hashed.envelopes()]
    assert marks == [(3, 3, "seat"), (4, 3, "table"), (5, 3, "table")]


def test_no_two_kinds_of_event_share_a_stored_name():
    kinds = {*TABLE_EVENTS, *SHARED_EVENTS, *(kind for game in RULEBOOKS for kind in game.events)}
    assert set(EVENTS.values()) == kinds


def test_every_old_version_of_an_event_has_an_upcaster():
    old = {(name, version) for name, kind in EVENTS.items() for version in range(1, kind.version)}
    assert set(UPCASTERS) == old


def test_an_old_event_is_upcast_step_by_step_while_its_hash_covers_what_was_stored(monkeypatch):
    stored = {"hand": 0, "dealer": 1}
    old = HashedCommit(1, OPENED_AT, "table", [("round_started", 1, stored)], ())
    hashes = old.expected_hashes(GENESIS, SECRET)
    monkeypatch.setattr(RoundStarted, "version", 3)
    monkeypatch.setitem(
        UPCASTERS, ("round_started", 1), lambda was: {"round": was["hand"], "dealer": was["dealer"]}
    )
    monkeypatch.setitem(
        UPCASTERS, ("round_started", 2), lambda was: was | {"round": was["round"] + 1}
    )

    assert old.commit.events == [RoundStarted(round=1, dealer=1)]
    assert old.expected_hashes(GENESIS, SECRET) == hashes
    assert hash_commit(old.commit, 1, GENESIS, SECRET).hashes != hashes


def test_an_upcaster_that_edits_its_argument_cannot_change_what_was_stored(monkeypatch):
    def rename(was):
        was["round"] = was.pop("hand")
        return was

    monkeypatch.setattr(RoundStarted, "version", 2)
    monkeypatch.setitem(UPCASTERS, ("round_started", 1), rename)
    stored = {"hand": 1, "dealer": 1}
    assert read_event("round_started", 1, stored) == RoundStarted(round=1, dealer=1)
    assert stored == {"hand": 1, "dealer": 1}


@pytest.mark.parametrize("version", [0, 2])
def test_an_unknown_version_is_refused(version):
    with pytest.raises(ValueError, match=f"Version {version} of round_started is not known"):
        read_event("round_started", version, {"round": 1, "dealer": 0})


def test_an_unknown_event_is_refused():
    with pytest.raises(ValueError, match="'card_eaten' is not a known event"):
        read_event("card_eaten", 1, {})


def test_a_history_begins_with_the_tables_creation(hashed):
    with pytest.raises(ValueError, match="cannot begin with seat_taken"):
        evolve(None, hashed.commit)
