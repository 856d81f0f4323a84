"""Second readings of text that is no move as it stands: in clauses, and with suits left out."""

import re

from domain.cards import SUITS, Cards
from domain.reader.tokens import CARD, EITHER, RANK_WORDS, tokens

MOST_CLAUSES = 6
MOST_GUESSES = 4

_PAUSE = re.compile(r"[,;.!…]+|\s[-–—]\s")  # noqa: RUF001
_ARTICLE = r"(?:the|an?|my|his|her|el|la|una?|mi|su)"
_RANK = "|".join(RANK_WORDS)
_TRUMPS = r" (?:de la |de |del |of )(?:triunfos?|trumps?|muestra|pinta|pinte|palo)"
_NO_SUIT = re.compile(
    rf"(?<!\S)(?:(?:{_ARTICLE} )?({_RANK})({_TRUMPS})|{_ARTICLE} ({_RANK})|((?![0-9])(?:{_RANK})))"
    r"(?!\S)"
)
# A list of cards is one clause, and so is a number such as `treinta y tres` by now.
_BREAK = re.compile(rf"(?:^| )(?:(?:y|and) )+(?!{CARD}\b|{_ARTICLE} (?:{_RANK})\b|(?:y|and)\b)")
_BREAKS = re.compile(r"\b(?:y|and)(?: (?:y|and))+\b")


def has_pause(text: str) -> bool:
    return bool(_PAUSE.search(text.strip(",;.!… ")))


def clauses_of(text: str) -> list[str]:
    """The tokens between pauses and conjunctions, or nothing if there are too many clauses."""
    words = " ".join(tokens(_PAUSE.sub(" y y ", text))).removesuffix(" y y")
    clauses = [each for each in _BREAK.split(_BREAKS.sub("y", words)) if each]
    return clauses if len(clauses) <= MOST_CLAUSES and EITHER not in words else []


def with_cards_guessed(words: str, trumps: str) -> tuple[str, dict[str, Cards]]:
    """Put a card for each such name as `el 3`, and list all that each of those may be."""
    loose: dict[str, Cards] = {}

    def guess(found: re.Match[str]) -> str:
        suits = trumps if found[2] and trumps else SUITS
        ranks = RANK_WORDS[found[1] or found[3] or found[4]]
        cards = tuple(f"{rank}{suit}" for rank in ranks for suit in suits)
        free = [card for card in cards if card not in loose and card not in words.split()]
        if len(cards) > 1 and free:
            loose[free[0]] = tuple(card for card in cards if card not in words.split())
        return (free or cards)[0]

    guessed = _NO_SUIT.sub(guess, words)
    return (guessed, loose) if len(loose) <= MOST_GUESSES else (words, {})
