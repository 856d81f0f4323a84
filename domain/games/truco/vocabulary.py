"""What Truco's players say."""

from domain.games.truco import claims
from domain.reader.vocabulary import HAVE, PLAY, WIN, Vocabulary

_CALL = (
    "[call|calls|called|bid|bids|raise [to]|raises [to]|raised [to]"
    "|[te|le] (canto|canta|canté|cantar|grito|grita|echo|echa|tiro|tira|toco|toca"
    "|subo [a]|sube [a])]"
)
_ACCEPT = "(accept|accepts|accepted|acepto|acepta|acepté|aceptar)"
_WANT = "(quiero|quiere|quise|quiso|queremos|quieren|se quiere)"
_DECLINE = (
    f"(decline|declines|declined|refuse|refuses|refused|reject|rejects|rechazo|rechaza|no {_WANT}"
    f"|no {_ACCEPT}|(do not|don't|does not|doesn't) (accept|want))"
)
_THE = "(the|el|la)"
# `quiero envido` may accept that call or make it, but `quiero retruco` is always the raise.
_QUIERO_AND = ("truco", "envido", "real_envido", "falta_envido")
_RAISES = ("retruco", "vale_cuatro", "contraflor", "contraflor_al_resto")
_CALL_SYNONYMS = {
    "retruco": f"[{_WANT} [y]] re truco",
    "vale_cuatro": f"[{_WANT} [y]] (valecuatro|vale4)",
    "envido": "([el] envido (está|va|es) primero|primero [está|va] [el] envido|envida|envidé)",
    "real_envido": "real",
    "falta_envido": "([la] falta|envido la falta)",
    "contraflor": "contra flor",
    "contraflor_al_resto": "(contra flor al resto|con flor al resto)",
}
_SIGN = (
    "(signal|signals|signalled|sign|signs|signed|(make|makes|made) (a|the) sign [of|for]"
    "|[(hago|hace|hice|hizo) [la|una]] seña [de|del]|señalo|señala) [a|un|el]"
)
_SIGN_SYNONYMS = {
    "{sign}": "{sign}",
    "false_ace": "(1o|1c)",
    "envido": "(good count|buen envido|[los] tantos)",
    "nothing": "(nada|ciego|ciega)",
}
_DECLARE = f"{HAVE}|declare|declares|declared|call|calls|canto|canta|canté|son|con|with|las|los"
_OF_THE_COUNT = "[points|puntos|tantos] [de mano|de envido|para el envido|for the envido]"
_SHOW = "show|shows|showed|muestro|muestra|mostré|mostró|enseño|enseña"
_TO_PROVE = "(to prove the|para probar su) (envido|flor)"
_TRICK = "[the|this|la|esta] (trick|baza|{trick:ordinal} [trick|baza|mano|vuelta])"

VOCABULARY = Vocabulary(
    moves=[
        ("play {card}", f"[{PLAY}|(emparda|empardo|ties) (con|with)] {{card:card}}"),
        ("call {call}", f"{_CALL} [{_THE}] {{call}}"),
        ("call {call}", f"{_CALL} {{call}} (a|to|on) {{rival:seat}}"),
        *[(f"call {call}", f"{_CALL} {said}") for call, said in _CALL_SYNONYMS.items()],
        *[(f"call {call}", f"{_WANT} [y] {call}") for call in (*_RAISES, *_QUIERO_AND[1:])],
        # `quiero y truco` is two moves: the answer to an envido, and then a call.
        ("call truco", f"{_WANT} truco"),
        *[(f"call {call}", f"{_WANT} y {_WANT} {call}") for call in _RAISES],
        ("accept", f"(yes|sí|dale|venga|veo|want [it]|[sí|con flor] {_WANT})"),
        ("accept", f"{_ACCEPT} [it|[{_THE}] {{call}}]"),
        ("accept", f"{_WANT} ({_THE} {{call}}|{'|'.join(_QUIERO_AND)})"),
        ("accept", "quiero al canto de {call}"),
        ("decline", "no quiero al canto de {call}"),
        ("decline", "(no [gracias|thanks]|ni loco|ni loca|no way)"),
        (
            "decline",
            "(paso|pass|passes|[con flor] me achico|se achica)",
        ),
        ("decline", f"{_DECLINE} [it|[{_THE}] {{call}}]"),
        ("fold", "(fold|folds|folded|paso|pass|passes|[al] mazo)"),
        ("fold", "(me voy|se va|me fui|se fue|nos vamos|se van|irse|irme) [al mazo|a baraja]"),
        *[(f"signal {sign}", f"{_SIGN} {said}") for sign, said in _SIGN_SYNONYMS.items()],
    ],
    claims=[
        (
            claims.WORSE,
            "([son] buenas|(that's|they're|they are) good|good|you win|me ganaste|ganaste)",
        ),
        (
            claims.BETTER,
            f"[[{_DECLARE}] {{count}}] ([las mías] son mejores|[mine] (are|is) better)",
        ),
        (claims.COUNT, f"[{_DECLARE}] {{count}} {_OF_THE_COUNT}"),
        (claims.FLOR, f"[{_DECLARE}] [una|a] flor [[de|of] {{count}}]"),
        (claims.NO_FLOR, "(no (tengo|tiene)|sin|[have|has] no) flor"),
        (claims.ENVIDO_WON, f"{WIN} (el|the) envido [(con|with) {{count}}]"),
        (claims.SHOWS, f"({_SHOW}|{HAVE}) {{cards:hand}} [{_TO_PROVE}]"),
        (claims.PARDA, f"[{_TRICK}] [es|fue|is|was|van|it's] [a] (parda|pardas|tie|tied|empate)"),
        (claims.PARDA, f"(parda|emparda|empardo|empardan|ties) {_TRICK}"),
        (claims.PARDA, "(emparda|empardo|empardan|ties)"),
        (claims.TRICK, f"{WIN} ({_TRICK}|it)"),
        (claims.TRICK, f"{WIN} {_TRICK} {{seat:seat}}"),
        (claims.TRICK, f"(gana|ganó) {{seat:seat}} {_TRICK}"),
        (claims.MANO, "((soy|es|va de|voy de) mano|(am|is) [the] mano)"),
        (claims.TRICK, f"{_TRICK} [es|is|goes|va] (para|de|to|for) {{seat:seat}}"),
        (claims.TRICK, f"([{_TRICK}] [es|is] (mía|mine|en casa)|my trick)"),
        (claims.ROUND, f"{WIN} (the round|el truco|the truco)"),
        (claims.WON, f"{WIN} [the hand|la mano]"),
        (claims.WON, "(gana|ganó|se la lleva) {seat:seat}"),
    ],
)
