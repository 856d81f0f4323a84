"""Truco's refusals, and its reasons for points."""

from domain.language import Phrase, Rule


class Refused(Rule):
    CALL_WAITING = (
        "The {call:name} must be answered first",
        "Primero hay que responder a «{call:name}»",
    )
    NO_CALL_WAITING = "There is no call to answer", "No hay ningún canto que responder"
    NOT_IN_HOUSE_BETS = (
        "There is no {call:name} with house bets",
        "Con los cantos de la casa no existe «{call:name}»",
    )
    TRUCO_OUT_OF_ORDER = (
        "Truco, retruco and vale cuatro are called once each and in that order",
        "Truco, retruco y vale cuatro se cantan una vez cada uno y en ese orden",
    )
    OWN_CALL = (
        "Your side called the {call:name}, so only the other may raise it",
        "Tu bando cantó «{call:name}», así que solo el otro puede subir la apuesta",
    )
    ENVIDO_PLAYED = (
        "There is one envido a round, and it has been settled",
        "Solo hay un envido por mano, y ya se resolvió",
    )
    ENVIDO_AFTER_CARD = (
        "You cannot open the envido once you have played a card",
        "No puedes cantar envido después de jugar una carta",
    )
    ENVIDO_AFTER_TRUCO = (
        "You cannot open the envido once the truco has been accepted",
        "No se puede cantar envido con el truco ya querido",
    )
    ENVIDO_AFTER_FLOR = (
        "There is no envido in a round with a flor",
        "No hay envido en una mano con flor",
    )
    ENVIDO_OUT_OF_ORDER = (
        "The envido can only go up: two envidos at most, then a real envido, then a falta envido",
        "El envido solo puede subir: hasta dos envidos, un real envido y, por último, falta envido",
    )
    NO_RAISES = (
        "With house bets the {call:name} can only be accepted or declined",
        "Con los cantos de la casa, a «{call:name}» solo se responde quiero o no quiero",
    )
    FALTA_FROM_FIFTEEN = (
        "With house bets only a side with fewer than 15 points may call falta envido",
        "Con los cantos de la casa, para cantar falta envido hay que tener menos de 15 puntos",
    )
    NO_FLOR_TO_RAISE = (
        "The table announces every flor, and only a flor that waits for its answer can be raised",
        "La mesa anuncia cada flor, y solo se puede subir una flor que espera respuesta",
    )
    FLOR_OUT_OF_ORDER = (
        "Only a higher call raises the {call:name}, and {to:name} is not one",
        "Para subir «{call:name}» hace falta un canto mayor, y «{to:name}» no lo es",
    )
    NO_SIGNALS = "This table plays without signs", "En esta mesa se juega sin señas"
    SIGN_IN_DUELS = "There are no signs in a round of duels", "En el pica-pica no hay señas"
    SIGN_AFTER_FOLD = (
        "You cannot make a sign once you have folded",
        "No puedes hacer señas después de irte al mazo",
    )
    TOO_MANY_SIGNS = (
        "You may make only {limit} signs in a round",
        "Solo puedes hacer {limit} señas por mano",
    )


class Scored(Rule):
    TWO_TRICKS = "Two tricks for {side:side}", "Dos bazas para {side:side}"
    FIRST_TRICK_AFTER_PARDA = (
        "With a parda, the first decided trick gives the round to {side:side}",
        "Con parda manda la primera baza ganada, que es para {side:side}",
    )
    THREE_PARDAS = (
        "After three pardas the mano wins the round for {side:side}",
        "Con tres pardas gana quien es mano, y suma para {side:side}",
    )
    ALL_FOLDED = (
        "The other side folded, so the round goes to {side:side}",
        "El rival se va al mazo, y la mano es para {side:side}",
    )
    FOLDED_BEFORE_PLAY = (
        "A bonus for {side:side}, as the other side folded before any card or call",
        "Punto extra para {side:side}, porque el rival se va al mazo sin jugar ni cantar",
    )
    CALL_DECLINED = (
        "{call:Name} declined, in favour of {side:side}",
        "{call:Name} y «no quiero», para {side:side}",
    )
    ENVIDO_WON = (
        "{call:Name} accepted: {seat:seat}'s {count} beats {rival:seat}'s {beaten}",
        "{call:Name} y «quiero»: el {count} de {seat:seat} gana al {beaten} de {rival:seat}",
    )
    ENVIDO_WON_BY_MANO = (
        "{call:Name} accepted: {seat:seat}'s {count} ties with {rival:seat}'s and wins by mano",
        "{call:Name} y «quiero»: el {count} de {seat:seat} empata con el de {rival:seat} y gana"
        " por mano",
    )
    ENVIDO_SON_BUENAS = (
        "{call:Name} accepted: {seat:seat}'s {count} wins, as the other side says son buenas",
        "{call:Name} y «quiero»: gana el {count} de {seat:seat}, y el rival dice «son buenas»",
    )
    REAL_ENVIDO = (
        "Envido accepted: {seat:seat}'s {count} wins, and 30 or more makes it a Real Envido",
        "Envido y «quiero»: gana el {count} de {seat:seat}, y con 30 o más es Real Envido",
    )
    ONLY_FLOR = "An unopposed flor for {side:side}", "Flor sin rival para {side:side}"
    BEST_FLOR = (
        "{call:Name} accepted: {seat:seat}'s flor of {count} is the best",
        "{call:Name} y «quiero»: gana la flor de {count} de {seat:seat}",
    )
    FURTHER_FLORES = (
        "Further flores ({count}) for {side:side}",
        "Más flores ({count}) para {side:side}",
    )


# The reasons that pay the round's stake, and what is said of a stake that a call has raised.
FOR_THE_STAKE = (
    Scored.TWO_TRICKS,
    Scored.FIRST_TRICK_AFTER_PARDA,
    Scored.THREE_PARDAS,
    Scored.ALL_FOLDED,
)
RAISED = Phrase("{sentence} ({call:name} accepted)", "{sentence} ({call:name} querido)")
