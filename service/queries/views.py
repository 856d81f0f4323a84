"""A table's present view."""

from functools import lru_cache

from domain.table.view import View, Viewer, view
from service.players.naming import with_names
from service.queries.corrections import corrected
from service.store.folding import StoredTable
from service.store.notes import rematch_in
from service.wiring import Service


@lru_cache(maxsize=256)
def _view_of(stored: StoredTable, viewer: Viewer) -> View:
    """Remembered for a moment, since a move's answer and the mover's stream show the same."""
    return view(stored.table, viewer, stored.hash)


def named_view(service: Service, stored: StoredTable, viewer: Viewer) -> View:
    return with_names(service, [_view_of(stored, viewer)])[0]


def present_view(service: Service, stored: StoredTable, viewer: Viewer) -> View:
    shown = named_view(service, stored, viewer)
    if not stored.table.closing:
        return shown
    notes = service.reader.notes(stored.table.id)
    return corrected(shown, stored.table, notes).model_copy(update={"rematch": rematch_in(notes)})
