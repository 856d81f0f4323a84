"""Why a table refuses a command, whatever its game."""

from domain.language import Rule


class Refused(Rule):
    TABLE_ABANDONED = "The table was abandoned", "La mesa fue abandonada"
    NOT_STARTED = (
        "The game starts when the last seat is taken",
        "La partida empieza cuando se ocupa el último asiento",
    )
    TABLE_FULL = "No seat is free", "No queda ningún asiento libre"
    SEAT_TAKEN = "Seat {seat} is taken", "El asiento {seat} está ocupado"
    SEAT_KEPT = (
        "Seat {seat} is kept for somebody, who joins with their own token or their last game's",
        "El asiento {seat} se guarda para alguien, que entra con su token o el de su partida",
    )
    HAS_A_SEAT = "This player's seat is {seat}", "El asiento de este jugador es el {seat}"
    SEAT_NOT_TAKEN = "No person has seat {seat}", "Ninguna persona ocupa el asiento {seat}"
    ALREADY_STARTED = "The game has started", "La partida ya ha empezado"
    PLAYERS_ONLY = (
        "A rated table seats only players, who join with their own token: no guest and no bot",
        "En una mesa puntuable solo se sientan jugadores, con su token: ni invitados ni bots",
    )
    NO_SUCH_SEAT = (
        "There is no seat {seat}: they run from 0 to {last}",
        "No existe el asiento {seat}: van de 0 a {last}",
    )
    TURN_PASSED = (
        "This is turn {now}, not turn {turn}",
        "Este es el turno {now}, no el turno {turn}",
    )
    NOT_AWAY = "No bot is holding your seat", "Ningún bot está guardando tu asiento"
    RESIGNATION_NEEDS_TWO_SIDES = (
        "Only a game of two sides can be resigned; leave your seat to a bot instead",
        "Solo cabe rendirse en una partida de dos bandos; deja tu asiento a un bot",
    )
    TOO_MANY_NEW_KEYS = (
        "A seat may register {limit} new keys",
        "Un asiento puede registrar {limit} claves nuevas",
    )
    NO_SUCH_SIDE = "There is no side {side}", "No existe el bando {side}"
    PAUSE_USED = (
        "A seat may stop the clock once in a game",
        "Un asiento puede detener el reloj una vez por partida",
    )
    BAD_PAUSE = (
        "A pause needs a clock, is for a person, and lasts a day at most",
        "Una pausa necesita un reloj, es para una persona y dura un día como máximo",
    )
    NO_SUCH_ROUND = (
        "Round {round} has not been dealt: the table has had {last}",
        "La mano {round} no se ha repartido: la mesa lleva {last}",
    )
    NO_SUCH_PAUSE = (
        "The clock is not stopped for that dispute",
        "El reloj no está detenido por esa reclamación",
    )
    WRONG_ACTOR = (
        "The {actor} had no right to do this at that moment",
        "El actor «{actor}» no podía hacer esto en ese momento",
    )
