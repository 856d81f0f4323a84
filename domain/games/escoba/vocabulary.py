"""What La Escoba's players say."""

from domain.games.escoba import claims
from domain.reader.vocabulary import HAVE, PLAY, WIN, Vocabulary

_TAKE = (
    "(take|takes|took|taking|capture|captures|captured|capturing|(pick|picks|picked|picking) up"
    "|collect|collects|collected|sweep|sweeps|swept|recojo|recoge|recogí|recogió|recoger|levanto"
    "|levanta|levanté|levantar|tomo|toma|tomé|tomar|cojo|coge|cogí|cogió|coger|alzo|alza|alcé"
    "|agarro|agarra|agarré|junto|junta|capturo|captura|barro|barre|barrí|barrió|llevarse|llevarme|llevándose|levantando|recogiendo"
    "|(me|se) (llevo|lleva|llevé)|(hago|hace|hice|hizo|sumo|suma|make|makes|made) 15 (con|with))"
)
_LAY = f"[{PLAY}|dejo|deja|dejé|dejar|leave|leaves|left|trail|trails|trailed|discards|descarta]"
_WITH = f"[{PLAY}|with|con] {{card:card}}"
_CAPTURE = "play {card} take {take}"
_CAPTURES = (
    f"{_WITH} [and|y|to|para] {_TAKE} {{take:cards}} [from the table|de la mesa]",
    f"{_TAKE} {{take:cards}} (with|con) {{card:card}}",
)
_ESCOBA = (
    "([make|makes|made|making|scores|for|it's|hago|hace|hice|hizo|haciendo|canto|canta|es]"
    " [an|a|una|another|otra] (escoba|sweep)|(barro|barre|barrió) [la mesa]|sweeps [the table])"
)
_ALL = f"{_TAKE} (everything|it all|the lot|the [whole] table|todo|todas|[toda] la mesa)"
_NOTHING = f"[[and|y] (no {_TAKE} [nada]|sin {_TAKE} [nada]|{_TAKE} nothing)]"
_COUNTED = f"[{HAVE}|{WIN}|llevo|lleva|cuento|cuenta|count|counts] {{count}}"

VOCABULARY = Vocabulary(
    moves=[
        ("play {card}", f"{_LAY} {{card:card}} [on the table|(en|a|sobre) la mesa] {_NOTHING}"),
        *[(_CAPTURE, saying) for saying in _CAPTURES],
        # With no verb, the card from the hand may be at either end.
        (_CAPTURE, "{card:card} [and|y|with|con] {take:cards}"),
        (_CAPTURE, "{take:cards} [and|y|with|con] {card:card}"),
        (
            "continue",
            "(continues|go on|[quiero] (seguir|continuar)|sigo|sigue|seguimos|otra [mano])",
        ),
        ("stop", "(stops|enough|[quiero] parar|paro|paramos|basta|me planto|se planta)"),
    ],
    moves_with_claims=[
        *[(_CAPTURE, claims.ESCOBA, f"{saying} [and|y] {_ESCOBA}") for saying in _CAPTURES],
        ("play {card}", claims.SWEEP, f"{_WITH} [and|y] ({_ESCOBA}|{_ALL} [[and|y] {_ESCOBA}])"),
        ("play {card}", claims.SWEEP, f"({_ESCOBA}|{_ALL}) (with|con) {{card:card}}"),
    ],
    claims=[
        (claims.ESCOBA, f"[and|y] {_ESCOBA} [de mano]"),
        (claims.ESCOBA, "(escoba|sweep) [de|para|for|by] {seat:seat}"),
        (
            claims.LEFTOVERS,
            f"{_TAKE} (what is left|what's left|the (rest|leftovers|last cards)|el resto"
            "|lo que (queda|quedaba|sobra)|las (últimas|que quedan|sobrantes)) [en la mesa]",
        ),
        (
            claims.DEAL,
            "(se (reparte|reparten|dan|vuelve a repartir)|new (deal|cards))"
            " [otra vez|de nuevo|más cartas|cartas]",
        ),
        (claims.HAS, f"{HAVE} {{cards:hand}}"),
        (claims.CARDS, f"{_COUNTED} (cards|cartas)"),
        (claims.OROS, f"{_COUNTED} cartas de oros"),
        (claims.SEVENS, f"{_COUNTED} (sevens|7s|sietes)"),
        (claims.ESCOBAS, f"{_COUNTED} (escoba|escobas|sweep|sweeps)"),
        (claims.SETENTA, f"{_COUNTED} (de|en|in|for) [la|the] setenta"),
    ],
)
