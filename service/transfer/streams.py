"""Bringing in a club's or a tournament's history, which is never forked or shortened."""

from dataclasses import dataclass
from typing import Any

from service.commands.club_upkeep import ClubUpkeep
from service.errors import CorruptStreamError
from service.store.database_streams import DatabaseStreams
from service.store.log import AppendOptions, Head, JsonEntry
from service.store.repository import Append, until_done
from service.store.tournaments import RUNNING, UNFINISHED
from service.transfer.importing import Outcome, Refused
from service.transfer.lines import StreamLine


@dataclass
class StreamImporter:
    club_upkeep: ClubUpkeep

    def needs_tables(self, line: StreamLine) -> bool:
        """Whether a worker would take it further, and so must first find its tables and players."""
        repository = self.club_upkeep.repositories[line.stream]
        try:
            facets = repository.facets(repository.state_after(line.id, _entries_in(line)))
        except CorruptStreamError:
            return False
        return UNFINISHED in facets or RUNNING in facets

    def merge(self, line: StreamLine) -> Outcome | Refused:
        repository = self.club_upkeep.repositories[line.stream]
        entries, named = _entries_in(line), f"{line.stream.capitalize()} {line.id}"
        try:
            state = repository.state_after(line.id, entries)
        except CorruptStreamError as damage:
            return Refused(f"{named} fails its checks: {damage.problem}")
        try:
            outcome = until_done(lambda _: _extend(repository, line.id, entries, state))
            self.club_upkeep.settle(line.stream, line.id)
        except CorruptStreamError as damage:
            return Refused(
                f"{named} is already here, and is left as it is, but cannot be read:"
                f" {damage.problem}"
            )
        if isinstance(outcome, int):
            return Refused(
                f"{named} has a different history here, from entry {outcome}, and is left as it is"
            )
        return outcome


def _entries_in(line: StreamLine) -> list[JsonEntry]:
    return [JsonEntry(number, each.encode()) for number, each in enumerate(line.entries, start=1)]


def _extend(
    repository: DatabaseStreams[Any], id: str, entries: list[JsonEntry], state: Any
) -> Outcome | int | None:
    """Return the outcome, or the first entry that differs, or None if it lost a race."""
    here = list(repository.entries(id))
    state_here = repository.state_after(id, here)

    def clean(entry: JsonEntry) -> bytes:
        """Either side may have erased text that the other still holds."""
        return repository.redacted(state, repository.redacted(state_here, entry.json))

    for ours, theirs in zip(here, entries, strict=False):
        if ours != theirs and clean(ours) != clean(theirs):
            return ours.version
    if not (new := entries[len(here) :]):
        return "ahead" if len(here) > len(entries) else "unchanged"
    decision = Append(new[-1], state, AppendOptions(leading=new[:-1]))
    if repository.append(id, here[-1].head if here else Head(), decision) is None:
        return None
    return "extended" if here else "added"
