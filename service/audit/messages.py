"""What an audit says."""

from domain.language import Phrase, Rule

PURPOSE_WORDS = {
    "receipt": Phrase("receipt", "recibo"),
    "notice": Phrase("notice", "aviso"),
    "disputes": Phrase("disputes receipt", "recibo de reclamaciones"),
}


class Passed(Rule):
    SECRET_MATCHES = (
        "The secret is the one that the table committed to before anyone joined",
        "El secreto es aquel al que se comprometió la mesa antes de que nadie se sentara",
    )
    PAUSED_OFF_TURN = (
        "{seat:Seat} stopped the clock in round {round}, on another seat's turn",
        "{seat:Seat} paró el reloj en la mano {round}, en el turno de otro",
    )
    PAUSED_ON_TURN = (
        "{seat:Seat} stopped the clock in round {round}, on their own turn, with {left} s left",
        "{seat:Seat} paró el reloj en la mano {round}, en su turno, cuando le quedaban {left} s",
    )
    STALLED = (
        "By that pause {seat:seat} has taken {beyond} s more than the clock allows",
        "Con esa pausa {seat:seat} se ha tomado {beyond} s más de los que da el reloj",
    )
    DEALS_FOLLOW = (
        "Every deal and every other draw of chance follows from the secret and the seats' entropy",
        "Cada reparto y todo otro azar se deduce del secreto y de la entropía de los asientos",
    )
    CHAIN_HOLDS = (
        "Each of the {count} events is hashed onto the one before",
        "Cada uno de los {count} eventos está encadenado al anterior",
    )
    SEALED_BY_GIVEN_KEY = (
        "The record is sealed with key {key}, which you gave",
        "El acta está sellada con la clave {key}, que tú indicaste",
    )
    SEALED_BY_OWN_KEY = (
        "The record is sealed with key {key}, which is only the record's own word for whose it is",
        "El acta está sellada con la clave {key}, de cuyo dueño solo da fe la propia acta",
    )
    RULES_KEPT = (
        "Every action was legal, and every outcome and point is what the rules give",
        "Cada acción fue legal, y cada resultado y cada punto es el que dan las reglas",
    )
    RECEIPTS_MATCH = (
        "{whose:phrase} match this history, and cover {covered} of the {sent} commands from"
        " {seats:seats}{lacking:phrase}",
        "{whose:phrase} coinciden con este historial, y cubren {covered} de las {sent} órdenes que"
        " constan por {seats:seats}{lacking:phrase}",
    )
    COMMANDS_SIGNED = (
        "Each of the {count} commands from a seat with a key is signed, for its place in the game",
        "Cada una de las {count} órdenes de un asiento con clave está firmada para su lugar en la"
        " partida",
    )
    REFUSALS_FOUNDED = (
        "The rules bear out every refusal ({count} in all)",
        "Las reglas justifican todos los rechazos ({count} en total)",
    )
    REFUSED_AS_LATE = (
        "The rules bear out every refusal ({count} in all). By the server's time, the clock had"
        " already moved: {which:phrase}",
        "Las reglas justifican todos los rechazos ({count} en total). Según la hora del servidor,"
        " el reloj ya había jugado: {which:phrase}",
    )
    CASE_HOLDS = (
        "The case file is as key {key} signed it, and each pause and remedy has its dispute",
        "El expediente está como lo firmó la clave {key}, y cada pausa y remedio tiene su causa",
    )
    DISPUTES_MATCH = (
        "Every dispute, finding, ruling and look that the server gave a receipt for is unchanged",
        "No ha cambiado ninguna reclamación, informe, resolución ni consulta de las que el"
        " servidor dio recibo",
    )


class Skipped(Rule):
    NO_CASE_FILE = (
        "Disputes, rulings and looks can be checked only in a case file",
        "Las reclamaciones, resoluciones y consultas solo se pueden comprobar en un expediente",
    )
    REFUSED_IN_TIME = (
        "Commands from {seats:seats} came within their turn, and were refused only because others"
        " had acted meanwhile ({count} in all, from event {seq}). That was not being late",
        "Hubo órdenes enviadas por {seats:seats} que llegaron en su turno, y se rechazaron solo"
        " porque otros actuaron antes ({count} en total, desde el evento {seq}). No llegaron tarde",
    )
    NO_SECRET = (
        "This cannot be checked without the secret",
        "Esto no se puede comprobar sin el secreto",
    )
    NOT_REACHED = (
        "This holds before event {seq}, where another check failed",
        "Esto se cumple antes del evento {seq}, donde falló otra comprobación",
    )
    NOT_SEALED_YET = "A table is sealed when it ends", "Una mesa se sella al terminar"
    NO_RECEIPTS = "No receipts were handed in", "No se entregó ningún recibo"
    NO_SIGNATURES = (
        "Seats signed their commands, and only the case file holds those signatures",
        "Hay asientos que firmaron sus órdenes, y solo el expediente contiene esas firmas",
    )
    KEY_NOT_VOUCHED_FOR = (
        "Only the server vouches for this, and so for the commands that followed: {which:phrase}."
        " If that was you, hand in its receipt",
        "Solo el servidor da fe de esto, y así de las órdenes que siguieron: {which:phrase}."
        " Si fuiste tú, entrega su recibo",
    )
    GIVEN_TO_BOT = (
        "Only the server vouches for the ban or erasure that gave a seat to a bot: {which:phrase}",
        "Solo el servidor da fe del veto o borrado que dio un asiento a un bot: {which:phrase}",
    )
    FINDING_REWORDED = (
        "The finding on dispute {id} has the record's moves and points, but in the words of another"
        " release, which cannot be checked here. Read the round in the record",
        "El informe de la reclamación {id} tiene las jugadas y los puntos del acta, pero con las"
        " palabras de otra versión, que aquí no se pueden comprobar. Lee la mano en el acta",
    )
    CASE_KEY_UNKNOWN = (
        "The case file is signed by key {key}, which is not the record's. Give the server's keys",
        "El expediente está firmado con la clave {key}, que no es del acta. Da las del servidor",
    )


class Failed(Rule):
    WITHHELD = (
        "This check failed. The particulars could give cards away, and wait for the game's end",
        "Esta comprobación falló. Los detalles podrían descubrir cartas, y esperan al final",
    )
    SECRET_MISSING = (
        "The record does not end with an event that reveals the secret",
        "El acta no termina con un evento que revele el secreto",
    )
    SECRET_DIFFERS = (
        "The secret's SHA-256 is not the commitment in event {seq}",
        "El SHA-256 del secreto no es el compromiso del evento {seq}",
    )
    OUT_OF_SEQUENCE = (
        "Event {seq} is missing or out of place",
        "El evento {seq} falta o está fuera de su sitio",
    )
    MALFORMED_EVENT = "Event {seq} is malformed", "El evento {seq} está mal formado"
    HASH_DIFFERS = (
        "Event {seq} is not what its hash was made from",
        "El evento {seq} no es aquello con lo que se calculó su hash",
    )
    CHANCE_DIFFERS = (
        "This does not follow from the secret and the seats' entropy: {how:phrase}",
        "Esto no se deduce del secreto y de la entropía de los asientos: {how:phrase}",
    )
    BAD_CHARTER = (
        "Event {seq} does not open a table that this release knows how to play",
        "El evento {seq} no abre una mesa que esta versión sepa jugar",
    )
    NOT_A_COMMAND = (
        "Event {seq} is nobody's action, and follows from no rule",
        "El evento {seq} no es la acción de nadie, ni se deduce de ninguna regla",
    )
    TIME_RUNS_BACKWARDS = (
        "Event {seq} is dated before the event that it follows",
        "El evento {seq} tiene una fecha anterior a la del evento que lo precede",
    )
    ILLEGAL_ACTION = (
        "This breaks a rule ({code}): {why:refusal}",
        "Esto infringe una regla ({code}): {why:refusal}",
    )
    OUTCOME_DIFFERS = (
        "This is not what the rules give: {how:phrase}",
        "Esto no es lo que dan las reglas: {how:phrase}",
    )
    MALFORMED_SEAL = (
        "The record's seal or keys are malformed, or it has fields that no seal covers",
        "El sello o las claves del acta están mal formados, o hay campos que ningún sello cubre",
    )
    SEAL_BROKEN = (
        "The seal is not a signature over this history",
        "El sello no es una firma de este historial",
    )
    SEALED_BY_ANOTHER_KEY = (
        "The record is not sealed with the key that you gave",
        "El acta no está sellada con la clave que indicaste",
    )
    RECEIPT_OF_ANOTHER_TABLE = (
        "The {what:phrase} for event {seq} is for another table, or another commitment",
        "El {what:phrase} del evento {seq} es de otra mesa, o de otro compromiso",
    )
    RECEIPT_KEY_UNKNOWN = (
        "The {what:phrase} for event {seq} is signed by a key that is neither the record's nor"
        " yours",
        "El {what:phrase} del evento {seq} está firmado con una clave que no es del acta ni tuya",
    )
    RECEIPT_NOT_SIGNED = (
        "The {what:phrase} for event {seq} does not match its own signature, so it proves nothing",
        "El {what:phrase} del evento {seq} no coincide con su firma, así que no prueba nada",
    )
    RECEIPT_PAST_THE_END = (
        "The server signed for “{sent:phrase}” from {seat:seat} at event {signed}, which the record"
        " does not reach",
        "El servidor firmó «{sent:phrase}» de {seat:seat} en el evento {signed}, al que el acta no"
        " llega",
    )
    RECEIPT_CONTRADICTED = (
        "The server signed for “{sent:phrase}” from {seat:seat}, and recorded something else",
        "El servidor firmó «{sent:phrase}» de {seat:seat}, y anotó otra cosa",
    )
    RECEIPT_OF_ANOTHER_HISTORY = (
        "The server signed for a different history, at event {seq} or before it",
        "El servidor firmó un historial distinto, en el evento {seq} o antes",
    )
    COMMAND_NOT_SIGNED = (
        "These commands lack their seat's signature for that place in the game: {which:phrase}",
        "A estas órdenes les falta la firma de su asiento para ese lugar de la partida:"
        " {which:phrase}",
    )
    NOTICE_OF_ANOTHER_HISTORY = (
        "The server refused a command in a different history, at event {seq} or before it",
        "El servidor rechazó una orden en un historial distinto, en el evento {seq} o antes",
    )
    NOTICE_PREDATES = (
        "The server had “{sent:phrase}” from {seat:seat} before the event that it was refused for",
        "El servidor tenía «{sent:phrase}» de {seat:seat} antes del evento por el que lo rechazó",
    )
    NOTICE_UNFOUNDED = (
        "The server refused “{sent:phrase}” from {seat:seat} as {code:quoted}, which the rules do"
        " not bear out",
        "El servidor rechazó «{sent:phrase}» de {seat:seat} por {code:quoted}, y las reglas no lo"
        " justifican",
    )
    MALFORMED_CASE = (
        "The case file lacks a field or its key, contradicts itself, or is of another table or"
        " version",
        "Al expediente le falta un campo o su clave, se contradice, o es de otra mesa o versión",
    )
    CASE_ALTERED = (
        "The case file is not as it was signed",
        "El expediente no está como se firmó",
    )
    CASE_BY_ANOTHER_KEY = (
        "The case file is not signed with the key that you gave",
        "El expediente no está firmado con la clave que indicaste",
    )
    NO_SUCH_RULING = (
        "No dispute or ruling in the case file calls for this",
        "Ninguna reclamación ni resolución del expediente pide esto",
    )
    FINDING_MISTOLD = (
        "The finding on dispute {id} does not tell its round as the record has it",
        "El informe de la reclamación {id} no cuenta su mano como consta en el acta",
    )
    DISPUTE_DROPPED = (
        "The server gave a receipt for dispute {id}, by {seat:seat}, which the case file lacks."
        " Either it was dropped, or the file is older than the receipt",
        "El servidor dio recibo de la reclamación {id}, de {seat:seat}, que falta en el expediente."
        " O se ha suprimido, o el expediente es anterior al recibo",
    )
    COMPLAINT_ALTERED = (
        "Dispute {id}, by {seat:seat}, is not the one that the server gave a receipt for",
        "La reclamación {id}, de {seat:seat}, no es aquella de la que el servidor dio recibo",
    )
    FINDING_ALTERED = (
        "The finding on dispute {id} is missing, or is not the one that the server gave a receipt"
        " for",
        "El informe de la reclamación {id} falta, o no es aquel del que el servidor dio recibo",
    )
    RULING_ALTERED = (
        "The ruling on dispute {id} is missing, or is not the one that the server gave a receipt"
        " for, which was: {ruled:phrase}",
        "La resolución de la reclamación {id} falta, o no es aquella de la que el servidor dio"
        " recibo, que era: {ruled:phrase}",
    )
    CLOSING_ALTERED = (
        "The server gave a receipt for an arbiter's closing of the table, and the case file drops"
        " or alters it",
        "El servidor dio recibo del cierre de la mesa por un árbitro, y el expediente lo omite o lo"
        " altera",
    )
    LOOKS_ALTERED = (
        "The server gave a receipt for the looks at the cards ({count} in all), and the"
        " case file drops or alters one",
        "El servidor dio recibo de las consultas a las cartas ({count} en total), y el"
        " expediente suprime o altera alguna",
    )
