"""Templates, such as those of the events' sentences, turned into patterns that read them back."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Literal, TypeAlias, get_args, get_origin

from domain.language import SEAT_FORMS, Phrase
from domain.model import Model
from domain.reader.tokens import CARD, SUIT_WORDS, tokens

# By a field's name, the tokens of each value that it can take, and the value.
Choices: TypeAlias = Mapping[str, Mapping[str, str]]

# Whether some tokens name a seat, or several.
SeatCheck: TypeAlias = Callable[[str], object]

# Every token of a pattern, and of the text that it reads, ends with a space.
_NUMBER = r"(?:#?-?[0-9]{1,9}|\?) "
_TEXT = r"(?:\S+ ){0,40}?"
_FORMS = {
    "": _NUMBER,
    "ordinal": r"#[0-9]{1,2} ",
    "card": rf"{CARD} ",
    "cards": rf"{CARD} (?:(?:and |y )?{CARD} )*",
    "hand": rf"(?:{CARD}|\?) (?:(?:and |y )?(?:{CARD}|\?) )*",
    "suit": rf"(?:{'|'.join(SUIT_WORDS)}) ",
    "list": rf"(?:{_NUMBER})+",
    "points": rf"{_NUMBER}(?:point|punto)s? ",
    "name": r"(?:\S+ ){1,3}?",
}
_SYNTAX = {"(": "(?:", ")": ")", "[": "(?:", "]": ")?", "|": "|"}
# Before "el asiento" or "el bando", these become "al" and "del".
_A_OR_DE = re.compile(rf"\b(a|de) (?=\{{\w+:(?:{'|'.join(SEAT_FORMS)})\}})")
_PARTS = re.compile(r"(\{[^{}]*\}|[()\[\]|])")


def choices_in(models: Iterable[type[Model]]) -> Choices:
    found: dict[str, dict[str, str]] = {}
    for model in models:
        for name, field in model.model_fields.items():
            if get_origin(field.annotation) is Literal:
                values = {spaced(tokens(str(each))): each for each in get_args(field.annotation)}
                found.setdefault(name, {}).update(values)
    return found


def spaced(words: Iterable[str]) -> str:
    return "".join([f"{word} " for word in words])


class Pattern:
    """In a template `{card:card}` is a field, `(a|b)` a choice, and `[a|b]` an optional one."""

    def __init__(self, template: str, choices: Choices) -> None:
        self._forms: dict[str, str] = {}
        self._choices = choices
        # Every word that the pattern has, against which a misspelt one can be held.
        self.words: set[str] = set()
        self._regex = re.compile("".join(map(self._part, _PARTS.split(template))))

    @classmethod
    def of_phrase(cls, phrase: Phrase, choices: Choices) -> list["Pattern"]:
        english, spanish = (re.sub(r"[()\[\]|]", " ", each) for each in (phrase.en, phrase.es))
        return [cls(english, choices), cls(_A_OR_DE.sub(r"(\1|\1l) ", spanish), choices)]

    def read(self, text: str, is_seat: SeatCheck = bool) -> dict[str, object] | None:
        """The fields, if the `spaced` tokens fit. A seat is left as the words that name it."""
        if not (found := self._regex.fullmatch(text)):
            return None
        fields = {name: words for name, words in found.groupdict().items() if words}
        seats = (words for name, words in fields.items() if self._forms[name] in SEAT_FORMS)
        if not all(is_seat(words.strip()) for words in seats):
            return None
        return {name: self._value(name, words) for name, words in fields.items()}

    def _part(self, part: str) -> str:
        if not part.startswith("{"):
            self.words.update(tokens(part))
            return _SYNTAX.get(part) or re.escape(spaced(tokens(part)))
        name, _, form = part[1:-1].lower().partition(":")
        if name in self._choices and form in ("", "name"):
            shape = "|".join(map(re.escape, self._choices[name]))
            self.words.update(" ".join(self._choices[name]).split())
        else:
            shape = _FORMS.get(form, _TEXT)
        if name in self._forms:
            return f"(?:{shape})"
        self._forms[name] = form
        return f"(?P<{name}>{shape})"

    def _value(self, name: str, words: str) -> object:
        if words in self._choices.get(name, ()):
            return self._choices[name][words]
        if self._forms[name] in ("cards", "hand"):
            return tuple(re.findall(CARD, words))
        if self._forms[name] == "suit":
            return SUIT_WORDS[words.strip()]
        if self._forms[name] in ("", "ordinal") and words != "? ":
            return int(words.lstrip("#"))
        return words.strip()
