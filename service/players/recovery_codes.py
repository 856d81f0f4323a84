"""The form of a recovery code: a player's id and a secret, written for a person to copy."""

import re
import unicodedata
from typing import NamedTuple

from service.digests import digest

# Crockford's base 32, which leaves out the letters that are mistaken for digits.
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_MISREAD = str.maketrans("OIL", "011")
_LENGTH, _GROUP = 36, 6
# The 36 characters hold 45 hexadecimal digits: the id, and then 100 secret bits.
_ID_DIGITS, _SECRET_DIGITS = 20, 25


class Code(NamedTuple):
    player: str
    secret: str

    @property
    def digest(self) -> str:
        return digest("recovery code", *self)

    def written(self) -> str:
        number = int(self.player + self.secret, 16)
        text = "".join(_ALPHABET[number >> 5 * place & 31] for place in reversed(range(_LENGTH)))
        return "-".join(text[start : start + _GROUP] for start in range(0, _LENGTH, _GROUP))


def new_code(player: str, digits: str) -> Code:
    return Code(player, digits[:_SECRET_DIGITS])


def read_code(typed: str) -> Code | None:
    """Ignore case, spaces and punctuation."""
    text = re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", typed)).upper().translate(_MISREAD)
    if not re.fullmatch(f"[{_ALPHABET}]{{{_LENGTH}}}", text):
        return None
    number = sum(_ALPHABET.index(char) << 5 * place for place, char in enumerate(reversed(text)))
    digits = f"{number:0{_ID_DIGITS + _SECRET_DIGITS}x}"
    return Code(digits[:_ID_DIGITS], digits[_ID_DIGITS:])
