"""How a game lists the things that its players say. `Pattern` has the templates' syntax."""

from collections.abc import Sequence
from importlib import import_module
from importlib.util import find_spec
from typing import NamedTuple

from domain.claims import Claim

# Accents are ignored, so `tiro` reads `tiró` too, and `jugo` reads `jugó`.
PLAY = (
    "play|plays|played|(lead|leads|led|open|opens|opened|follow|follows|followed|answer|answers"
    "|answered|reply|replies|replied) [with]|(throw|throws|threw|put|puts|lay|lays|laid) [down]"
    "|drop|drops|dropped|(beat|beats|kill|kills|killed|cover|covers) [it] with"
    "|[le|se] (juego|juega|jugué|jugó|jugar|tiro|tira|tiré|tirar|echo|echa|eché|echar|pongo|pone"
    "|puse|puso|poner|bajo|baja|bajé|bajar|suelto|suelta|solté|soltó|largo|larga|largué|meto|mete"
    "|metí|metió)|(salgo|sale|salí|salió|salir|voy|va|fue) [con|de|a|al]|[lo|la|le] (mato|mata|maté"
    "|abro|abre|abrí"
    "|abrió|contesto|contesta|respondo|responde|respondió|sigue|siguió) [con|de]"
    "|ahí (va|tenés|tienes)"
)
HAVE = "([i] have [got]|i've [got]|[i] got|has [got]|had|tengo|tiene|tenía|tenemos|tienen|tenían)"
WIN = (
    "(take|takes|took|win|wins|won|get|gets|got|gano|gana|gané|ganamos|ganan|hago|hace|hice|hizo"
    "|(me|se|nos) [la] (llevo|lleva|llevé|llevamos|llevan|quedo|queda [con]))"
)


class Vocabulary(NamedTuple):
    # Each is a move's short form and a way to say it. Text that fits two moves is ambiguous.
    moves: Sequence[tuple[str, str]] = ()
    # What players say of the round. A `{seat:seat}` takes the place of the speaker.
    claims: Sequence[tuple[Claim, str]] = ()
    # Ways to say a move that also claim something of it.
    moves_with_claims: Sequence[tuple[str, Claim, str]] = ()


def vocabulary_beside(module: str) -> Vocabulary:
    """The `VOCABULARY` of the `vocabulary.py` in a game's package, if it has one."""
    name = f"{module.rpartition('.')[0]}.vocabulary".lstrip(".")
    return import_module(name).VOCABULARY if find_spec(name) else Vocabulary()
