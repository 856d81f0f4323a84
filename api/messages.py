"""What a person is told of each refusal: no field, header or seat's number, and what to do next.

Each rule is in `REWORDED`, `PLAIN_ALREADY` or `FOR_PROGRAMS`, and a test fails until it is.
"""

from domain.club.decide import ClubRefused
from domain.disputes.decide import DisputeRefused
from domain.form_errors import form_error
from domain.game import Illegal
from domain.games import GAMES
from domain.games.dedo_cagado.moves import Refused as DedoRefused
from domain.language import Phrase, Refusal, Rule, Translator
from domain.malformed import Malformed
from domain.table.refusals import Refused
from domain.tournament.refusals import (
    BadForTournament,
    NotEntrant,
    NotInTournament,
    TournamentRefused,
)
from service.advice.refusals import NoAdvice
from service.audit.inputs import BadEvidence
from service.errors import (
    Conflict,
    Forbidden,
    Full,
    Gone,
    Invalid,
    Limited,
    NotFound,
    NotOffered,
    Transport,
    Unauthenticated,
    Unavailable,
)

# The fields that a person types.
LABELS = {
    "name": Phrase("The name", "El nombre"),
    "reason": Phrase("The reason", "El motivo"),
    "note": Phrase("The reason", "El motivo"),
    "text": Phrase("The message", "El mensaje"),
    "code": Phrase("The recovery code", "El código de recuperación"),
    "groups": Phrase("The number of groups", "El número de grupos"),
}
_BAD_DATE = Phrase("That date cannot be used. Choose another", "Esa fecha no vale. Elige otra")
_NO_PLAYER = Phrase(
    "There is no such player. It may have been erased",
    "Ese jugador no existe. Puede que se haya borrado",
)
# The fields that a person picks a value for, of which the detail says what a program should send.
PICKED = {"since": _BAD_DATE, "until": _BAD_DATE, "starts_at": _BAD_DATE, "reserved": _NO_PLAYER}

_SEAT_GONE = Phrase(
    "Somebody else has that seat. Choose another, or another table",
    "Ese asiento ya es de otra persona. Elige otro, u otra mesa",
)
_MOVED_ON = Phrase(
    "The table had already moved on. Look at it again before you play",
    "La mesa ya había avanzado. Vuelve a mirarla antes de jugar",
)
_NOT_SEATED = Phrase(
    "You have no seat at this table on this device. Open its link again, or sign in",
    "No tienes asiento en esta mesa con este dispositivo. Vuelve a abrir su enlace, o entra como"
    " jugador",
)
_CANNOT_SIGN = Phrase(
    "This device could not sign your move. Open the table again, or play where you sat down",
    "Este dispositivo no pudo firmar tu jugada. Vuelve a abrir la mesa, o juega donde te sentaste",
)
_NOT_A_RECORD = Phrase(
    "This file is not a game's record, or is damaged. Download it again from the game's audit",
    "Este archivo no es el acta de una partida, o está dañado. Vuelve a descargarlo de su"
    " auditoría",
)
_BAD_RECEIPT = Phrase(
    "Receipt {number} in this file is damaged. Download the file again",
    "El recibo {number} de este archivo está dañado. Vuelve a descargar el archivo",
)
_BAD_KEYS = Phrase(
    "The keys in this file cannot be read. Download it again",
    "Las claves de este archivo no se pueden leer. Vuelve a descargarlo",
)
_GONE_FROM_TOURNAMENT = Phrase(
    "That is no longer part of this tournament. Open the tournament again",
    "Eso ya no forma parte de este torneo. Vuelve a abrir el torneo",
)

REWORDED: dict[Rule, Phrase] = {
    Transport.BAD_REQUEST: Phrase(
        "That did not reach the server whole. Try again",
        "Eso no llegó entero al servidor. Vuelve a intentarlo",
    ),
    Transport.NO_SUCH_ROUTE: Phrase(
        "There is nothing at this address. Check the link",
        "No hay nada en esta dirección. Revisa el enlace",
    ),
    Transport.BODY_TOO_LARGE: Phrase(
        "That is too large for this server. Send something shorter",
        "Eso es demasiado grande para este servidor. Envía algo más corto",
    ),
    Transport.INTERNAL_ERROR: Phrase(
        "The server failed. Try again, and tell its operator if it goes on",
        "El servidor falló. Vuelve a intentarlo, y avisa a su operador si sigue pasando",
    ),
    Malformed.NOT_TEXT: _NOT_A_RECORD,
    Malformed.NOT_JSON: _NOT_A_RECORD,
    Malformed.TOO_DEEP: _NOT_A_RECORD,
    Malformed.REPEATED_KEY: _NOT_A_RECORD,
    Malformed.NOT_A_JSON_NUMBER: _NOT_A_RECORD,
    Malformed.HALF_A_CHARACTER: Phrase(
        "The text has a broken character. Type it again",
        "El texto tiene un carácter roto. Vuelve a escribirlo",
    ),
    BadEvidence.NOT_A_RECORD: _NOT_A_RECORD,
    BadEvidence.TOO_MANY_VALUES: _NOT_A_RECORD,
    BadEvidence.UNKNOWN_RECORD_VERSION: Phrase(
        "This server cannot read this kind of record. Audit it on the server that made it",
        "Este servidor no sabe leer este tipo de acta. Audítala en el servidor que la hizo",
    ),
    BadEvidence.NOT_A_RECEIPT: _BAD_RECEIPT,
    BadEvidence.RECEIPT_TOO_LARGE: _BAD_RECEIPT,
    BadEvidence.TOO_MANY_KEYS: _BAD_KEYS,
    BadEvidence.NOT_A_KEY: _BAD_KEYS,
    Invalid.FALSE_EVIDENCE: Phrase(
        "The server disowns one of your receipts. Download them from the audit, and keep them",
        "El servidor no reconoce uno de tus recibos. Descárgalos de la auditoría y guárdalos",
    ),
    Unauthenticated.TOKEN_REQUIRED: _NOT_SEATED,
    Unauthenticated.WRONG_TOKEN: _NOT_SEATED,
    Unauthenticated.WRONG_TICKET: _NOT_SEATED,
    Unauthenticated.NOT_A_PLAYER: Phrase(
        "This device was signed out. Play as a guest, or sign in again",
        "Se ha cerrado la sesión en este dispositivo. Juega como invitado, o vuelve a entrar",
    ),
    Unauthenticated.SIGNATURE_REQUIRED: _CANNOT_SIGN,
    Unauthenticated.BAD_SIGNATURE: _CANNOT_SIGN,
    Unauthenticated.WRONG_RECOVERY_CODE: Phrase(
        "This recovery code is wrong, or has been used or replaced. Check it, or use your latest",
        "Este código de recuperación no es correcto, o ya se ha usado o cambiado. Revísalo, o usa"
        " el más reciente",
    ),
    Unauthenticated.NOT_THE_OPERATOR: Phrase(
        "That is not the operator's token. Check it and try again",
        "Ese no es el token del operador. Revísalo y vuelve a intentarlo",
    ),
    Forbidden.NOT_YOUR_SEAT: Phrase(
        "That seat is not yours. Open the table again",
        "Ese asiento no es tuyo. Vuelve a abrir la mesa",
    ),
    Forbidden.BANNED: Phrase(
        "This player is banned from this server. Ask its operator, or play as a guest",
        "Este jugador está vetado en este servidor. Habla con su operador, o juega como invitado",
    ),
    Forbidden.ORIGIN_NOT_ALLOWED: Phrase(
        "The server does not take games from this address. Tell its operator",
        "El servidor no admite partidas desde esta dirección. Avisa a su operador",
    ),
    Forbidden.NO_OPERATOR: Phrase(
        "This server has no operator's token. Whoever runs it must set one first",
        "Este servidor no tiene token de operador. Quien lo administra debe ponerle uno antes",
    ),
    NotFound.NO_SUCH_TABLE: Phrase(
        "There is no such table, or it is private. Check the link, or ask for an invitation",
        "Esa mesa no existe, o es privada. Revisa el enlace, o pide una invitación",
    ),
    NotFound.NO_SUCH_PLAYER: _NO_PLAYER,
    NotFound.NO_SUCH_CLUB: Phrase(
        "There is no such club, or it is private. Check the link, or ask for an invitation",
        "Ese club no existe, o es privado. Revisa el enlace, o pide una invitación",
    ),
    NotFound.NO_SUCH_TOURNAMENT: Phrase(
        "There is no such tournament, or its club is private. Check the link, or ask to join",
        "Ese torneo no existe, o su club es privado. Revisa el enlace, o pide una invitación",
    ),
    NotFound.NO_SUCH_TOKEN: Phrase(
        "That device is signed out already", "La sesión de ese dispositivo ya está cerrada"
    ),
    NotFound.NO_SUCH_SEEK: Phrase(
        "The search for a rival has ended. Start another",
        "La búsqueda de rival ha terminado. Empieza otra",
    ),
    NotFound.NO_SUCH_EVENT: Phrase(
        "The game has no such move. Open it from the start",
        "La partida no tiene esa jugada. Ábrela desde el principio",
    ),
    NotOffered.NO_DATABASE: Phrase(
        "This server keeps no players, clubs or ratings. Play as a guest",
        "Este servidor no guarda jugadores, clubes ni clasificaciones. Juega como invitado",
    ),
    Conflict.WRONG_COMMITMENT: Phrase(
        "This is not the table that you were shown. Open its link again",
        "Esta no es la mesa que se te mostró. Vuelve a abrir su enlace",
    ),
    Conflict.TABLE_MOVED: _MOVED_ON,
    Conflict.TOO_MANY_TOKENS: Phrase(
        "A player may have {limit} devices. Sign one out first",
        "Un jugador puede tener {limit} dispositivos. Cierra antes la sesión de alguno",
    ),
    Conflict.TOO_MANY_ISSUED: Phrase(
        "The operator's access cannot add more devices. Sign in with your recovery code",
        "El acceso que dio el operador no admite más dispositivos. Entra con tu código de"
        " recuperación",
    ),
    Conflict.TOKEN_REVOKED: Phrase(
        "That device has been signed out. Add it again",
        "Se ha cerrado la sesión de ese dispositivo. Vuelve a añadirlo",
    ),
    Limited.RATE_LIMITED: Phrase(
        "That is too much in one minute for this server. Wait {seconds} s and try again",
        "Es demasiado en un minuto para este servidor. Espera {seconds} s y vuelve a intentarlo",
    ),
    Limited.TOO_MANY_BOT_TABLES: Phrase(
        "You may have {limit} tables of bots alone in play. Wait for one to end",
        "Puedes tener en juego {limit} mesas solo de bots. Espera a que termine alguna",
    ),
    Limited.TOO_MANY_SEEKS: Phrase(
        "Too many searches for a rival come from your network. Stop one, or try again soon",
        "Hay demasiadas búsquedas de rival desde tu red. Detén alguna, o prueba en un momento",
    ),
    Limited.TOO_MANY_STREAMS: Phrase(
        "Too many tables are being followed from your network. Close some",
        "Hay demasiadas mesas abiertas desde tu red. Cierra alguna",
    ),
    Unavailable.STORE_UNAVAILABLE: Phrase(
        "The server's store is not answering. Try again in a moment",
        "El almacén del servidor no responde. Vuelve a intentarlo en un momento",
    ),
    Unavailable.TABLE_BUSY: Phrase(
        "This table is very busy. Try again", "Esta mesa está muy ocupada. Vuelve a intentarlo"
    ),
    Full.STORE_UNAVAILABLE: Phrase(
        "The server's store is full. Try again when its operator has made room",
        "El almacén del servidor está lleno. Vuelve a intentarlo cuando su operador haga sitio",
    ),
    Illegal.NOT_YOUR_TURN: Phrase(
        "It is not your turn. Wait for the others", "No es tu turno. Espera a los demás"
    ),
    DedoRefused.NO_SUCH_POSITION: Phrase(
        "That card is no longer there. Choose another", "Esa carta ya no está ahí. Elige otra"
    ),
    Refused.SEAT_TAKEN: _SEAT_GONE,
    Refused.SEAT_KEPT: _SEAT_GONE,
    Refused.TABLE_FULL: Phrase(
        "No seat is free. Watch the game, or find another table",
        "No queda ningún asiento libre. Mira la partida, o busca otra mesa",
    ),
    Refused.HAS_A_SEAT: Phrase("You have another seat here", "Ya tienes otro asiento aquí"),
    Refused.SEAT_NOT_TAKEN: Phrase("That seat is free already", "Ese asiento ya está libre"),
    Refused.PLAYERS_ONLY: Phrase(
        "A rated table seats no guest and no bot. Become a player to sit here",
        "En una mesa puntuable no se sientan invitados ni bots. Hazte jugador para sentarte",
    ),
    Refused.TURN_PASSED: _MOVED_ON,
    Refused.TOO_MANY_NEW_KEYS: Phrase(
        "This seat has changed devices too often. Play on the last one that you used",
        "Este asiento ha cambiado demasiadas veces de dispositivo. Juega en el último que usaste",
    ),
    DisputeRefused.NO_SUCH_DISPUTE: Phrase(
        "This table has no such dispute. Open the list again",
        "Esta mesa no tiene esa reclamación. Vuelve a abrir la lista",
    ),
    NoAdvice.HINT_UNAVAILABLE: Phrase(
        "The hint is taking too long. Try again", "La pista tarda demasiado. Vuelve a intentarlo"
    ),
    NoAdvice.NO_REVIEW: Phrase(
        "This game has not been reviewed yet. Ask for its review",
        "Esta partida aún no se ha analizado. Pide su análisis",
    ),
    NotInTournament.NO_SUCH_ENTRY: _GONE_FROM_TOURNAMENT,
    NotInTournament.NO_SUCH_MATCH: _GONE_FROM_TOURNAMENT,
    BadForTournament.ENTRANT_NOT_A_MEMBER: Phrase(
        "One of these players is not a member of the club. Choose another",
        "Uno de estos jugadores no es socio del club. Elige a otro",
    ),
}

# Their `detail` speaks to a person, as does every rule of a game.
PLAIN_ALREADY: set[Rule] = {
    *(rule for game in GAMES.values() for rule in game.refusals),
    *Illegal,
    *Gone,
    *ClubRefused,
    *DisputeRefused,
    *NotEntrant,
    *BadForTournament,
    *TournamentRefused,
    NoAdvice.HINTS_NOT_ALLOWED,
    Invalid.CANNOT_BLOCK_YOURSELF,
    Forbidden.NOT_THE_HOST,
    Forbidden.NOT_A_MEMBER,
    Forbidden.NOT_AN_ORGANISER,
    Forbidden.MEMBERS_ONLY,
    Forbidden.INVITEE_NOT_A_MEMBER,
    Forbidden.NOT_AN_ARBITER,
    Forbidden.PLAYS_HERE,
    Forbidden.HAS_LOOKED,
    Forbidden.WRONG_INVITATION,
    Forbidden.BLOCKED,
    Forbidden.REMOVED,
    Forbidden.SEATS_ONLY,
    Forbidden.STILL_HIDDEN,
    Conflict.ROUND_NOT_OVER,
    Conflict.TOO_MANY_JOINS,
    Conflict.TOO_MANY_BLOCKS,
    Conflict.TOO_MANY_CLUBS,
    Conflict.CHAT_FULL,
    Conflict.NOT_ENDED,
    Conflict.HAS_RECOVERY_CODE,
    Limited.TOO_MANY_INVITATIONS,
    Limited.CHATTING_TOO_FAST,
    Unavailable.DATABASE_UNAVAILABLE,
    Unavailable.SERVER_BUSY,
    Unavailable.TABLE_UNREADABLE,
    Unavailable.HISTORY_UNREADABLE,
    Refused.TABLE_ABANDONED,
    Refused.NOT_STARTED,
    Refused.ALREADY_STARTED,
    Refused.NOT_AWAY,
    Refused.RESIGNATION_NEEDS_TWO_SIDES,
    Refused.PAUSE_USED,
    Refused.BAD_PAUSE,
    Refused.NO_SUCH_ROUND,
    Refused.NO_SUCH_PAUSE,
} - REWORDED.keys()

# Nothing that a person does on a screen leads to these, unless they name a field of a form.
FOR_PROGRAMS: set[Rule] = {
    *Malformed,
    Transport.METHOD_NOT_ALLOWED,
    Transport.UPGRADE_REQUIRED,
    Transport.NO_HELLO,
    Invalid.KEY_TOO_SHORT,
    Invalid.KEY_REUSED,
    NotOffered.CANNOT_UPGRADE,
    Unavailable.MISSING_RIGHTS,
    Unavailable.NOT_READY,
    Full.NOT_READY,
    Refused.NO_SUCH_SEAT,
    Refused.NO_SUCH_SIDE,
    Refused.WRONG_ACTOR,
} - REWORDED.keys()


def message_for(refusal: Refusal, translator: Translator) -> str | None:
    rule, facts = refusal.rule, refusal.facts
    if rule in PLAIN_ALREADY:
        return refusal.detail(translator)
    is_bad_value = rule is Malformed.BAD_VALUE
    if phrase := PICKED.get(str(facts["field"])) if is_bad_value else REWORDED.get(rule):
        return translator.say(phrase, facts)
    return form_error(refusal, LABELS, translator)
