"""Truco's refusals, and its reasons for points."""

from domain.words import Rule


class Refused(Rule):
    CALL_WAITING = (
        "The {call:name} must be answered first",
        "Primero hay que responder a «{call:name}»",
    )
    NO_CALL_WAITING = "There is no call to answer", "No hay ningún canto que responder"
    NOT_IN_HOUSE_BETS = (
        "There is no {call:name} with house bets",
        "Con las apuestas de la casa no existe «{call:name}»",
    )
    TRUCO_OUT_OF_ORDER = (
        "Truco, retruco and vale cuatro are called once each and in that order",
        "Truco, retruco y vale cuatro se cantan una vez cada uno y en ese orden",
    )
    OWN_CALL = (
        "Your side called the {call:name}, so only the other may raise it",
        "Tu bando cantó «{call:name}», así que solo el otro puede subirlo",
    )
    ENVIDO_PLAYED = (
        "There is one envido a round, and it has been settled",
        "Solo hay un envido por ronda, y ya se resolvió",
    )
    ENVIDO_AFTER_CARD = (
        "You cannot open the envido once you have played a card",
        "No puedes abrir el envido después de jugar una carta",
    )
    ENVIDO_AFTER_TRUCO = (
        "The envido cannot be opened once a truco has been accepted",
        "No se puede abrir el envido con el truco ya querido",
    )
    ENVIDO_AFTER_FLOR = (
        "There is no envido in a round with a flor",
        "No hay envido en una ronda con flor",
    )
    ENVIDO_OUT_OF_ORDER = (
        "A chain is up to two envidos, then one real envido, then one falta envido",
        "La cadena admite hasta dos envidos, luego un real envido y luego una falta envido",
    )
    NO_RAISES = (
        "With house bets the {call:name} can only be accepted or declined",
        "Con las apuestas de la casa, a «{call:name}» solo se responde quiero o no quiero",
    )
    FALTA_FROM_FIFTEEN = (
        "With house bets only a side with fewer than 15 points may call falta envido",
        "Con las apuestas de la casa solo canta falta envido un bando con menos de 15 puntos",
    )
    NO_FLOR_TO_RAISE = (
        "The table announces every flor, and only a flor that waits for its answer can be raised",
        "La mesa anuncia cada flor, y solo se puede subir una flor que espera respuesta",
    )
    FLOR_OUT_OF_ORDER = (
        "The {call:name} cannot be raised to {to:name}",
        "No se puede subir de «{call:name}» a «{to:name}»",
    )


class Scored(Rule):
    TWO_TRICKS = "Two tricks for {side:side}", "Dos bazas para {side:side}"
    FIRST_TRICK_AFTER_PARDA = (
        "With a parda, the first decided trick wins for {side:side}",
        "Con parda, la primera baza decidida gana para {side:side}",
    )
    THREE_PARDAS = (
        "Three pardas go to the mano, for {side:side}",
        "Con tres pardas gana la mano, para {side:side}",
    )
    ALL_FOLDED = (
        "The other side folded, which wins for {side:side}",
        "El otro bando se fue al mazo, lo que da la ronda para {side:side}",
    )
    FOLDED_BEFORE_PLAY = (
        "The fold came before any card or call, which scores for {side:side}",
        "Se fueron al mazo antes de toda carta o canto, lo que puntúa para {side:side}",
    )
    CALL_DECLINED = (
        "The {call:name} was declined, which scores for {side:side}",
        "No se quiso «{call:name}», lo que puntúa para {side:side}",
    )
    ENVIDO_WON = (
        "{call:Name} accepted: {seat:seat}'s {count} beats {rival:seat}'s {beaten}",
        "Se quiso «{call:name}»: {count} {seat:del} gana a {beaten} {rival:del}",
    )
    ENVIDO_WON_BY_MANO = (
        "{call:Name} accepted: {seat:seat}'s {count} ties {rival:seat}'s and is nearer the mano",
        "Se quiso «{call:name}»: {count} {seat:del} iguala al {rival:del} y gana por mano",
    )
    ENVIDO_SON_BUENAS = (
        "{call:Name} accepted: {seat:seat}'s {count} is good, son buenas",
        "Se quiso «{call:name}»: {count} {seat:del}, y son buenas",
    )
    REAL_ENVIDO = (
        "Envido accepted and won with {seat:seat}'s {count}, a Real Envido at 30 or more",
        "Envido querido y ganado con {count} {seat:del}, un Real Envido por ser 30 o más",
    )
    ONLY_FLOR = "Flor, unopposed, for {side:side}", "Flor, sin rival, para {side:side}"
    BEST_FLOR = (
        "{call:Name} accepted: {seat:seat}'s {count} is the best flor",
        "Se quiso «{call:name}»: {count} {seat:del} es la mejor flor",
    )
    FURTHER_FLORES = (
        "Flores beyond the first, {count}, for {side:side}",
        "Flores además de la primera, {count}, para {side:side}",
    )
