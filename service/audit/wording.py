"""A record's events in words, for the audit's sentences. Nothing in a record is trusted."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice, takewhile
from typing import Any

from domain.cards import STANDARD_ORDER
from domain.disputes.commands import CheckResult
from domain.events import RoundStarted
from domain.language import LANGUAGES, Language, Phrase, Translator
from domain.table.events import BotSeated, SeatFreed, SeatTaken, SeatTakenSeen
from domain.table.state import Table, apply
from domain.table.view import naming_translator
from service.audit.inputs import read_recorded
from service.audit.records import Document
from service.audit.results import PLACEHOLDERS, printable
from service.errors import DECODING_ERRORS
from service.queries.narration import sentence_for

MOST_LISTED = 20

_EVENT = Phrase("event {seq}", "el evento {seq}")
_TOLD = Phrase("“{sentence}” (event {seq})", "«{sentence}» (evento {seq})")
_TOLD_IN_ROUND = Phrase(
    "“{sentence}” (round {round}, event {seq})", "«{sentence}» (mano {round}, evento {seq})"
)
_AND_MORE = Phrase("{count} more", "otras {count}")
_AT = Phrase("{detail}. The record says {event:phrase}", "{detail}. El acta dice {event:phrase}")
_OTHER_CARD = Phrase(
    "{holder:phrase} has {recorded:card}, which should be {expected:card}",
    "{holder:phrase} tiene {recorded:card}, que debería ser {expected:card}",
)
_OTHER_EVENT = Phrase("it should be “{sentence}”", "debería ser «{sentence}»")
_HOLDERS = {"stock": Phrase("the stock", "el mazo"), "face_up": Phrase("the table", "la mesa")}
_SPANISH_VERBS = {
    "play": "jugar",
    "call": "cantar",
    "accept": "quiero",
    "decline": "no quiero",
    "fold": "irse al mazo",
    "signal": "hacer la seña de",
    "exchange": "cambiar",
    "continue": "seguir",
    "stop": "parar",
    "draw": "robar",
    "discard": "descartar",
    "move": "mover",
    "shuffle": "barajar",
    "join": "sentarse",
    "leave": "levantarse",
    "resume": "volver",
    "resign": "rendirse",
    "key": "cambiar de clave",
}


class RecordTeller:
    """`opened` is the table as its first event left it, if that event opens one."""

    def __init__(self, record: Document, opened: Table | None, names: Mapping[str, str]) -> None:
        self._events, self.seated, self._names = record["events"], opened, names
        with suppress(*DECODING_ERRORS):
            for each in takewhile(lambda each: each["type"] != RoundStarted.type, self._events):
                if self.seated and each["type"] in (SeatTaken.type, SeatFreed.type, BotSeated.type):
                    self.seated = apply(self.seated, read_recorded(each))

    def naming(self, language: Language) -> Translator:
        return (
            naming_translator(self.seated, language, self._names)
            if self.seated
            else Translator(language)
        )

    def located(self, result: CheckResult) -> CheckResult:
        """Add to a failure the round and the event at which it was found."""
        if result.ok is not False or not 1 <= (seq := result.seq or 0) <= len(self._events):
            return result
        details = result.details
        if not result.events and self._sentence(self._events[seq - 1], "en"):
            facts = {"event": self.listed([seq])}
            details = {
                each: Translator(each).say(_AT, facts | {"detail": details[each]})
                for each in LANGUAGES
            }
        return result.model_copy(update={"details": details, "round": self._round(seq) or None})

    def listed(self, seqs: Sequence[int]) -> Phrase:
        def listing(translator: Translator) -> str:
            items = [self._event(seq, translator) for seq in seqs[:MOST_LISTED]]
            more = translator.say(_AND_MORE, {"count": len(seqs) - MOST_LISTED})
            return "; ".join(items + [more] * (len(seqs) > MOST_LISTED))

        return Phrase(*(listing(Translator(each)) for each in LANGUAGES))

    def difference(self, recorded: Any, expected: dict[str, Any]) -> Phrase:
        """Say which card differs first and whose it is, or else what should have happened."""
        with suppress(*DECODING_ERRORS):
            is_same_type = recorded["type"] == expected["type"]
            found = dict(_cards_in(recorded["data"])) if is_same_type else {}
            for path, card in _cards_in(expected["data"]):
                if found.get(path, card) != card:
                    facts = {"holder": _holder(path, expected["data"])}
                    return _both(_OTHER_CARD, **facts, recorded=found[path], expected=card)
        facts_in = {each: {"sentence": self._sentence(expected, each)} for each in LANGUAGES}
        return Phrase(*(Translator(each).say(_OTHER_EVENT, facts_in[each]) for each in LANGUAGES))

    def _event(self, seq: int, translator: Translator) -> str:
        sentence = self._sentence(self._events[seq - 1], translator.language)
        number = self._round(seq)
        phrase = _EVENT if not sentence else _TOLD_IN_ROUND if number else _TOLD
        return translator.say(phrase, {"sentence": sentence, "round": number, "seq": seq})

    def _round(self, seq: int) -> int:
        earlier = (each for each in islice(self._events, seq) if isinstance(each, dict))
        return sum(each.get("type") == RoundStarted.type for each in earlier)

    def _sentence(self, recorded: Any, language: Language) -> str:
        """Word an event as a spectator is told it, or return nothing if it is malformed."""
        with suppress(*DECODING_ERRORS):
            if table := self.seated:
                fact = read_recorded(recorded).seen_by(None)
                if isinstance(fact, SeatTakenSeen):
                    fact = fact.model_copy(update={"name": PLACEHOLDERS[fact.seat]})
                marks = replace(self.naming(language), names=PLACEHOLDERS[: len(table.seats)])
                return printable(sentence_for(table.game, fact, recorded["actor"], marks), 300)
        return ""


def in_words(sent: dict[str, Any]) -> Phrase:
    """Word a command, as in `play the 7 of oros`."""
    values = [
        each for value in sent.values() for each in (value if type(value) is list else [value])
    ]

    def word(value: object, translator: Translator) -> str:
        if _is_card(value) or type(value) is int:  # A number is a place in a hand.
            return translator.form_of(value, "card" if _is_card(value) else "ordinal")
        verbs = _SPANISH_VERBS if translator.language == "es" else {}
        return verbs.get(str(value), str(value).replace("_", " "))

    def spelt(translator: Translator) -> str:
        return printable(" ".join(word(each, translator) for each in values), 200)

    return Phrase(*(spelt(Translator(each)) for each in LANGUAGES))


def _both(phrase: Phrase, **facts: object) -> Phrase:
    return Phrase(*(Translator(each).say(phrase, facts) for each in LANGUAGES))


def _is_card(value: object) -> bool:
    return isinstance(value, str) and value in STANDARD_ORDER


def _cards_in(value: Any, path: tuple[Any, ...] = ()) -> Iterator[tuple[tuple[Any, ...], str]]:
    if _is_card(value):
        yield path, value
    elif isinstance(value, dict | list):
        for step, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _cards_in(each, (*path, step))


def _holder(path: tuple[Any, ...], data: dict[str, Any]) -> Phrase:
    """Cards that are no one seat's, the stock's or the table's are listed by seat."""
    if path[0] in _HOLDERS:
        return _HOLDERS[path[0]]
    mark = PLACEHOLDERS[data["seat"] if "seat" in data else path[1]]
    return Phrase(mark, mark)
