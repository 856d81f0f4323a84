"""Why there is no hint, or no review."""

from domain.language import Rule


class NoAdvice(Rule):
    HINTS_NOT_ALLOWED = (
        "Hints are for games against bots alone: another person plays here, or the table is rated"
        " or a tournament's",
        "Las pistas son para partidas solo contra bots: aquí juega otra persona, o se puntúa"
        " o es de torneo",
    )
    HINT_UNAVAILABLE = (
        "No worker gave a hint within {waited} s. Try again",
        "Ningún proceso de trabajo dio una pista en {waited} s. Vuelve a intentarlo",
    )
    NO_REVIEW = (
        "Nobody has asked for this table's review. POST to this path to ask",
        "Nadie ha pedido el análisis de esta mesa. Pídelo con un POST a esta ruta",
    )
