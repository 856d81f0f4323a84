"""Why a tournament refuses a command."""

from domain.language import Rule


class NotInTournament(Rule):
    NO_SUCH_ENTRY = (
        "This tournament has no entry {id:quoted}",
        "Este torneo no tiene la inscripción {id:quoted}",
    )
    NO_SUCH_MATCH = (
        "This tournament has no match {id:quoted}",
        "Este torneo no tiene el encuentro {id:quoted}",
    )


class NotEntrant(Rule):
    NOT_YOUR_ENTRY = (
        "Only the entry's own players and the organisers may do this",
        "Solo pueden hacerlo los jugadores de la inscripción y los organizadores",
    )


class BadForTournament(Rule):
    NEEDS_TWO_SIDES = (
        "A tournament's games have two sides, and these would have {sides}",
        "Las partidas de un torneo son de dos bandos, y estas tendrían {sides}",
    )
    WRONG_ENTRY_SIZE = (
        "The number of different players in an entry must be {size}",
        "El número de jugadores distintos de una inscripción debe ser {size}",
    )
    ENTRANT_NOT_A_MEMBER = (
        "Only the club's members may play, and {id:quoted} is not one",
        "Solo pueden jugar los socios del club, y {id:quoted} no lo es",
    )
    PLAYER_NOT_IN_ENTRY = (
        "The player to be replaced is not in this entry",
        "El jugador al que se sustituye no está en esta inscripción",
    )
    WINNER_NOT_IN_MATCH = (
        "The winner must be one of the match's two entries",
        "El ganador debe ser uno de los dos participantes del encuentro",
    )


class TournamentRefused(Rule):
    ENTRIES_CLOSED = (
        "The tournament has started, so entries are closed",
        "El torneo ya ha empezado, y la inscripción está cerrada",
    )
    TOURNAMENT_OVER = "The tournament is over", "El torneo ha terminado"
    TOURNAMENT_CANCELLED = "The tournament was cancelled", "El torneo se ha cancelado"
    TOURNAMENT_FULL = (
        "The tournament takes no more entries",
        "El torneo no admite más inscripciones",
    )
    TOO_MANY_TOURNAMENTS = (
        "A club may have {limit} tournaments that are not over. Cancel one",
        "Un club puede tener {limit} torneos sin terminar. Cancela alguno",
    )
    ALREADY_ENTERED = (
        "A player may be in only one entry, and one of these has entered already",
        "Un jugador solo puede inscribirse una vez, y uno de estos ya lo ha hecho",
    )
    ENTRY_IS_OUT = (
        "This entry is no longer in the tournament",
        "Esta inscripción ya no está en el torneo",
    )
    TOO_FEW_ENTRIES = (
        "Starting takes {least} confirmed entries, and this tournament has {count}",
        "Para empezar hacen falta {least} inscripciones confirmadas, y este torneo tiene {count}",
    )
    GAME_UNDER_WAY = (
        "This entry is playing a game. Replace the player when it ends",
        "Este participante está jugando una partida. Sustituye al jugador cuando termine",
    )
    MATCH_NOT_READY = (
        "This match waits for earlier ones. Settle those first",
        "Este encuentro espera a otros anteriores. Resuelve antes esos",
    )
