"""Finding the word that keeps some text from being read, and what may have been meant."""

import re
from collections.abc import Collection
from difflib import get_close_matches

from domain.cards import STANDARD_ORDER
from domain.language import Phrase, Refusal, Rule
from domain.reader.tokens import CARD_WORDS, RANK_WORDS, SUIT_WORDS, plain_words, tokens

_WORD = re.compile(r"[\w'’]+")  # noqa: RUF001
_LIKE_A_CARD = re.compile(r"[0-9]+[a-z]")
_LONGEST_WORD = 30


class Misspelt(Rule):
    SUIT = (
        "{word:word} is not a suit{guess:phrase}",
        "{word:word} no es un palo{guess:phrase}",
    )
    CARD = (
        "{word:word} is not a card{guess:phrase}",
        "{word:word} no es una carta{guess:phrase}",
    )
    WORD = (
        "{word:word} is not understood{guess:phrase}",
        "no se entiende {word:word}{guess:phrase}",
    )
    NO_SUIT = "{word:word} needs its suit", "a {word:word} le falta el palo"


_SUITS = Phrase(": write oros, copas, espadas or bastos", ": escribe oros, copas, espadas o bastos")
_CARDS = Phrase(": write it as 7o or 7 of oros", ": escríbela como 7o o 7 de oros")


def misspelt(text: str, known: Collection[str]) -> Refusal | None:
    """The first word that is none of `known` and no part of a card's name."""
    typed = _WORD.findall(text)
    words = ["".join(plain_words(word)) for word in typed]
    for at, word in enumerate(words):
        before, after = words[max(0, at - 2) : at], words[at + 1 : at + 3]
        is_suit = len(before) == 2 and before[0] in RANK_WORDS and before[1] in ("de", "of")
        is_rank = len(after) == 2 and after[0] in ("de", "of") and after[1] in SUIT_WORDS
        if is_rank and word not in RANK_WORDS and word not in ("y", "and", "el", "la"):
            return Misspelt.CARD(word=typed[at], guess=_guess(word, RANK_WORDS) or _CARDS)
        if word in CARD_WORDS or all(_is_known(each, known) for each in tokens(typed[at])):
            continue
        if is_suit:
            plurals = [name for name in SUIT_WORDS if name.endswith("s")]
            return Misspelt.SUIT(word=typed[at], guess=_guess(word, plurals) or _SUITS)
        if _LIKE_A_CARD.fullmatch(word):
            return Misspelt.CARD(word=typed[at], guess=_CARDS)
        guess = _guess(word, {*known, *CARD_WORDS})
        return Misspelt.WORD(word=typed[at], guess=guess or Phrase("", ""))
    return None


def misspelt_card(text: str, word: str) -> Refusal:
    """Why a list of cards cannot be read, given its first token that is no card."""
    if found := misspelt(text, ()):
        return found
    return (
        Misspelt.NO_SUIT(word=word)
        if word in RANK_WORDS
        else Misspelt.CARD(word=word, guess=_CARDS)
    )


def _is_known(token: str, known: Collection[str]) -> bool:
    return token in known or token in STANDARD_ORDER or token.lstrip("#").isdecimal()


def _guess(word: str, among: Collection[str]) -> Phrase | None:
    # A short word is close to too many others.
    long_ones = sorted(each for each in among if min(len(each), len(word)) > 3)
    near = get_close_matches(word[:_LONGEST_WORD], long_ones, n=1, cutoff=0.75)
    return Phrase(f". {near[0].title()}?", f". ¿{near[0].title()}?") if near else None
