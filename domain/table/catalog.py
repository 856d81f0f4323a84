"""Every event by its stored name, and the upcasters that bring old versions up to date."""

from collections.abc import Callable
from copy import deepcopy
from typing import Any

from domain.events import SHARED_EVENTS, Event
from domain.games import RULEBOOKS
from domain.table.events import TABLE_EVENTS

Data = dict[str, Any]

EVENTS: dict[str, type[Event]] = {
    kind.type: kind
    for kinds in (TABLE_EVENTS, SHARED_EVENTS, *(game.events for game in RULEBOOKS))
    for kind in kinds
}

# (type, n) turns the data of version n into that of version n + 1. Stored bytes never change.
UPCASTERS: dict[tuple[str, int], Callable[[Data], Data]] = {
    # Their second versions only add optional fields.
    ("table_created", 1): dict,
    ("seat_taken", 1): dict,
}


def upcast(name: str, version: int, data: Data) -> Data:
    if name not in EVENTS:
        raise ValueError(f"{name!r} is not a known event")
    while version != EVENTS[name].version:
        if (name, version) not in UPCASTERS:
            raise ValueError(f"Version {version} of {name} is not known to this release")
        data, version = UPCASTERS[name, version](deepcopy(data)), version + 1
    return data


def read_event(name: str, version: int, data: Data) -> Event:
    current = upcast(name, version, data)
    return EVENTS[name].model_validate(current)
