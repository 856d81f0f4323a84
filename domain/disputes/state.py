"""A table's disputes as their events leave them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import TypeVar

from domain.disputes import events


@dataclass(frozen=True)
class Docket:
    opened: tuple[events.DisputeOpened, ...] = ()
    # Both by dispute, in the order in which they were made.
    findings: Mapping[int, events.FindingAttached] = field(default_factory=dict)
    rulings: Mapping[int, events.DisputeRuled] = field(default_factory=dict)
    looks: tuple[events.OperatorLooked, ...] = ()
    closing: events.ArbiterClosed | None = None
    # All of the above, in the order in which they happened.
    history: tuple[events.Event, ...] = ()

    @property
    def awaiting_finding(self) -> list[events.DisputeOpened]:
        return [each for each in self.opened if each.dispute not in self.findings]

    @property
    def awaiting_ruling(self) -> list[events.DisputeOpened]:
        return [each for each in self.opened if each.dispute not in self.rulings]

    @property
    def arbiters(self) -> set[str]:
        """The players who have ruled, looked or closed."""
        acts = (*self.rulings.values(), *self.looks, self.closing)
        return {each.by for each in acts if each and each.by}

    def was_seen_by(self, player: str) -> bool:
        return any(each.by == player for each in self.looks)


DocketT = TypeVar("DocketT", bound=Docket)


def evolve(docket: DocketT, event: events.Event) -> DocketT:
    docket = replace(docket, history=(*docket.history, event))
    match event:
        case events.DisputeOpened():
            return replace(docket, opened=(*docket.opened, event))
        case events.FindingAttached():
            return replace(docket, findings={**docket.findings, event.dispute: event})
        case events.DisputeRuled():
            return replace(docket, rulings={**docket.rulings, event.dispute: event})
        case events.OperatorLooked():
            return replace(docket, looks=(*docket.looks, event))
        case events.ArbiterClosed():
            return replace(docket, closing=event)
