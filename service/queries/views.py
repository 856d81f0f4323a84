"""A table's present view."""

from functools import lru_cache

from domain.table.view import View, Viewer, view
from service.store.folding import StoredTable
from service.store.notes import rematch_in
from service.wiring import Service


@lru_cache(maxsize=256)
def view_of(stored: StoredTable, viewer: Viewer) -> View:
    """Remembered for a moment, since a move's answer and the mover's stream show the same."""
    return view(stored.table, viewer)


def present_view(service: Service, stored: StoredTable, viewer: Viewer) -> View:
    shown = view_of(stored, viewer)
    if not stored.table.closing:
        return shown
    return shown.model_copy(update={"rematch": rematch_in(service.reader.notes(stored.table.id))})
