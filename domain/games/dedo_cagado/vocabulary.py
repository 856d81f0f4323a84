"""What Dedo Cagado's players say."""

from domain.games.dedo_cagado import claims
from domain.reader.vocabulary import PLAY, Vocabulary

_DRAW = (
    "(draw|draws|drew|take|takes|took|pick|picks|picked"
    "|robo|roba|robé|robar|saco|saca|saqué|sacar|tomo|toma|tomar|cojo|coge|coger)"
)
_DISCARD = (
    f"[discard|discards|discarded|[me|se] (descarto|descarta|descarté|descartar) [de]|{PLAY}]"
)
_PAIR = "[[the|a] pair [of]|[la|una] pareja [de]|[el|un] par [de]]"
_MOVE = "(move|moves|moved|muevo|mueve|moví|movió|mover|paso|pasa)"
_SHUFFLE = "(shuffle|shuffles|shuffled|barajo|baraja|barajé|barajar|mezclo|mezcla|mezclé|mezclar)"
_KEEP = "(keep|keeps|kept|guardo|guarda|guardé|guardar|dejo|deja|dejé)"
_HAND = "[[my|his|her|their|the|mi|mis|su|sus|la|las] (hand|cards|mano|cartas)]"


def _position(field: str) -> str:
    """`2`, `the third card` or `la carta en la posición 2`."""
    return (
        "[the|a|la|una] [card|carta] [at|in|from|en|de] [the|la] [position|posición]"
        f" {{{field}}} [card|carta|position|posición]"
    )


VOCABULARY = Vocabulary(
    moves=[
        ("draw {position}", f"{_DRAW} {_position('position')}"),
        ("discard {cards}", f"{_DISCARD} {_PAIR} {{cards:cards}}"),
        ("move {origin} {to}", f"{_MOVE} {_position('origin')} (to|a) {_position('to')}"),
        ("move 0 0", f"{_KEEP} {_HAND} [as it is|como está]"),
        ("shuffle", f"{_SHUFFLE} {_HAND}"),
    ],
    claims=[(claims.SAFE, "([am|is] safe|[estoy|está] a salvo)")],
)
