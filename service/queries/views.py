"""A table's view, and the translator of its sentences, with players' names in both."""

from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeAlias

from domain.disputes.effects import as_ruled
from domain.disputes.state import Docket
from domain.language import LANGUAGES, Language, Translator
from domain.table.view import View, Viewer, naming_translator, view
from service.errors import CorruptTableError, DatabaseError, RefusedError
from service.players.access import Access
from service.players.policy import Policy
from service.players.profiles import Profiles
from service.store.folding import StoredTable
from service.store.notes import Notes, TableNotes
from service.store.tables import Tables

# Each player's id and name.
Names: TypeAlias = tuple[tuple[str, str], ...]

_PLAIN_TRANSLATORS: dict[Language, Translator] = {each: Translator(each) for each in LANGUAGES}


@dataclass
class Views:
    tables: Tables
    notes: Notes
    profiles: Profiles
    policy: Policy

    def named(self, stored: StoredTable, viewer: Viewer, now: StoredTable | None = None) -> View:
        """`now` is the present table, if `stored` is a step of its past."""
        return _view_of(stored, viewer, self.names_at(stored, now))

    def names_at(self, stored: StoredTable, now: StoredTable | None = None) -> Names:
        players = [seat.player for seat in stored.table.seats]
        return tuple(self.profiles.names(players, now or stored).items()) if any(players) else ()

    def present(self, stored: StoredTable, viewer: Viewer, *, is_operator: bool = False) -> View:
        """Build the current view, with any corrections and rematch that followed the end."""
        named = self.named(stored, viewer)
        if not stored.table.closing:
            return named
        notes = self.notes.load(stored.table.id)
        view = self._as_ruled(named, stored, notes)
        with suppress(CorruptTableError, DatabaseError):  # The result is still worth showing.
            rematch = self.standing_rematch(notes)
            if rematch and (is_operator or self.policy.may_open_rematch(stored, viewer, rematch)):
                return view.model_copy(update={"rematch": rematch.table.id})
        return view

    def present_to(self, access: Access) -> View:
        return self.present(access.stored, access.seat, is_operator=access.is_operator)

    def standing_rematch(self, notes: TableNotes) -> StoredTable | None:
        """Return the latest rematch, unless it has been abandoned or deleted."""
        with suppress(RefusedError):
            if notes.rematch and (found := self.tables.load(notes.rematch)):
                return None if found.table.status == "abandoned" else found
        return None

    def past(self, stored: StoredTable, viewer: Viewer, now: StoredTable) -> View:
        """Build a step of a replay. Only the last reads the notes, for the result that stands."""
        named = self.named(stored, viewer, now)
        if not stored.table.closing:
            return named
        return self._as_ruled(named, stored, self.notes.load(stored.table.id))

    def _as_ruled(self, last: View, stored: StoredTable, notes: TableNotes) -> View:
        return as_ruled(last, stored.table, notes, self.arbiters_in(notes))

    def arbiters_in(self, docket: Docket) -> dict[str, str]:
        """Name the arbiters who have acted at a table."""
        return self.profiles.names(docket.arbiters)

    def translator(self, access: Access, with_names: bool = True) -> Translator:
        table, language = access.stored.table, access.caller.language
        if not with_names:
            return _PLAIN_TRANSLATORS[language]
        names = self.profiles.names((seat.player for seat in table.seats), access.stored)
        return naming_translator(table, language, names)


@lru_cache(maxsize=64)
def _view_of(stored: StoredTable, viewer: Viewer, names: Names) -> View:
    """This is cached, since a move's answer and the mover's stream show the same view."""
    return view(stored.table, viewer, stored.hash, dict(names))
