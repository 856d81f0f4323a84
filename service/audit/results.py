"""What one check comes to, and how that is shown."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from pydantic import Field, JsonValue

from domain.disputes.commands import CheckName, CheckResult
from domain.disputes.remedies import Remedy
from domain.games import RULEBOOKS
from domain.language import LANGUAGES, Phrase, Rule, Translator
from domain.model import Model
from service.audit.inputs import quotable
from service.audit.messages import Failed

MOST_SEATS = max(max(game.seat_counts) for game in RULEBOOKS)
# These stand for names in a result, which is stored, whereas a player's name can be erased.
PLACEHOLDERS = tuple(f"⟦{seat}⟧" for seat in range(MOST_SEATS))


class Check(Model):
    name: CheckName
    ok: bool | None = Field(description="Null if there was nothing to check, or no way to.")
    code: str
    detail: str
    seq: int | None = Field(description="For a failure, the first event that is wrong.")
    recorded: JsonValue = Field(description="What the record holds there.")
    expected: JsonValue = Field(description="What it should hold.")
    round: int | None = Field(default=None, description="For a failure, the round of that event.")
    events: tuple[int, ...] = Field(
        default=(), description="The commands that it names, each by its first event."
    )


def to_check(result: CheckResult, translator: Translator, *, is_live: bool = False) -> Check:
    """The particulars of a failure may hold hidden cards, so they wait for the game's end."""
    fields = result.model_dump(exclude={"details"})
    fields["detail"] = with_names(result.details[translator.language], translator)
    if is_live and result.ok is False:
        withheld = Failed.WITHHELD()
        fields |= {"code": withheld.code, "detail": withheld.detail(translator)}
        fields |= {"recorded": None, "expected": None}
    return Check.model_validate(fields)


def with_names(words: str, translator: Translator) -> str:
    def name(mark: re.Match[str]) -> str:
        seat = int(mark[1])
        speaker = translator if seat < len(translator.names) else replace(translator, names=())
        return printable(speaker.form_of(seat, "seat"), 100)

    return re.sub("⟦([0-9])⟧", name, words)


def ruling_in_words(outcome: str, remedy: Remedy | None) -> Phrase:
    """A side is named by its first seat, which has the side's own number."""
    if outcome != "upheld":
        return Phrase("rejected", "desestimada")
    if remedy is None:
        return Phrase("upheld", "estimada")
    if remedy.side is None:
        return Phrase("upheld, and the game annulled", "estimada, y la partida anulada")
    mark = PLACEHOLDERS[remedy.side] if remedy.side in range(MOST_SEATS) else "?"
    return Phrase(
        f"upheld, and the game awarded to the side of {mark}",
        f"estimada, y la partida dada al bando de {mark}",
    )


def printable(text: str, most: int) -> str:
    """Shorten and clean untrusted text, so that it can go into a sentence."""
    return "".join(filter(str.isprintable, text[:most]))


def _result(
    name: CheckName, ok: bool | None, rule: Rule, events: Sequence[int], facts: dict[str, object]
) -> CheckResult:
    details: dict[str, str]
    phrase = rule.phrase
    try:
        details = {each: Translator(each, PLACEHOLDERS).say(phrase, facts) for each in LANGUAGES}
    except (IndexError, ValueError):  # It speaks of a seat or a side that has no placeholder.
        details = {each: Translator(each).say(phrase, facts) for each in LANGUAGES}
    details = {each: printable(words, 10_000) for each, words in details.items()}
    return CheckResult(name=name, ok=ok, code=rule.code, details=details, events=tuple(events))


def passed(name: CheckName, rule: Rule, *, events: Sequence[int] = (), **facts: Any) -> CheckResult:
    return _result(name, True, rule, events, facts)


def unchecked(
    name: CheckName, rule: Rule, *, events: Sequence[int] = (), **facts: Any
) -> CheckResult:
    return _result(name, None, rule, events, facts)


def failed(
    name: CheckName,
    rule: Rule,
    seq: int | None,
    recorded: JsonValue = None,
    expected: JsonValue = None,
    **facts: Any,
) -> CheckResult:
    particulars = {"seq": seq, "recorded": quotable(recorded), "expected": quotable(expected)}
    result = _result(name, False, rule, facts.pop("events", ()), facts | {"seq": seq})
    return result.model_copy(update=particulars)
