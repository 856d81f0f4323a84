"""Text reduced to one spelling: `¡Juego el Siete de Oro!` becomes `juego 7o`."""

import re
import unicodedata
from functools import lru_cache

from domain.cards import FIGURES, SUITS

# Between the cards that one name could mean: `ancho falso` becomes `1o/1c`.
EITHER = "/"


def _numeral(words: str, start: int = 0, mark: str = "") -> dict[str, str]:
    return {word: f"{mark}{value}" for value, word in enumerate(words.split(), start)}


_NUMBERS = {
    **_numeral("zero one two three four five six seven eight nine ten eleven twelve thirteen"),
    **_numeral("fourteen fifteen sixteen seventeen eighteen nineteen twenty", 14),
    **_numeral("cero uno dos tres cuatro cinco seis siete ocho nueve diez once doce trece"),
    **_numeral("catorce quince dieciseis diecisiete dieciocho diecinueve veinte veintiuno", 14),
    **_numeral("veintidos veintitres veinticuatro veinticinco veintiseis veintisiete", 22),
    **_numeral("veintiocho veintinueve treinta", 28),
    "thirty": "30",
    # An ordinal is marked, and counts from 0 as positions do.
    **_numeral("first second third fourth fifth sixth seventh eighth ninth tenth", mark="#"),
    **_numeral("primera segunda tercera cuarta quinta sexta septima octava novena decima", 0, "#"),
}
_RANKS: dict[str, tuple[int, ...]] = {
    **{str(rank): (rank,) for rank in range(1, 13)},
    **{name: (rank,) for rank, name in FIGURES.items()},
    **dict.fromkeys(("as", "ace", "ancho"), (1,)),
    **dict.fromkeys(("jack", "knave", "page"), (10,)),
    **dict.fromkeys(("knight", "horse", "cavalier"), (11,)),
    "king": (12,),
    "queen": (10, 11),
    **dict.fromkeys(("figura", "negra", "vieja"), (10, 11, 12)),
    "manilla": (7,),
}
_ENGLISH_SUITS = {
    "coin": "o",
    "gold": "o",
    "cup": "c",
    "sword": "e",
    "spade": "e",
    "club": "b",
    "baton": "b",
}
_SUITS = {name.removesuffix("s"): initial for initial, name in SUITS.items()} | _ENGLISH_SUITS
_NICKNAMES = {
    "espadilla": "1e",
    "espadon": "1e",
    "macho de espadas": "1e",
    "macho": "1e",
    "bastillo": "1b",
    "hembra de bastos": "1b",
    "hembra": "1b",
    "garrote": "1b",
    "copon": "1c",
    "oron": "1o",
    "huevo frito": "1o",
    **dict.fromkeys(("7 de velo", "7 de velos", "7 velo", "7 bello", "7 belo"), "7o"),
    **dict.fromkeys(("sietevelo", "settebello", "velo", "guindis"), "7o"),
    "ancho falso": "1o/1c",
    "as falso": "1o/1c",
    "false ace": "1o/1c",
    "7 falso": "7c/7b",
    "7 bravo": "7o/7e",
    "ronda": "mano",
    "primer": "#0",
}

CARD = r"(?:1[0-2]|[1-9])[oceb]"
_RANK, _SUIT = "|".join(_RANKS), "|".join(_SUITS)
_ARTICLES = "the a an my his her their el la un una mi su"
_ARTICLE = rf"(?:{_ARTICLES.replace(' ', '|')}) "

SUIT_WORDS = {name + plural: initial for name, initial in _SUITS.items() for plural in ("s", "")}
RANK_WORDS = _RANKS | {
    word: _RANKS[digits] for word, digits in _NUMBERS.items() if digits in _RANKS
}
CARD_WORDS = {
    *SUIT_WORDS,
    *RANK_WORDS,
    *" ".join([*_NICKNAMES, _ARTICLES, "de of y and"]).split(),
}

_SPACE_IN_A_CARD = re.compile(r"(?<=[0-9])[\s,]+(?=[oceb](?![\w'’]))")  # noqa: RUF001
# A minus sign is kept, and so is a question mark that stands for a card.
_PUNCTUATION = re.compile(r"[!¡¿.,;:+/…«»\"“”'‘’`*()\[\]–—]|(?<=\w)[?-]+|-(?![0-9])")  # noqa: RUF001
_ORDINAL = re.compile(r"\b([1-9][0-9]?)(?:st\b|nd\b|rd\b|th\b|\.?ª)", re.IGNORECASE)
_TENS = re.compile(r"\b([23])0 y ([1-9])\b")
_ENGLISH_TENS = re.compile(
    r"\b(twenty|thirty) (?=(?:one|two|three|four|five|six|seven|eight|nine)\b)"
)
_NICKNAME = re.compile(rf"(?<!\S)(?:{'|'.join(_NICKNAMES)})(?!\S)")
_SHARED_SUIT = re.compile(
    rf"(?<!\S)({_RANK})(?= (?:y|and) (?:{_ARTICLE})?(?:{_RANK})( (?:de|of) (?:{_SUIT})s?)\b)"
)
_SHARED_RANK = re.compile(
    rf"(?<!\S)(({_RANK}) (?:de|of) \w+ (?:y|and) )(?:el |la )?(?=(?:de |of )?(?:{_SUIT})s?\b)"
)
# In `tengo 6 oros` the number counts cards, and is not one.
_COUNT_OF_OROS = re.compile(
    r"\b((?:tengo|tiene|tenemos|tienen|llevo|lleva|have|has|cartas|cards|sietes|sevens|escobas?)"
    r"(?: y| and)? [0-9]+) (?:oros|coins)\b"
)
_CARD_IN_WORDS = re.compile(rf"(?<!\S)({_RANK}) ?(?:de |of )?({_SUIT})s?(?!\S)")
_ARTICLE_OF_A_CARD = re.compile(rf"(?<!\S){_ARTICLE}(?={CARD}\b)")


def plain_words(text: str) -> list[str]:
    """Without case, accents or punctuation."""
    text = text.casefold()
    if not text.isascii():
        apart = unicodedata.normalize("NFKD", text.replace("´", "'"))  # noqa: RUF001
        text = "".join(char for char in apart if not unicodedata.combining(char))
    return _PUNCTUATION.sub(" ", _SPACE_IN_A_CARD.sub("", text)).split()


@lru_cache(maxsize=1024)
def tokens(text: str) -> tuple[str, ...]:
    """Plain words, with numbers in digits and each card, article and all, as its code."""
    text = _ORDINAL.sub(lambda place: f"#{int(place[1]) - 1}", text)
    text = _ENGLISH_TENS.sub(r"\1 y ", " ".join(plain_words(text.replace("_", " "))))
    text = _TENS.sub(r"\1\2", " ".join([_NUMBERS.get(word, word) for word in text.split()]))
    text = _NICKNAME.sub(lambda name: _NICKNAMES[name[0]], text)
    text = _COUNT_OF_OROS.sub(r"\1 cartas de oros", text)
    text = _SHARED_RANK.sub(r"\1\2 ", _SHARED_SUIT.sub(r"\1\2", text))
    return tuple(_ARTICLE_OF_A_CARD.sub("", _CARD_IN_WORDS.sub(_code, text)).split())


def _code(card: re.Match[str]) -> str:
    return EITHER.join(f"{rank}{_SUITS[card[2]]}" for rank in _RANKS[card[1]])
