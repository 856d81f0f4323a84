"""A table's disputes as their events leave them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import TypeVar

from domain.disputes.events import (
    DisputeOpened,
    DisputeRuled,
    Event,
    FindingAttached,
    OperatorLooked,
)


@dataclass(frozen=True)
class Docket:
    opened: tuple[DisputeOpened, ...] = ()
    # Both by dispute, in the order in which they were made.
    findings: Mapping[int, FindingAttached] = field(default_factory=dict)
    rulings: Mapping[int, DisputeRuled] = field(default_factory=dict)
    looks: tuple[OperatorLooked, ...] = ()

    @property
    def awaiting_finding(self) -> list[DisputeOpened]:
        return [each for each in self.opened if each.dispute not in self.findings]

    @property
    def awaiting_ruling(self) -> list[DisputeOpened]:
        return [each for each in self.opened if each.dispute not in self.rulings]


DocketT = TypeVar("DocketT", bound=Docket)


def evolve(docket: DocketT, event: Event) -> DocketT:
    match event:
        case DisputeOpened():
            return replace(docket, opened=(*docket.opened, event))
        case FindingAttached():
            return replace(docket, findings={**docket.findings, event.dispute: event})
        case DisputeRuled():
            return replace(docket, rulings={**docket.rulings, event.dispute: event})
        case OperatorLooked():
            return replace(docket, looks=(*docket.looks, event))
