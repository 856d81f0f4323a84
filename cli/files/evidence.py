"""Reading records, receipts and keys from files, for `tapete audit` and `tapete replay`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from pathlib import Path

import click

from cli.commands.referee import Unopened
from cli.terminal.common import Unusable
from domain.disputes.receipts import AnyReceipt
from domain.language import Refusal, Rule, Translator
from service.audit.inputs import MOST_NESTING, Evidence, read_evidence, read_keys, read_receipts
from service.errors import RefusedError, or_raise
from service.json_input import decode, numbered_lines, parse_json, read_json
from service.settings import MOST_RECORD_BYTES
from service.signing import PublicKey


class Unread(Rule):
    NEITHER_ID_NOR_FILE = (
        "There is no such file, and this is not a table's id, which is 24 hexadecimal digits",
        "No existe ese archivo, y no es el identificador de una mesa, que son 24 cifras"
        " hexadecimales",
    )
    TOO_LARGE = (
        "It is larger than {most} bytes, which is the most that is read",
        "Ocupa más de {most} bytes, que es lo máximo que se lee",
    )
    EMPTY = "It is empty", "Está vacío"
    BROKEN = (
        "It is cut short or damaged, and nothing more can be read: {why}",
        "Está cortado o dañado, y no se puede leer nada más: {why}",
    )
    INCOMPLETE = (
        "This line ends a download, and shows that records are missing or have been added",
        "Esta línea cierra una descarga, e indica que faltan actas o que se han añadido",
    )
    NOT_GIVEN = "Table {table:quoted}: {why}", "Mesa {table:quoted}: {why}"
    NO_RECEIPTS = "It holds no receipts", "No contiene ningún recibo"
    NO_KEYS = "It holds no keys", "No contiene ninguna clave"
    BAD_LINE = "Line {number}: {why:refusal}", "Línea {number}: {why:refusal}"
    NEITHER_KEY_NOR_FILE = (
        "There is no such file, and this is not a public key, which is 64 hexadecimal digits",
        "No existe ese archivo, y no es una clave pública, que son 64 cifras hexadecimales",
    )


@contextmanager
def reading(source: str, translator: Translator) -> Iterator[None]:
    try:
        yield
    except RefusedError as error:
        raise Unusable(f"{source}: {error.refusal.detail(translator)}") from None


def evidence_in(file: str, translator: Translator) -> Evidence:
    with reading(file, translator):
        return read_evidence(_contents(file, Unread.NEITHER_ID_NOR_FILE))


def receipts_in(file: str, translator: Translator) -> list[AnyReceipt]:
    """Read JSON or JSON Lines. A file with no receipts is refused, or it would seem checked."""
    with reading(file, translator):
        raw = _contents(file)
        whole = read_json(raw, MOST_NESTING)
        _, first_line = next(numbered_lines(BytesIO(raw), MOST_RECORD_BYTES), (0, ""))
        if isinstance(whole, dict) and "record" in whole:
            receipts = list(read_evidence(raw).receipts)
        elif not isinstance(whole, Refusal):
            receipts = read_receipts(whole)
        elif isinstance(parse_json(first_line, MOST_NESTING), Refusal):
            raise RefusedError(whole)
        else:
            receipts = [each for line in _receipts_by_line(raw) for each in or_raise(line)]
        if not receipts:
            raise RefusedError(Unread.NO_RECEIPTS())
        return receipts


def saved_receipts(
    file: Path, translator: Translator, warn: Callable[[str], None]
) -> list[AnyReceipt]:
    """A full disk may have torn a line of `tapete play`'s file. The other lines still count."""
    receipts = []
    with reading(str(file), translator):
        for line in _receipts_by_line(_bytes_of(str(file))):
            if isinstance(line, Refusal):
                warn(f"{file}: {line.detail(translator)}")
            else:
                receipts += line
    return receipts


def keys_in(typed: str, translator: Translator) -> list[PublicKey]:
    """A key in hexadecimal, or a file with such keys or with the answer of /v1/keys."""
    with suppress(RefusedError):
        return read_keys(typed)
    with reading(typed, translator):
        text = decode(_contents(typed, Unread.NEITHER_KEY_NOR_FILE)).strip()
        is_json = text.startswith(("{", "[", '"'))
        keys = read_keys(or_raise(parse_json(text, MOST_NESTING)) if is_json else text.split())
        if not keys:
            raise RefusedError(Unread.NO_KEYS())
        return keys


def _receipts_by_line(raw: bytes) -> Iterator[list[AnyReceipt] | Refusal]:
    for number, line in numbered_lines(BytesIO(raw), MOST_RECORD_BYTES):
        try:
            yield read_receipts(or_raise(parse_json(line, MOST_NESTING)))
        except RefusedError as error:
            yield Unread.BAD_LINE(number=number, why=error.refusal)


def _contents(file: str, missing: Rule = Unopened.NO_SUCH_FILE) -> bytes:
    raw = _bytes_of(file, missing)
    if not raw.strip():
        raise RefusedError(Unread.EMPTY())
    return raw


def _bytes_of(file: str, missing: Rule = Unopened.NO_SUCH_FILE) -> bytes:
    with os_errors_refused(missing):
        if file == "-" or Path(file).stat().st_size <= MOST_RECORD_BYTES:
            with click.open_file(file, "rb") as stream:
                raw: bytes = stream.read(MOST_RECORD_BYTES + 1)
            if len(raw) <= MOST_RECORD_BYTES:
                return raw
    raise RefusedError(Unread.TOO_LARGE(most=MOST_RECORD_BYTES))


@contextmanager
def os_errors_refused(missing: Rule) -> Iterator[None]:
    try:
        yield
    except FileNotFoundError:
        raise RefusedError(missing()) from None
    except IsADirectoryError:
        raise RefusedError(Unopened.DIRECTORY()) from None
    except OSError as error:
        raise RefusedError(Unopened.NOT_READ(why=error.strerror)) from None
