"""Telling apart the people at a table, whatever they have called themselves.

`api/static/js/names.js` does the same for the page.
"""

# ruff: noqa: RUF001

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import Protocol

from domain.language import Language, Phrase, Translator

# Characters that draw nothing, although their category does not say so.
BLANK = re.compile(
    "[\u034f\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f"  # Joiners and selectors of variants
    "\u115f\u1160\u3164\uffa0"  # Hangul fillers
    "\u2800\u303f\ufffc\U00013441\U00013442\U0001d159"  # Blank signs, such as braille's
    "\u2065\ufff0-\ufff8\U000e0000-\U000e0fff"  # Reserved as default-ignorable
    "\ufdd0-\ufdef\ufffe\uffff]"  # Noncharacters
)
# Each Latin letter, and the Cyrillic, Greek, Armenian, Cherokee and Lisu ones that pass for it.
_TWINS = (
    "aАаΑαᎪꓮɑ bВвЬΒᏴꓐ cСсϹϲᏟꓚ dԁᎠꓓ eЕеΕᎬꓰ fϜꓝ gԌցᏀꓖɡ hНнҺһΗհᎻꓧ iІіӀӏΙιᎥꓲıǀ jЈјͿϳᎫꓙ kКкΚκᏦꓗ"
    " lᏞꓡ mМмΜᎷꓟ nΝոꓠ oОоΟοՕօꓳ pРрΡρᏢꓑ qԚԛզ rᏒꓣ sЅѕՏᏚꓢ tТтΤᎢꓔ uυՍսꓴ vѴѵνᏙꓦ wԜԝᎳꓪ"
    " xХхΧχꓫ yУуҮүΥγꓬ zΖᏃꓜ"
)
TO_LATIN = {ord(twin): each[0] for each in _TWINS.split() for twin in each[1:]}
# In many typefaces a capital I, a small l and the digit 1 are one stroke.
_SAME_SHAPE = str.maketrans("l1|0", "iiio")
# What a table or the page calls a bot, and a player whose name it does not have.
_TITLES = (
    *("Bot", "Player", "Jugador", "Expert bot", "Basic bot", "Random bot"),
    *("Bot experto", "Bot básico", "Bot al azar"),
)
_GUEST = Phrase("{name} (guest)", "{name} (invitado)")
_PLAYER = Phrase("{name} (player)", "{name} (jugador)")


class Sitter(Protocol):
    @property
    def bot(self) -> str | None: ...
    @property
    def player(self) -> str | None: ...


@lru_cache(maxsize=1024)
def skeleton(name: str) -> str:
    """What is left of a name to the eye. Names that pass for each other have the same."""
    apart = BLANK.sub("", unicodedata.normalize("NFKD", name))
    drawn = (c for c in apart if unicodedata.category(c) not in ("Cc", "Cf") and not c.isspace())
    return "".join(drawn).translate(TO_LATIN).lower().translate(_SAME_SHAPE).replace("rn", "m")


def labels(
    names: Sequence[str | None], seats: Sequence[Sitter], language: Language
) -> tuple[str, ...]:
    """Mark whoever passes for another kind of sitter, and number those who still look alike."""
    players = [name for name, seat in zip(names, seats, strict=True) if name and seat.player]

    def marked(name: str, seat: Sitter) -> str:
        is_own_title = (
            name in ("Player", "Jugador") if seat.player else name == "Bot" and bool(seat.bot)
        )
        taken = _TITLES if seat.player else (*_TITLES, *players)
        if is_own_title or skeleton(name) not in map(skeleton, taken):
            return name
        return Translator(language).say(_PLAYER if seat.player else _GUEST, {"name": name})

    return distinct_names([n and marked(n, seat) for n, seat in zip(names, seats, strict=True)])


def distinct_names(names: Sequence[str | None]) -> tuple[str, ...]:
    """Those who look alike are numbered from 1, in seat order. A free seat is a `#`."""
    shown = [name or "#" for name in names]
    looks = [*map(skeleton, shown)]
    numbered = tuple(
        f"{name} {looks[:at].count(look) + 1}" if looks.count(look) > 1 or not names[at] else name
        for at, (name, look) in enumerate(zip(shown, looks, strict=True))
    )
    if len({*map(skeleton, numbered)}) == len(names):
        return numbered
    # Somebody has typed a number after a name. No two seats have the same one.
    return tuple(f"{name} {seat + 1}" for seat, name in enumerate(shown))
