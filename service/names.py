"""People's names: tidying one that is given, and comparing them as searchers type them."""

import re
import unicodedata

from pydantic_core import PydanticCustomError

from domain.names import BLANK, TO_LATIN

# Control characters, line and paragraph separators, and the marks that reverse the text after them.
_UNPRINTABLE = {"Cc", "Cs", "Zl", "Zp"}
_REVERSING = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
# Joiners, selectors and tags, which draw nothing but shape an emoji or a script such as Persian.
_SHAPING = re.compile(
    "[\u180b-\u180f\u200c\u200d\ufe00-\ufe0f\U000e0020-\U000e007f\U000e0100-\U000e01ef]"
)
_KEYCAP = "\ufe0f\u20e3"
_UNSHAPED_SCRIPTS = ("LATIN", "GREEK", "CYRILLIC")
_ONE_ALPHABET = {
    "en": "written with one alphabet in each word",
    "es": "un texto con un solo alfabeto en cada palabra",
}
# Letters that people type without their stroke, and that Unicode does not take apart.
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})  # noqa: RUF001
_BETWEEN_WORDS = re.compile(r"[\s\-_.,'’/()]+")  # noqa: RUF001


def tidy_name(typed: str) -> str:
    """Drop what draws nothing, and refuse what is made to deceive. Stored names never come here."""
    if not (name := typed.strip()):
        raise PydanticCustomError("string_too_short", "empty", {"min_length": 1})
    for char in name:
        if (
            unicodedata.category(char) in _UNPRINTABLE
            or unicodedata.bidirectional(char) in _REVERSING
        ):
            raise PydanticCustomError("printable", "holds a control character")
    words = [unicodedata.normalize("NFC", _drawn(word)) for word in name.split()]
    if any(map(_passes_for_latin, _BETWEEN_WORDS.split(name := " ".join(filter(None, words))))):
        raise PydanticCustomError("wanted", "mixes alphabets", _ONE_ALPHABET)
    return require_visible(name)


def require_visible(text: str) -> str:
    """An unassigned character counts as visible: it may be an emoji that is newer than Python."""
    kinds = map(unicodedata.category, BLANK.sub("", text))
    if not any(kind[0] in "LNPS" or kind in ("Cn", "Co") for kind in kinds):
        raise PydanticCustomError("visible", "shows nothing")
    return text


def _drawn(word: str) -> str:
    kept, can_be_shaped = [], False
    for at, char in enumerate(word):
        if _SHAPING.match(char):
            kept += [char] * (can_be_shaped or word.startswith(_KEYCAP, at))
        elif unicodedata.category(char) != "Cf" and not BLANK.match(char):
            kept.append(char)
            if not unicodedata.combining(char):
                can_be_shaped = not char.isascii() and _script(char) not in _UNSHAPED_SCRIPTS
    return "".join(kept)


def _passes_for_latin(word: str) -> bool:
    """A Latin word with twins from another alphabet. One that shows its mixture deceives nobody."""
    letters = [char for char in unicodedata.normalize("NFKD", word) if char.isalpha()]
    foreign = [char for char in letters if _script(char) != "LATIN"]
    return 0 < len(foreign) < len(letters) and all(ord(char) in TO_LATIN for char in foreign)


def _script(char: str) -> str:
    return unicodedata.name(char, "").partition(" ")[0]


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
