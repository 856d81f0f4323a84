"""Reading what is handed to an audit: a record, receipts and keys."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import TypeAdapter

from domain.malformed import Malformed, read
from domain.table.view import Receipt
from domain.words import Refusal, Rule
from service.documents import read_json
from service.errors import RefusedError, granted
from service.records import FORMAT, VERSION, Document
from service.signing import PublicKey

MOST_NESTING = 16

_RECEIPT = TypeAdapter(Receipt)


class Unfit(Rule):
    NOT_A_RECORD = (
        'This is not a record: one is a JSON object with "format": "tapete-record" and a list of'
        ' "events"',
        'Esto no es un acta: un acta es un objeto JSON con "format": "tapete-record" y una lista'
        ' "events"',
    )
    UNKNOWN_RECORD_VERSION = (
        "The record is of version {version:quoted}, and this release reads version {known}",
        "El acta es de la versión {version:quoted}, y este programa lee la versión {known}",
    )
    NOT_A_RECEIPT = (
        "Receipt {number} cannot be read: {why:refusal}",
        "El recibo {number} no se puede leer: {why:refusal}",
    )
    NOT_A_KEY = (
        "{value:quoted} is not a public key: one is 64 hexadecimal digits, from /v1/keys",
        "{value:quoted} no es una clave pública: son 64 cifras hexadecimales, de /v1/keys",
    )


@dataclass(frozen=True)
class Evidence:
    record: Document
    receipts: Sequence[Receipt] = ()
    keys: Sequence[PublicKey] = ()


def read_evidence(raw: bytes) -> Evidence:
    """A bare record, or `{record, receipts?, key?}`."""
    sent = granted(read_json(raw, MOST_NESTING))
    if not isinstance(sent, dict) or "record" not in sent or "events" in sent:
        return Evidence(read_record(sent))
    if unknown := [name for name in sent if name not in ("record", "receipts", "key")]:
        raise RefusedError(Malformed.UNKNOWN_FIELD(field=unknown[0]))
    record = read_record(sent["record"])
    return Evidence(record, read_receipts(sent.get("receipts")), read_keys(sent.get("key")))


def read_record(sent: object) -> Document:
    """Only what makes an audit impossible is refused. All else is for the checks to fail."""
    if not isinstance(sent, dict) or sent.get("format") != FORMAT:
        raise RefusedError(Unfit.NOT_A_RECORD())
    version = sent.get("version")
    if type(version) is not int or version != VERSION:
        raise RefusedError(Unfit.UNKNOWN_RECORD_VERSION(version=version, known=VERSION))
    if not isinstance(sent.get("events"), list):
        raise RefusedError(Unfit.NOT_A_RECORD())
    return sent


def read_receipts(sent: object) -> list[Receipt]:
    """One or a list, each a receipt or the whole answer that carried it."""
    receipts = []
    for number, each in enumerate(_as_list(sent), start=1):
        receipt = read(_RECEIPT, _inside(each, "receipt"), "a receipt")
        if isinstance(receipt, Refusal):
            raise RefusedError(Unfit.NOT_A_RECEIPT(number=number, why=receipt))
        receipts.append(receipt)
    return receipts


def read_keys(sent: object) -> list[PublicKey]:
    """One or a list, each in hexadecimal or as /v1/keys shows it; or that whole answer."""
    keys = []
    for each in _as_list(_inside(sent, "keys")):
        typed = _inside(each, "public_key")
        if not isinstance(typed, str) or not is_hex_32(digits := typed.strip().lower()):
            raise RefusedError(Unfit.NOT_A_KEY(value=typed))
        keys.append(PublicKey.of(digits))
    return keys


def is_hex_32(value: object) -> bool:
    """Whether this is 32 bytes in the one way that we write them."""
    return isinstance(value, str) and re.fullmatch(r"[0-9a-f]{64}", value) is not None


def _as_list(sent: object) -> list[object]:
    return [] if sent is None else sent if isinstance(sent, list) else [sent]


def _inside(sent: object, name: str) -> object:
    return sent.get(name, sent) if isinstance(sent, dict) else sent
