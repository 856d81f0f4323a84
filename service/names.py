"""Comparing people's names as those who search for them type them."""

import re
import unicodedata

# Letters that people type without their stroke, and that Unicode does not take apart.
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})  # noqa: RUF001
_BETWEEN_WORDS = re.compile(r"[\s\-_.,'’/()]+")  # noqa: RUF001


def caseless(name: str) -> str:
    return unicodedata.normalize("NFC", " ".join(name.split()).casefold())


def is_same_name(one: str, other: str) -> bool:
    return caseless(one) == caseless(other)


def words_in(name: str) -> list[str]:
    """Split a name into words, dropping case and accents."""
    apart = unicodedata.normalize("NFKD", name).casefold().translate(_PLAIN_LETTERS)
    plain = "".join(char for char in apart if not unicodedata.combining(char))
    return [word for word in _BETWEEN_WORDS.split(plain) if word] or [plain]


def starts_a_word(typed: str, name: str) -> bool:
    """Check that each word that was typed starts some word of the name."""
    words = words_in(name)
    return all(any(word.startswith(start) for word in words) for start in words_in(typed))
