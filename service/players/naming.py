"""Putting players' names, which no table stores, into what is shown."""

from collections.abc import Mapping, Sequence
from operator import attrgetter
from typing import Any, TypeVar

from domain.model import Model
from domain.table.view import SeatView
from service.wiring import Service

Seated = TypeVar("Seated", bound=Model)


def with_names(service: Service, items: Sequence[Seated]) -> list[Seated]:
    """For summaries, views and results. An erased player keeps the name that the history has."""
    seats_of: Any = attrgetter("seats")
    names = service.profiles.names(seat.player for item in items for seat in seats_of(item))
    if not names:
        return list(items)
    return [
        item.model_copy(update={"seats": tuple(_renamed(seat, names) for seat in seats_of(item))})
        for item in items
    ]


def _renamed(seat: SeatView, names: Mapping[str, str]) -> SeatView:
    return seat.model_copy(update={"name": names.get(seat.player or "", seat.name)})
