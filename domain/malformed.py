"""Refusals of input that is wrong in itself, whatever the state of the table."""

from collections.abc import Collection
from typing import TypeVar

from pydantic import TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from domain.language import Phrase, Refusal, Rule

T = TypeVar("T")


class Malformed(Rule):
    NOT_TEXT = (
        "This is not text, or is UTF-16 with no byte-order mark: save it as UTF-8",
        "Esto no es texto, o es UTF-16 sin marca de orden de bytes: guárdalo como UTF-8",
    )
    NOT_JSON = (
        "This is not JSON: see line {line}, column {column} ({problem})",
        "Esto no es JSON: mira la línea {line}, columna {column} ({problem})",
    )
    TOO_DEEP = (
        "The JSON is nested more than {limit} levels deep",
        "El JSON tiene más de {limit} niveles de anidación",
    )
    REPEATED_KEY = "The key {key:quoted} is given twice", "La clave {key:quoted} aparece dos veces"
    NOT_A_JSON_NUMBER = (
        "A number is too long or is not JSON: {value:quoted}",
        "Un número es demasiado largo o no es JSON: {value:quoted}",
    )
    HALF_A_CHARACTER = (
        "A string holds half of a surrogate pair, which is no character",
        "Una cadena contiene medio par subrogado, que no es un carácter",
    )
    MISSING_FIELD = "{field:quoted} is missing", "Falta {field:quoted}"
    UNKNOWN_FIELD = (
        "{field:quoted} is not a known field",
        "{field:quoted} no es un campo conocido",
    )
    UNKNOWN_OPTION = (
        "{option:quoted} is not an option of {game}; its options are {known:list}",
        "{option:quoted} no es una opción de {game}; sus opciones son {known:list}",
    )
    NOT_A_CARD = (
        "{value:quoted} is not a card: write 1 to 12 and then o, c, e or b, as in 7o",
        "{value:quoted} no es una carta: escribe del 1 al 12 y luego o, c, e o b, como en 7o",
    )
    NOT_A_CHOICE = (
        "{field} cannot be {value:quoted}; the choices are {choices}",
        "{field} no puede ser {value:quoted}; los valores posibles son {choices}",
    )
    BAD_VALUE = (
        "{field} cannot be {value:quoted}: it must be {wanted:phrase}",
        "{field} no puede ser {value:quoted}: debe ser {wanted:phrase}",
    )
    SEAT_COUNT = (
        "{game} cannot be played with {seats} seats; it takes {counts:list}",
        "{game} no se puede jugar con {seats} asientos; admite {counts:list}",
    )
    OVER_LIMIT = (
        "{what} is over this server's limit of {limit}",
        "{what} supera el límite de este servidor, que es {limit}",
    )
    CONFLICTING_OPTIONS = (
        "These options do not go together: {why:phrase}",
        "Estas opciones no son compatibles: {why:phrase}",
    )
    NOT_A_MOVE = (
        "{text:quoted} is not a move; the forms are: {forms:list}",
        "{text:quoted} no es una jugada; las formas son: {forms:list}",
    )
    AMBIGUOUS = (
        "{text:quoted} could mean {meanings:phrase}: write one of them",
        "{text:quoted} puede significar {meanings:phrase}: escribe una de ellas",
    )


OBJECT = Phrase("a JSON object", "un objeto JSON")
_LIST = Phrase("a list", "una lista")
WHOLE = Phrase("a whole number", "un número entero")
_NUMBER = Phrase("a number", "un número")
_FLAG = Phrase("true or false", "true o false")
_TIME = Phrase(
    "a time such as 2026-01-31T18:00:00Z, or a date",
    "una hora como 2026-01-31T18:00:00Z, o una fecha",
)
_WANTED = {
    "model_type": OBJECT,
    "model_attributes_type": OBJECT,
    "dict_type": OBJECT,
    "tuple_type": _LIST,
    "list_type": _LIST,
    "int_type": WHOLE,
    "int_parsing": WHOLE,
    "int_parsing_size": WHOLE,
    "float_type": _NUMBER,
    "float_parsing": _NUMBER,
    "finite_number": _NUMBER,
    "bool_type": _FLAG,
    "bool_parsing": _FLAG,
    "time": _TIME,
    "string_type": Phrase("text", "texto"),
    "greater_than": Phrase("more than {gt}", "mayor que {gt}"),
    "greater_than_equal": Phrase("at least {ge}", "como mínimo {ge}"),
    "less_than_equal": Phrase("at most {le}", "como máximo {le}"),
    "string_too_short": Phrase(
        "at least {min_length} characters long", "de al menos {min_length} caracteres"
    ),
    "string_too_long": Phrase(
        "at most {max_length} characters long", "de {max_length} caracteres como máximo"
    ),
    "too_short": Phrase("at least {min_length} items long", "de al menos {min_length} elementos"),
    "too_long": Phrase("at most {max_length} items long", "de {max_length} elementos como máximo"),
    "printable": Phrase("free of control characters", "texto sin caracteres de control"),
    "visible": Phrase("text with a visible character", "texto con algún carácter visible"),
    "wanted": Phrase("{en}", "{es}"),
}
_AS_DOCUMENTED = Phrase("as the API's description says", "como indica la descripción de la API")


def read(shape: TypeAdapter[T], value: object, name: str = "the input") -> T | Refusal:
    """`value` as the typed `shape`, or a refusal that names the first thing wrong with it."""
    try:
        return shape.validate_python(value)
    except ValidationError as invalid:
        # A misspelt key is both unknown and missing; the spelling is what its writer must see.
        first = min(invalid.errors(), key=lambda error: error["type"] != "extra_forbidden")
        return _explain(first, name)


def not_a_choice(field: str, value: object, choices: Collection[object]) -> Refusal:
    return Malformed.NOT_A_CHOICE(field=field, value=value, choices=", ".join(map(str, choices)))


def ambiguous(text: str, meanings: Collection[str]) -> Refusal:
    quoted = [repr(meaning) for meaning in meanings]
    either = Phrase(" or ".join(quoted), " o ".join(quoted))
    return Malformed.AMBIGUOUS(text=text, meanings=either)


def _explain(error: ErrorDetails, name: str) -> Refusal:
    path = [part for part in error["loc"] if isinstance(part, str) and part != "[key]"]
    field, value, context = path[-1] if path else name, error["input"], error.get("ctx", {})
    match error["type"]:
        case "missing":
            return Malformed.MISSING_FIELD(field=field)
        case "extra_forbidden":
            return Malformed.UNKNOWN_FIELD(field=field)
        case "card":
            return Malformed.NOT_A_CARD(value=value)
        case "ambiguous":
            return ambiguous(context["text"], context["meanings"])
        case "literal_error":
            choices = context["expected"].replace(" or ", ", ").replace("'", "")
            return Malformed.NOT_A_CHOICE(field=path[0], value=value, choices=choices)
        case kind:
            wanted = _WANTED.get(kind, _AS_DOCUMENTED)
            wanted = Phrase(wanted.en.format_map(context), wanted.es.format_map(context))
            return Malformed.BAD_VALUE(field=path[0] if path else name, value=value, wanted=wanted)
