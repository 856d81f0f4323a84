"""Sentences in English and Spanish, and the rules and refusals that are stated with them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum
from functools import cache, lru_cache
from string import Formatter
from typing import Any, Literal, get_args

from domain.cards import FIGURES, SUITS, Card, number, suit

Language = Literal["en", "es"]
LANGUAGES: tuple[Language, ...] = get_args(Language)
LONGEST_QUOTE = 60
SEAT_FORMS = ("seat", "seats", "side", "sides")
_ENDS_WITH_A_OR_DE = re.compile(r"\b(a|de) $")


@dataclass(frozen=True)
class Phrase:
    """One sentence in both languages. A placeholder names its form: `{winner:seat}`."""

    en: str
    es: str


@cache
def _parts(template: str) -> list[tuple[str, str | None, str | None, str | None]]:
    return list(Formatter().parse(template))


@lru_cache(maxsize=64)
def _card_phrase(card: Card) -> Phrase:
    rank, suit_name = FIGURES.get(number(card), str(number(card))), SUITS[suit(card)]
    english, spanish = ("ace", "as") if rank == "1" else (rank, rank)
    article = "la" if rank == "sota" else "el"
    return Phrase(f"the {english} of {suit_name}", f"{article} {spanish} de {suit_name}")


@dataclass(frozen=True)
class Translator:
    """Fills in phrases. Given `names`, one a seat, it says those instead of "seat 0"."""

    language: Language = "en"
    names: tuple[str, ...] = ()
    sides: int = 0
    # The seats whose names already say that they are bots.
    bots: tuple[int, ...] = ()

    def say(self, phrase: Phrase, facts: Mapping[str, object]) -> str:
        return "".join(
            [
                words if name is None else self._joined(words, facts[name], form or "")
                for words, name, form, _ in _parts(self._pick(phrase.en, phrase.es))
            ]
        )

    def form_of(self, value: Any, format_spec: str) -> str:
        if not format_spec:
            return str(value)
        form: Any = getattr(self, f"_as_{format_spec.lower()}")
        words: str = form(value)
        is_own_name = self.names and format_spec in ("Seat", "Seats")
        opens_sentence = format_spec[0].isupper() and not is_own_name
        return words[0].upper() + words[1:] if opens_sentence else words

    def _joined(self, words: str, value: object, form: str) -> str:
        """Spanish writes "a el" as "al" and "de el" as "del", unless a name begins with "el"."""
        filled = self.form_of(value, form)
        if filled.startswith("el ") and _ENDS_WITH_A_OR_DE.search(words):
            is_numbered_seat = form in SEAT_FORMS and not self.names
            if is_numbered_seat or form in ("card", "cards", "phrase"):
                return words.removesuffix(" ") + filled.removeprefix("e")
        return words + filled

    def _pick(self, english: str, spanish: str) -> str:
        return spanish if self.language == "es" else english

    def _listing(self, items: list[str]) -> str:
        if len(items) < 2:
            return "".join(items)
        return ", ".join(items[:-1]) + self._pick(" and ", " y ") + items[-1]

    def _as_seat(self, seat: int | str) -> str:
        if isinstance(seat, str):  # The referee's `?`, for a seat that unseen cards decide.
            return self._pick("somebody", "alguien")
        return self.names[seat] if self.names else self._pick("seat ", "el asiento ") + str(seat)

    def _as_seats(self, seats: tuple[int, ...]) -> str:
        return self._listing([self._as_seat(seat) for seat in seats])

    def _as_side(self, side: int) -> str:
        if self.names:
            return self._listing(list(self.names[side :: self.sides]))
        return self._pick("side ", "el bando ") + str(side)

    def _as_sides(self, sides: tuple[int, ...]) -> str:
        return self._listing([self._as_side(side) for side in sides])

    def _as_card(self, card: Card) -> str:
        return self._as_phrase(_card_phrase(card))

    def _as_cards(self, cards: tuple[Card, ...]) -> str:
        return self._listing([self._as_card(card) for card in cards])

    def _as_suit(self, initial: str) -> str:
        return SUITS[initial]

    def _as_points(self, points: int) -> str:
        return f"{points} {self._pick('point', 'punto')}{'' if abs(points) == 1 else 's'}"

    def _as_ordinal(self, position: int) -> str:
        """Position 0 is the 1st."""
        place = position + 1
        suffix = "th" if place // 10 == 1 else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
        return f"{place}{self._pick(suffix, '.ª')}"

    def _as_rules(self, preset: str) -> str:
        return self._pick(preset, "de la casa" if preset == "house" else "tradicionales")

    def _as_text(self, text: str) -> str:
        return text

    def _as_name(self, keyword: str) -> str:
        return keyword.replace("_", " ")

    def _as_list(self, items: tuple[object, ...]) -> str:
        return ", ".join(map(str, items))

    def _as_quoted(self, typed: object) -> str:
        """Somebody's own text, cut short and with anything unprintable spelt out."""
        text = repr(typed)
        return text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + "…"

    def _as_word(self, typed: str) -> str:
        quoted = self._as_quoted(typed)
        return self._pick(quoted, f"«{quoted[1:].removesuffix(quoted[0])}»")

    def _as_phrase(self, phrase: Phrase) -> str:
        return self._pick(phrase.en, phrase.es)

    def _as_refusal(self, refusal: "Refusal") -> str:
        return refusal.detail(self)


class PhraseEnum(Enum):
    """Subclasses list their members as `NAME = english, spanish`."""

    def __init__(self, english: str, spanish: str) -> None:
        self.phrase = Phrase(english, spanish)


class Rule(PhraseEnum):
    """A rule's name is its stable code."""

    @property
    def code(self) -> str:
        return self.name.lower()

    def __call__(self, **facts: object) -> "Refusal":
        return Refusal(self, facts)


@dataclass(frozen=True)
class Refusal:
    """Why something may not be done."""

    rule: Rule
    facts: Mapping[str, object] = field(default_factory=dict)

    @property
    def code(self) -> str:
        return self.rule.code

    def detail(self, translator: Translator) -> str:
        return translator.say(self.rule.phrase, self.facts)
