"""Reading a case file's disputes and looks back into a docket."""

from typing import Any, TypeVar

from domain.canonical import canonical
from domain.disputes.events import (
    ArbiterClosed,
    DisputeOpened,
    DisputeRuled,
    FindingAttached,
    OperatorLooked,
)
from domain.disputes.state import Docket
from domain.model import Model
from service.audit.records import Document
from service.clock import yielding

ModelT = TypeVar("ModelT", bound=Model)


def read_docket(case: Document) -> Docket:
    """Raise one of `DECODING_ERRORS` if they are malformed, or contradict one another."""
    opened, findings, rulings = [], {}, []
    for number, each in enumerate(yielding(case["disputes"]), start=1):
        opened.append(_read(DisputeOpened, each, dispute=each["id"]))
        status = each["ruling"]["outcome"] if each["ruling"] is not None else "open"
        _require((each["id"], each["table"], each["status"]) == (number, case["table"], status))
        if each["finding"] is not None:
            findings[number] = _finding(each["finding"], number)
        if (ruling := each["ruling"]) is not None:
            rulings.append((ruling.get("number"), _read(DisputeRuled, ruling, dispute=number)))
    # Version 1 does not number its rulings.
    rulings.sort(key=lambda each: each[1].at if case["version"] == 1 else each[0])
    _require(case["version"] == 1 or [n for n, _ in rulings] == [*range(1, len(rulings) + 1)])
    looks = tuple(_read(OperatorLooked, each) for each in yielding(case["looks"]))
    closing = _read(ArbiterClosed, case["closing"]) if "closing" in case else None
    ruled = {each.dispute: each for _, each in rulings}
    return Docket(tuple(opened), findings, ruled, looks, closing)


def _finding(finding: Any, dispute: int) -> FindingAttached:
    """The case file lacks the round's first and last events, and in version 1 the wording."""
    _require(finding["valid"] is all(each["ok"] is not False for each in finding["checks"]))
    checks = finding["checks"]
    wording = finding.get("wording") or [{}] * len(checks)
    results = [each | {"details": words} for each, words in zip(checks, wording, strict=True)]
    return _read(
        FindingAttached, finding, dispute=dispute, results=results, first_seq=0, last_seq=0
    )


def _read(kind: type[ModelT], fields: Any, **more: object) -> ModelT:
    return kind.model_validate_json(canonical(fields | more), strict=True, extra="ignore")


def _require(holds: bool) -> None:
    if not holds:
        raise ValueError("The case file contradicts itself")
