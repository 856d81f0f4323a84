"""Holding each finding's account of its round to the record, and its checks to their wording."""

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any

from domain.disputes.commands import CheckResult
from domain.events import RoundStarted
from domain.language import LANGUAGES
from domain.table.state import Table
from domain.table.view import naming_translator
from service.audit.messages import Failed, Skipped
from service.audit.records import Document, commits_in
from service.audit.results import failed, unchecked, with_names
from service.audit.told_round import RELEASE, tell_round
from service.clock import yielding
from service.errors import DECODING_ERRORS


def first_mistold(case: Document, table: Table, names: Mapping[str, str]) -> CheckResult | None:
    """`table` is where the rules lead the record, so its events are known to be sound."""
    findings = [each for each in case["disputes"] if each["finding"]]
    commits = list(commits_in(case["record"])) if findings else []
    dealt_at = {
        event.round: place
        for place, hashed in enumerate(yielding(commits))
        for event in hashed.commit.events
        if isinstance(event, RoundStarted)
    }

    def accounts(number: int, up_to: int) -> Iterator[list[Any]]:
        for language in LANGUAGES:
            onward = islice(commits, dealt_at[number], None)
            translator = naming_translator(table, language, names)
            moves, points, events = tell_round(table, onward, number, up_to, None, translator)
            dumped = [[each.model_dump(mode="json") for each in told] for told in (moves, points)]
            yield [*dumped, [each.sentence for each in events]]

    reworded = None
    for dispute in yielding(findings):
        finding, number = dispute["finding"], dispute["id"]
        try:
            stated = [finding[name] for name in ("moves", "points", "transcript")]
            true = list(accounts(dispute["round"], finding["audited_to"]))
            # Version 1 lacks the names and the wording that its sentences were made from.
            release = finding["release"] if case["version"] > 1 else None
            if release and stated in true and _has_its_wording(finding, table, names):
                continue
            if release != RELEASE and _facts(*stated) == _facts(*true[0]):
                reworded = unchecked("case", Skipped.FINDING_REWORDED, id=number)
                continue
        except (RuntimeError, *DECODING_ERRORS):  # The round was never dealt, or not by then.
            pass
        return failed("case", Failed.FINDING_MISTOLD, None, id=number)
    return reworded


def _has_its_wording(finding: Any, table: Table, names: Mapping[str, str]) -> bool:
    """A disputes receipt covers the `wording`, but it is each check's `detail` that people read."""
    details, wording = [each["detail"] for each in finding["checks"]], finding.get("wording")
    speakers = (naming_translator(table, language, names) for language in LANGUAGES)
    return not wording or any(
        details == [with_names(words[each.language], each) for words in wording]
        for each in speakers
    )


def _facts(moves: list[Any], points: list[Any], transcript: list[str]) -> list[Any]:
    """Keep the fields that version 2 has always had, but for the sentences."""
    of_a_move = ("seq", "first_seq", "at", "round", "seat", "actor", "action")
    return [
        [[each[name] for name in of_a_move] for each in moves],
        [[each[name] for name in ("seq", "side", "points", "reason")] for each in points],
        len(transcript),
    ]
