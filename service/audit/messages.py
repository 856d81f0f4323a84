"""What an audit says."""

from domain.language import Rule


class Passed(Rule):
    SECRET_MATCHES = (
        "The secret is the one that the table committed to before anyone joined",
        "El secreto es aquel al que se comprometió la mesa antes de que nadie se sentara",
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
        "The receipts match this history, and cover {covered} of the {sent} commands from"
        " {seats:seats}",
        "Los recibos coinciden con este historial, y cubren {covered} de las {sent} órdenes que"
        " constan por {seats:seats}",
    )


class Skipped(Rule):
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
        "Event {seq} does not follow from the secret and the seats' entropy",
        "El evento {seq} no se deduce del secreto y de la entropía de los asientos",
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
        "Event {seq} breaks a rule ({code}): {why:refusal}",
        "El evento {seq} infringe una regla ({code}): {why:refusal}",
    )
    OUTCOME_DIFFERS = (
        "Event {seq} is not what the rules give",
        "El evento {seq} no es lo que dan las reglas",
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
        "The receipt for event {seq} is for another table, or another commitment",
        "El recibo del evento {seq} es de otra mesa, o de otro compromiso",
    )
    RECEIPT_KEY_UNKNOWN = (
        "The receipt for event {seq} is signed by a key that is neither the record's nor yours",
        "El recibo del evento {seq} está firmado con una clave que no es del acta ni tuya",
    )
    RECEIPT_NOT_SIGNED = (
        "The receipt for event {seq} does not match its own signature, and so proves nothing",
        "El recibo del evento {seq} no coincide con su propia firma, así que no prueba nada",
    )
    RECEIPT_PAST_THE_END = (
        "The server signed for a command at event {signed}, which the record does not reach",
        "El servidor firmó una orden en el evento {signed}, al que el acta no llega",
    )
    RECEIPT_CONTRADICTED = (
        "The server signed for one command, and the record holds something else at event {seq}",
        "El servidor firmó una orden, y el acta contiene otra cosa en el evento {seq}",
    )
    RECEIPT_OF_ANOTHER_HISTORY = (
        "The server signed for a different history, at event {seq} or before it",
        "El servidor firmó un historial distinto, en el evento {seq} o antes",
    )
