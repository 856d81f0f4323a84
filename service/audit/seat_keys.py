"""Whose key each seat had at each command, and where only the server vouches for that."""

import unicodedata
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, Literal, NamedTuple

from pydantic import Field

from domain.model import Model
from domain.table.events import KeyRegistered, SeatFreed, SeatHeld, SeatLeft, SeatTaken
from service.audit.inputs import is_hex_32
from service.audit.receipts import sender
from service.audit.records import Document
from service.clock import yielding

Doubt = Literal["key_not_vouched_for", "seat_retaken", "given_to_bot"]


class KeyOfSeat(Model):
    seat: int
    key: str
    seq: int = Field(description="The event that brought it.")
    was_freed: bool = Field(description="Its holder left that seat before the start.")


class Unproved(Model):
    seat: int
    events: list[int] = Field(description="The commands, each by its first event.")
    code: Doubt = Field(
        description="A new key that the one before did not sign for; a seat that was freed and"
        " taken again under its name, with another key or none; or one that the server gave to a"
        " bot in play, as it does when a player is banned or erased."
    )


class SeatCommand(NamedTuple):
    seq: int
    seat: int
    is_join: bool = False
    brings_key: bool = False
    must_be_signed: bool = False
    is_signed: bool = False
    # One of the auditor's own receipts is for it.
    is_own: bool = False
    doubt: Doubt | None = None


@dataclass
class _Occupant:
    # The player's id, and the name in the form in which names are compared.
    known_as: Collection[tuple[str, str]] = ()
    key: str | None = None
    # The last key that is known to be this person's, or one for each namesake that it could be.
    proved: frozenset[str] = frozenset()
    doubt: Doubt | None = None

    def take_key(self, key: str | None, doubt: Doubt, *, is_vouched_for: bool) -> None:
        self.key = key
        if is_vouched_for or self.proved == {key}:
            self.proved, self.doubt = frozenset([key] if key else []), None
        else:
            self.doubt = self.doubt or doubt


def seat_keys(record: Document) -> list[KeyOfSeat]:
    keys, freed = [], set()
    for seq, event in reversed([*enumerate(record["events"], start=1)]):
        match event:
            case {"type": SeatFreed.type, "data": {"seat": int(number)}}:
                freed.add(number)
            case {"type": SeatTaken.type | KeyRegistered.type, "data": {"key": key}}:
                if is_hex_32(key) and (seat := sender(event)) is not None:
                    keys.append(KeyOfSeat(seat=seat, key=key, seq=seq, was_freed=seat in freed))
    return keys[::-1]


def seat_commands(
    record: Document,
    is_signed_by: Callable[[int, str], bool],
    own: Collection[int],
    names: Mapping[str, str],
) -> Iterator[SeatCommand]:
    """Follow the keys through the record, as docs/auditor/evidence.md says."""
    brought = {each.seq: each.key for each in seat_keys(record)}
    seats: dict[int, _Occupant] = defaultdict(_Occupant)
    # The proved keys of those whose seats were freed, by each way of knowing them.
    gone: dict[tuple[str, str], set[str]] = defaultdict(set)
    for seq, event in enumerate(yielding(record["events"]), start=1):
        if (seat := sender(event)) is not None:
            is_join, is_new_key = (event.get("type") == t.type for t in (SeatTaken, KeyRegistered))
            if is_join:
                known_as = _known_as(event["data"], names)
                # Two keys are enough to show that no one key will do.
                earlier = frozenset(key for each in known_as for key in islice(gone[each], 2))
                seats[seat] = _Occupant(known_as, proved=earlier)
            person, is_own = seats[seat], seq in own
            must_be_signed = bool(person.key) and not is_new_key
            is_signed = bool(person.key and is_signed_by(seq, person.key))
            if is_join:
                is_vouched_for = is_own or not person.proved
                person.take_key(brought.get(seq), "seat_retaken", is_vouched_for=is_vouched_for)
                for each in () if person.doubt else person.known_as:
                    gone[each].clear()
            elif is_new_key:
                is_vouched_for = is_own or (is_signed and not person.doubt)
                doubt: Doubt = "key_not_vouched_for"
                person.take_key(brought.get(seq), doubt, is_vouched_for=is_vouched_for)
            flags = is_join, is_join or is_new_key, must_be_signed, is_signed, is_own
            yield SeatCommand(seq, seat, *flags, None if is_own else person.doubt)
        match event:
            case {"type": SeatFreed.type, "data": {"seat": int(freed)}}:
                left = seats.pop(freed, _Occupant())
                for each in left.known_as:
                    gone[each] |= left.proved
            case {
                "type": SeatHeld.type | SeatLeft.type,
                "actor": "table",
                "data": {"seat": int(n)},
            }:
                yield SeatCommand(seq, n, doubt="given_to_bot")


def unproved_among(commands: Sequence[SeatCommand]) -> list[Unproved]:
    found: dict[tuple[int, Doubt], list[int]] = defaultdict(list)
    for each in commands:
        if each.doubt:
            found[each.seat, each.doubt].append(each.seq)
    return [Unproved(seat=seat, events=seqs, code=code) for (seat, code), seqs in found.items()]


def _known_as(join: dict[str, Any], names: Mapping[str, str]) -> list[tuple[str, str]]:
    player = join.get("player")
    name = names.get(str(player)) if player else join.get("name")
    letters = filter(str.isalnum, unicodedata.normalize("NFKC", str(name)).lower())
    return [("id", str(player))] * bool(player) + [("name", "".join(letters))] * bool(name)
