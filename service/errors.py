"""How a request ends when it does not succeed: with a refusal, or with a fault."""

from typing import Self, TypeVar

from redis.exceptions import OutOfMemoryError, RedisClusterException, RedisError

from domain.language import Refusal, Rule
from domain.table.receipts import Notice

T = TypeVar("T")

# Redis is unreachable, full, loading or read-only. Nothing is known to have been written.
REDIS_ERRORS = (RedisError, RedisClusterException)

# What reading or folding bytes that are not as we wrote them can raise.
DECODING_ERRORS = (ArithmeticError, AttributeError, LookupError, TypeError, ValueError)


class RefusedError(Exception):
    """It carries a refusal from where it was decided to the edge that reports it."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal)
        self.refusal = refusal

    def __str__(self) -> str:
        return self.refusal.code


class CommandRefusedError(RefusedError):
    """The table itself refused a command, at time `at`."""

    def __init__(self, refusal: Refusal, at: int) -> None:
        super().__init__(refusal)
        self.at = at
        # Only the refusal of a seat's own command gets a notice.
        self.notice: Notice | None = None


class TableDeletedError(RefusedError):
    def __init__(self, table_id: str, was_private: bool) -> None:
        super().__init__(Gone.TABLE_DELETED())
        self.table_id, self.was_private = table_id, was_private
        self.args = table_id, was_private  # Long work's child sends it back pickled.


class CorruptTableError(Exception):
    def __init__(self, table_id: str, problem: str) -> None:
        super().__init__(table_id, problem)
        self.table_id = table_id
        self.problem = problem

    @classmethod
    def at(cls, table_id: str, entry: str, error: Exception) -> Self:
        # Keep only the first line: a validation error goes on to quote secrets and hidden cards.
        return cls(table_id, f"{entry} is wrong: " + str(error).partition("\n")[0])

    def __str__(self) -> str:
        return f"Table {self.table_id} cannot be read: {self.problem}"


class CorruptStreamError(Exception):
    """A club's or a tournament's history is damaged. `kind` says which."""

    def __init__(self, kind: str, id: str, problem: str) -> None:
        super().__init__(kind, id, problem)
        self.kind, self.id, self.problem = kind, id, problem

    def __str__(self) -> str:
        return f"{self.kind.capitalize()} {self.id} cannot be read: {self.problem}"


class DatabaseError(Exception):
    """The database is unreachable, locked or full. Its last write may or may not have landed."""


OUTAGES = (*REDIS_ERRORS, DatabaseError)


def or_raise(outcome: T | Refusal) -> T:
    if isinstance(outcome, Refusal):
        raise RefusedError(outcome)
    return outcome


def is_full(error: Exception) -> bool:
    return isinstance(error, OutOfMemoryError)


def redis_trouble(error: Exception) -> str:
    return "Redis is full" if is_full(error) else "Redis is not answering"


class Transport(Rule):
    BAD_REQUEST = "The request could not be read", "No se pudo leer la petición"
    NO_SUCH_ROUTE = (
        "Nothing is served at this path; see /docs",
        "No hay nada en esta ruta; mira /docs",
    )
    METHOD_NOT_ALLOWED = "This path does not take this method", "Esta ruta no admite este método"
    BODY_TOO_LARGE = (
        "The body may be at most {limit} bytes",
        "El cuerpo puede tener como máximo {limit} bytes",
    )
    UPGRADE_REQUIRED = (
        "This is a WebSocket. Open it with a WebSocket client, and have any proxy pass Upgrade on",
        "Esto es un WebSocket. Ábrelo con un cliente de WebSocket, y que todo proxy pase Upgrade",
    )
    NO_HELLO = (
        "The first message must be a hello, within {seconds} s",
        "El primer mensaje debe ser un hello, antes de {seconds} s",
    )
    INTERNAL_ERROR = (
        "The server failed. Its log has the cause under this request's X-Request-Id",
        "El servidor falló. Su registro tiene la causa bajo el X-Request-Id de esta petición",
    )


class Invalid(Rule):
    KEY_TOO_SHORT = (
        "Without a token, an Idempotency-Key needs {least} characters or more",
        "Sin token, una Idempotency-Key necesita {least} caracteres o más",
    )
    KEY_REUSED = (
        "This Idempotency-Key was already used for a different request",
        "Esta Idempotency-Key ya se usó para otra petición",
    )
    FALSE_EVIDENCE = (
        "Item {number} of {field} was not signed by this server for this table",
        "El elemento {number} de {field} no lo firmó este servidor para esta mesa",
    )
    CANNOT_BLOCK_YOURSELF = ("You cannot block yourself", "No puedes bloquearte a ti mismo")


class Unauthenticated(Rule):
    TOKEN_REQUIRED = (
        "This needs a seat's token, sent as Authorization: Bearer TOKEN",
        "Hace falta el token de un asiento, enviado como Authorization: Bearer TOKEN",
    )
    WRONG_TOKEN = (
        "This token does not hold a seat at this table",
        "Este token no corresponde a ningún asiento de esta mesa",
    )
    NOT_A_PLAYER = (
        "This needs a player's token, not revoked, sent as Authorization: Bearer TOKEN",
        "Hace falta un token de jugador no revocado, enviado como Authorization: Bearer TOKEN",
    )
    WRONG_TICKET = (
        "This ticket has expired, or is not for this table. Ask for another",
        "Este pase ha caducado, o no es de esta mesa. Pide otro",
    )
    SIGNATURE_REQUIRED = (
        "This seat has a key, so its commands need a header Tapete-Signature: SEQ:SIGNATURE",
        "Este asiento tiene clave: sus órdenes necesitan la cabecera Tapete-Signature: SEQ:FIRMA",
    )
    BAD_SIGNATURE = (
        "The signature is not that of this seat's key, over this command at this event",
        "La firma no es la de la clave de este asiento, sobre esta orden y en este evento",
    )
    WRONG_RECOVERY_CODE = (
        "This recovery code is wrong, or has been used or replaced",
        "Este código de recuperación no es correcto, o ya se ha usado o cambiado",
    )
    NOT_THE_OPERATOR = (
        "This needs the admin token, sent as Authorization: Bearer TOKEN",
        "Hace falta el token de administración, enviado como Authorization: Bearer TOKEN",
    )


class Forbidden(Rule):
    NOT_YOUR_SEAT = "Your token is not for seat {seat}", "Tu token no es del asiento {seat}"
    NOT_THE_HOST = "Only the table's host may do this", "Solo el anfitrión de la mesa puede hacerlo"
    NOT_A_MEMBER = (
        "Only the club's members may do this. Ask an organiser for its invitation",
        "Solo los socios del club pueden hacerlo. Pide la invitación a un organizador",
    )
    NOT_AN_ORGANISER = (
        "Only the club's organisers may do this",
        "Solo los organizadores del club pueden hacerlo",
    )
    MEMBERS_ONLY = (
        "Only members of the club may open or sit at its tables. Ask for its invitation",
        "Solo los socios del club pueden abrir sus mesas o sentarse. Pide la invitación",
    )
    INVITEE_NOT_A_MEMBER = (
        "A seat at a club's table can be kept only for one of its members",
        "En una mesa de club solo se puede guardar asiento a uno de sus socios",
    )
    NOT_AN_ARBITER = (
        "Only the club's organisers and arbiters may do this",
        "Solo pueden hacerlo los organizadores y árbitros del club",
    )
    PLAYS_HERE = (
        "You play at this table or in its tournament, so another arbiter must do this",
        "Juegas en esta mesa o en su torneo, así que debe hacerlo otro árbitro",
    )
    HAS_LOOKED = (
        "An arbiter who has looked at a table's cards may not play there",
        "Un árbitro que ha mirado las cartas de una mesa no puede jugar en ella",
    )
    WRONG_INVITATION = (
        "This invitation is wrong, or has been replaced. Ask an organiser for the new one",
        "Esta invitación no es correcta, o se ha cambiado. Pide la nueva a un organizador",
    )
    BANNED = "This player is banned from this server", "Este jugador está vetado en este servidor"
    BLOCKED = (
        "This player takes no invitations from you",
        "Este jugador no acepta tus invitaciones",
    )
    REMOVED = (
        "The host has removed you from this table",
        "El anfitrión te ha quitado de esta mesa",
    )
    SEATS_ONLY = (
        "Only those who sit at this table may use its chat",
        "Solo quienes están sentados en esta mesa pueden usar su chat",
    )
    STILL_HIDDEN = (
        "Until the table has ended you may look only from your own seat",
        "Hasta que termine la mesa solo puedes mirar desde tu propio asiento",
    )
    ORIGIN_NOT_ALLOWED = (
        "A page from this origin may not open the socket, since TAPETE_CORS_ORIGINS lacks it",
        "Una página de este origen no puede abrir el socket: no figura en TAPETE_CORS_ORIGINS",
    )
    NO_OPERATOR = (
        "The operator's routes are closed, because TAPETE_ADMIN_TOKEN is not set",
        "Las rutas del operador están cerradas, porque no se ha definido TAPETE_ADMIN_TOKEN",
    )


class NotFound(Rule):
    NO_SUCH_TABLE = "There is no table {id:quoted}", "No existe la mesa {id:quoted}"
    NO_SUCH_PLAYER = "There is no player {id:quoted}", "No existe el jugador {id:quoted}"
    NO_SUCH_CLUB = "There is no club {id:quoted}", "No existe el club {id:quoted}"
    NO_SUCH_TOURNAMENT = "There is no tournament {id:quoted}", "No existe el torneo {id:quoted}"
    NO_SUCH_TOKEN = "You have no token {id:quoted}", "No tienes el token {id:quoted}"
    NO_SUCH_SEEK = "There is no seek {id:quoted}", "No existe la búsqueda {id:quoted}"
    NO_SUCH_EVENT = (
        "There is no event {seq}: this table's run from 1 to {last}",
        "No existe el evento {seq}: los de esta mesa van de 1 a {last}",
    )


class Gone(Rule):
    TABLE_DELETED = "This table has been deleted", "Esta mesa se ha borrado"


class NotOffered(Rule):
    CANNOT_UPGRADE = (
        "This WSGI server cannot open a WebSocket. Use the stream, or serve with `tapete api`",
        "Este servidor WSGI no puede abrir un WebSocket. Usa el flujo, o sirve con `tapete api`",
    )
    NO_DATABASE = (
        "This needs a database, and this server has none: TAPETE_DATABASE_URL is not set",
        "Esto necesita una base de datos, y este servidor no tiene: falta TAPETE_DATABASE_URL",
    )


class Conflict(Rule):
    WRONG_COMMITMENT = (
        "This is not the table's commitment, which is {commitment}",
        "Este no es el compromiso de la mesa, que es {commitment}",
    )
    TABLE_MOVED = "The table has moved on", "La mesa ha avanzado"
    ROUND_NOT_OVER = "Round {round} has not reached its end", "La mano {round} no ha terminado"
    TOO_MANY_JOINS = (
        "Too many people have come and gone at this table. Open another",
        "Demasiada gente ha entrado y salido de esta mesa. Abre otra",
    )
    TOO_MANY_TOKENS = (
        "A player may have {limit} tokens. Revoke one",
        "Un jugador puede tener {limit} tokens. Revoca alguno",
    )
    TOO_MANY_ISSUED = (
        "This player has had {limit} tokens from the operator, or made from those: no more",
        "Este jugador ya ha tenido {limit} tokens del operador, o creados con ellos, y no hay más",
    )
    TOKEN_REVOKED = (
        "The token that this Idempotency-Key made has been revoked. Use a new key",
        "El token que se creó con esta Idempotency-Key se ha revocado. Usa otra clave",
    )
    TOO_MANY_BLOCKS = (
        "A player may block {limit} others. Unblock one",
        "Un jugador puede bloquear a {limit} más. Desbloquea a alguno",
    )
    TOO_MANY_CLUBS = (
        "A player may belong to {limit} clubs. Leave one",
        "Un jugador puede ser socio de {limit} clubes. Sal de alguno",
    )
    CHAT_FULL = (
        "Your seat has sent the {limit} messages that it may",
        "Tu asiento ya ha enviado los {limit} mensajes que puede",
    )
    NOT_ENDED = "The table has not ended yet", "La mesa todavía no ha terminado"
    HAS_RECOVERY_CODE = (
        "This player already has a recovery code. Using it gives a new one",
        "Este jugador ya tiene un código de recuperación. Al usarlo se recibe otro",
    )


class Limited(Rule):
    RATE_LIMITED = (
        "You have reached this server's limit of {limit} {rate} a minute. Wait {seconds} s",
        "Has alcanzado el límite de este servidor, {limit} por minuto ({rate}). Espera {seconds} s",
    )
    TOO_MANY_BOT_TABLES = (
        "One client may have {limit} tables of bots alone in play. Wait for some to end",
        "Un cliente puede tener en juego {limit} mesas solo de bots. Espera a que termine alguna",
    )
    TOO_MANY_SEEKS = (
        "One client may wait for {limit} games at once. Stop waiting for one",
        "Un cliente puede buscar {limit} partidas a la vez. Deja de buscar alguna",
    )
    TOO_MANY_INVITATIONS = (
        "This player has too many invitations waiting. Try again later",
        "Este jugador tiene demasiadas invitaciones pendientes. Inténtalo más tarde",
    )
    CHATTING_TOO_FAST = (
        "You are writing too fast. Wait {seconds} s",
        "Escribes demasiado rápido. Espera {seconds} s",
    )
    TOO_MANY_STREAMS = (
        "One client may hold {limit} streams, sockets and long polls open. Close some",
        "Un cliente puede tener abiertos {limit} flujos, sockets y esperas. Cierra alguno",
    )


class Unavailable(Rule):
    STORE_UNAVAILABLE = (
        "The store is not answering. Try again, with the same Idempotency-Key",
        "El almacén no responde. Vuelve a intentarlo, con la misma Idempotency-Key",
    )
    DATABASE_UNAVAILABLE = (
        "The database is not available. Games under way go on. Try again",
        "La base de datos no está disponible. Las partidas en curso siguen. Vuelve a intentarlo",
    )
    SERVER_BUSY = (
        "Too many audits and long histories are being worked on. Try again in {seconds} s",
        "Hay demasiadas auditorías e historiales largos en curso. Reinténtalo en {seconds} s",
    )
    TABLE_BUSY = (
        "Too many commands are reaching this table at once. Try again",
        "Llegan demasiadas órdenes a la vez a esta mesa. Vuelve a intentarlo",
    )
    TABLE_UNREADABLE = (
        "This table's history cannot be read, and it has been set aside for the operator",
        "El historial de esta mesa no se puede leer, y se ha apartado para el operador",
    )
    HISTORY_UNREADABLE = (
        "This club's or tournament's history is damaged. Tell the server's operator",
        "El historial de este club o torneo está dañado. Avisa al operador del servidor",
    )
    MISSING_RIGHTS = (
        "Redis's user lacks these rights: {rights}",
        "Al usuario de Redis le faltan estos permisos: {rights}",
    )
    NOT_READY = "No worker is running: {roles:list}", "Faltan procesos de trabajo: {roles:list}"


class Full(Rule):
    """Other words for two codes of `Unavailable`, on which clients already branch."""

    STORE_UNAVAILABLE = (
        "The store is full, and takes no changes until its operator makes room."
        " Try again, with the same Idempotency-Key",
        "El almacén está lleno, y no admite cambios hasta que su operador haga sitio."
        " Vuelve a intentarlo, con la misma Idempotency-Key",
    )
    NOT_READY = "The store is full", "El almacén está lleno"
