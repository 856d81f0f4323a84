"""What Truco's players say."""

from domain.reader.vocabulary import PLAY, Vocabulary

_CALL = (
    "[call|calls|called|bid|bids|raise [to]|raises [to]|raised [to]"
    "|[te] (canto|canta|canté|cantar|grito|grita|echo|echa|subo [a]|sube [a])]"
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
    "envido": "[el] envido (está|va|es) primero",
    "real_envido": "real",
    "falta_envido": "[la] falta",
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
_COUNT = "|".join(map(str, range(20, 39)))

VOCABULARY = Vocabulary(
    moves=[
        ("play {card}", f"[{PLAY}] {{card:card}}"),
        ("call {call}", f"{_CALL} [{_THE}] {{call}}"),
        *[(f"call {call}", f"{_CALL} {said}") for call, said in _CALL_SYNONYMS.items()],
        *[(f"call {call}", f"{_WANT} [y] {call}") for call in (*_RAISES, *_QUIERO_AND)],
        ("accept", f"(yes|sí|dale|venga|want [it]|[sí|con flor] {_WANT})"),
        ("accept", f"{_ACCEPT} [it|[{_THE}] {{call}}]"),
        ("accept", f"{_WANT} ({_THE} {{call}}|{'|'.join(_QUIERO_AND)})"),
        ("accept", "quiero al canto de {call}"),
        ("decline", "no quiero al canto de {call}"),
        ("decline", "(no|paso|pass|passes|[con flor] me achico|se achica)"),
        ("decline", f"{_DECLINE} [it|[{_THE}] {{call}}]"),
        ("fold", "(fold|folds|folded|paso|pass|passes|[al] mazo)"),
        ("fold", "(me voy|se va|me fui|se fue|nos vamos|se van|irse|irme) [al mazo|a baraja]"),
        *[(f"signal {sign}", f"{_SIGN} {said}") for sign, said in _SIGN_SYNONYMS.items()],
    ],
    reports=(
        "[son] buenas",
        "[{count}] son mejores",
        f"({_COUNT}) [de mano]",
        "(have|has|declare|declares|tengo|tiene|canto|canta) {count} [de mano]",
        "[have|has|tengo|tiene|canto|canta] flor",
        "(parda|pardas)",
    ),
)
