"""What La Brisca's players say."""

from domain.reader.vocabulary import PLAY, Vocabulary

_EXCHANGE = (
    "(exchange|exchanges|exchanged|swap|swaps|swapped|trade|trades|traded"
    "|cambio|cambia|cambié|cambiar|canjeo|canjea)"
)
_TURNED = "(the (trump|turned card)|el triunfo|la (muestra|pinta))"

VOCABULARY = Vocabulary(
    moves=[
        (
            "play {card}",
            f"[{PLAY}|(arrastro|arrastra|fallo|falla|cargo|carga) [con]] {{card:card}}",
        ),
        ("exchange {card}", f"{_EXCHANGE} {{card:card}} [(for|por) ({{taken:card}}|{_TURNED})]"),
        ("exchange {card}", f"{_EXCHANGE} {_TURNED} (for|with|por|con) {{card:card}}"),
    ],
    reports=(
        "(draw|draws|drew|robo|roba|robé|robamos|roban) [a card|[una] carta|{card:card}]",
        "(take|takes|took|win|wins|won) the trick",
        "(gano|gana|gané|me llevo|se lleva) la baza",
    ),
)
