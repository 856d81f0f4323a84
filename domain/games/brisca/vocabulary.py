"""What La Brisca's players say."""

from domain.games.brisca import claims
from domain.reader.vocabulary import HAVE, PLAY, WIN, Vocabulary

_PLAY = (
    f"[{PLAY}|[lo|la|le] (arrastro|arrastra|arrastré|fallo|falla|fallé|cargo|carga|cargué|corto"
    "|corta|corté|asisto|asiste|asistió|monto|monta|piso|pisa) [con|de]"
    "|(trump|trumps|trumped|ruffs|ruffed) [it] with|discard|discards|discarded"
    "|[me|se] (descarto|descarta) [de]]"
)
_EXCHANGE = (
    "(exchange|exchanges|exchanged|swap|swaps|swapped|trade|trades|traded"
    "|cambio|cambia|cambié|cambiar|canjeo|canjea)"
)
_TURNED = "(the (trump [card]|turned card|face up card)|el (triunfo|pinte)|la (muestra|pinta|vida))"
_DRAW = (
    "(draw|draws|drew|(pick|picks|picked) up|robo|roba|robé|robamos|roban|robaron|cojo|coge|cogió"
    "|levanto|levanta|alzo|alza|saco|saca|chupo|chupa|(me|le) (sale|salió|toca|tocó))"
)
_STOCK = "[from the (stock|deck|pile)|del (mazo|montón)|de la baraja]"
_TRICK = "([the|this|that] trick|[la|esta|esa] baza)"
_POINTS = "(point|points|card points|punto|puntos|tanto|tantos)"
_WORTH = f"[[worth|with|for|que vale|con|de] {{points}} [{_POINTS}]]"

VOCABULARY = Vocabulary(
    moves=[
        ("play {card}", f"{_PLAY} {{card:card}}"),
        ("exchange {card}", f"{_EXCHANGE} {{card:card}} [(for|por) ({{taken:card}}|{_TURNED})]"),
        ("exchange {card}", f"{_EXCHANGE} {_TURNED} (for|with|por|con) {{card:card}}"),
    ],
    claims=[
        (claims.DRAW, f"{_DRAW} {_STOCK} [a card|[una] carta|{_TURNED}|{{cards:cards}}] {_STOCK}"),
        (
            claims.DRAW,
            f"(everyone|both|all|todos|ambos|los 2|cada cual) {_DRAW} [a card|una carta]",
        ),
        (claims.TRICK, f"{WIN} ({_TRICK}|it) {_WORTH}"),
        (claims.TRICK, f"{WIN} {_TRICK} {{seat:seat}}"),
        (claims.TRICK, f"(gana|ganó) {{seat:seat}} {_TRICK}"),
        (claims.TRICK, f"{_TRICK} [es|is|goes|va] (para|de|to|for) {{seat:seat}}"),
        (claims.TRICK, f"([{_TRICK}] [es|is] (mía|mine|para mí)|my trick|baza|recoge [la baza])"),
        (claims.ROUND, f"{WIN} (the (round|game)|la partida|el juego)"),
        (claims.WON, f"{WIN} [the hand|la mano]"),
        (claims.WON, "(gana|ganó|se la lleva) {seat:seat}"),
        (
            claims.CARD_POINTS,
            f"[{HAVE}|{WIN}|llevo|lleva|llevamos|sumo|suma|cuento|cuenta|count|counts|make|makes]"
            f" {{points}} {_POINTS}",
        ),
        (claims.CARD_POINTS, f"({HAVE}|llevo|lleva|sumo|suma|cuento|cuenta|counts) {{points}}"),
        (claims.TRUMPS, "(pinta|pintan|triunfo|triunfan|trumps [are]) [en] {suit:suit}"),
    ],
)
