"""Which seat a script means, by its number or by its player's name."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from domain.language import LANGUAGES, Translator
from domain.reader.tokens import plain_words, tokens

_SEPARATOR = re.compile(r"[\s:,]+")
_NUMBERED = re.compile(r"(?:(?:el |del )?(?:seat|asiento) )?(-?[0-9]{1,9})")


@dataclass(frozen=True)
class Speakers:
    # By seat; empty if the script names nobody.
    names: tuple[str, ...]

    def named(self, text: str) -> list[int]:
        """The seats that the text may mean. Names may differ in nothing but case or an accent."""
        if text in self.names:
            return [self.names.index(text)]
        words = " ".join(plain_words(text))
        if seats := [seat for seat, name in enumerate(self._plain) if words and name == words]:
            return seats
        return [int(found[1])] if (found := _NUMBERED.fullmatch(words)) else []

    def mentioned(self, words: str) -> list[int]:
        """The seats that these tokens, from within a sentence, may mean."""
        seats = [seat for seat, name in enumerate(self._tokens) if words in (name, f"de {name}")]
        return seats or self.named(words)

    def splits(self, line: str) -> Iterator[tuple[int, str]]:
        """Each seat that the line may begin with, and the rest of the line."""
        if labels := [name for name in self.names if line.startswith(f"{name}:")]:
            label = max(labels, key=len)
            yield self.names.index(label), line[len(label) + 1 :].strip()
            return
        for gap in islice(_SEPARATOR.finditer(line), self._most_words):
            yield from ((seat, line[gap.end() :]) for seat in self.named(line[: gap.start()]))

    def lists_only_seats(self, words: str) -> bool:
        """Whether these tokens do nothing but list seats or sides."""
        return all(word.isdecimal() or word in self._listing_words for word in words.split())

    @cached_property
    def _plain(self) -> list[str]:
        return [" ".join(plain_words(name)) for name in self.names]

    @cached_property
    def _tokens(self) -> list[str]:
        return [" ".join(tokens(name)) for name in self.names]

    @cached_property
    def _most_words(self) -> int:
        return max([3, *(len(_SEPARATOR.split(name)) for name in self.names)])

    @cached_property
    def _listing_words(self) -> set[str]:
        forms = ("seats", "sides")
        said = [Translator(each).form_of((0, 1), form) for each in LANGUAGES for form in forms]
        return set(" ".join(["somebody alguien", *said, *self._tokens]).split())
