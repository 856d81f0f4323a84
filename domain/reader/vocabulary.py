"""How a game lists the things that its players say. `Pattern` has the templates' syntax."""

from collections.abc import Sequence
from importlib import import_module
from importlib.util import find_spec
from typing import NamedTuple

PLAY = (
    "play|plays|played|lead|leads|led|throw|throws|threw|(put|puts|lay|lays|laid) [down]"
    "|juego|juega|jugué|jugar|tiro|tira|tiré|tirar|echo|echa|eché|echar|pongo|pone|puse|puso"
    "|poner|bajo|baja|bajé|bajar|(salgo|sale|salí|salió|salir|voy|va|mato|mata) [con|de]"
)


class Vocabulary(NamedTuple):
    # Each is a move's short form and a way to say it. Text that fits two moves is ambiguous.
    moves: Sequence[tuple[str, str]] = ()
    # What players say about things that the table does for them.
    reports: Sequence[str] = ()


def vocabulary_beside(module: str) -> Vocabulary:
    """The `VOCABULARY` of the `vocabulary.py` in a game's package, if it has one."""
    name = f"{module.rpartition('.')[0]}.vocabulary".lstrip(".")
    return import_module(name).VOCABULARY if find_spec(name) else Vocabulary()
