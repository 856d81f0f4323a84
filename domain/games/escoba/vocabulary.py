"""What La Escoba's players say."""

from domain.reader.vocabulary import PLAY, Vocabulary

_TAKE = (
    "(take|takes|took|taking|capture|captures|captured|capturing|(pick|picks|picked) up"
    "|recojo|recoge|recogí|recogió|recoger|levanto|levanta|levanté|levantar|tomo|toma|tomé|tomar"
    "|cojo|coge|coger|alzo|alza|capturo|captura|me llevo|se lleva|me llevé|se llevó)"
)
_CAPTURE = "play {card} take {take}"
_ESCOBA = "[and|y] [makes|hago|hace] [an|una] escoba"

VOCABULARY = Vocabulary(
    moves=[
        (
            "play {card}",
            f"[{PLAY}|dejo|deja|dejé|dejar] {{card:card}} [on the table|(en|a) la mesa]",
        ),
        (
            _CAPTURE,
            f"[{PLAY}|with|con] {{card:card}} [and|y|to|para] {_TAKE} {{take:cards}} [{_ESCOBA}]",
        ),
        (_CAPTURE, f"{_TAKE} {{take:cards}} (with|con) {{card:card}} [{_ESCOBA}]"),
        # With no verb, the card from the hand may be at either end.
        (_CAPTURE, "{card:card} [and|y|with|con] {take:cards}"),
        (_CAPTURE, "{take:cards} [and|y|with|con] {card:card}"),
        (
            "continue",
            "(continues|go on|[quiero] (seguir|continuar)|sigo|sigue|seguimos|otra [mano])",
        ),
        ("stop", "(stops|enough|[quiero] parar|paro|paramos|basta|me planto|se planta)"),
    ],
    reports=(_ESCOBA,),
)
