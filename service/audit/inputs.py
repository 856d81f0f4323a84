"""Reading what is handed to an audit: a record or a case file, receipts, notices and keys."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

import orjson
from pydantic import TypeAdapter

from domain.canonical import canonical
from domain.disputes.receipts import AnyReceipt, DisputesReceipt
from domain.disputes.state import Docket
from domain.events import Event
from domain.language import Refusal, Rule
from domain.malformed import Malformed, read
from domain.table.catalog import read_event
from domain.table.receipts import Notice, Receipt
from service.audit.case_docket import read_docket
from service.audit.records import (
    CASE_FIELDS,
    CASE_VERSION,
    FORMAT,
    OPTIONAL_CASE_FIELDS,
    VERSION,
    Document,
)
from service.clock import yielding
from service.errors import DECODING_ERRORS, RefusedError, or_raise
from service.json_input import read_json
from service.settings import MOST_RECORD_BYTES
from service.signing import PublicKey, SeatSignature

MOST_NESTING = 16
MOST_KEYS = 1000
# No event or receipt may be larger than this.
MOST_ITEM_BYTES = 128 * 1024

# Parsing costs by the value, not by the byte. A real record spends far more bytes on each one.
_BYTES_A_DELIMITER = {b"[]{}": 32, b",": 16, b'"': 4}

_RECEIPT: TypeAdapter[AnyReceipt] = TypeAdapter(Receipt)
# The other kinds of receipt, each by a field that only it has.
_KINDS: dict[str, TypeAdapter[AnyReceipt]] = {
    "code": TypeAdapter(Notice),
    "disputes": TypeAdapter(DisputesReceipt),
}
_NAMES = TypeAdapter(dict[str, str])
# What the auditor may put beside a record or a case file.
_AUDITOR_FIELDS = ("receipts", "notices", "key")


class BadEvidence(Rule):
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
    TOO_MANY_VALUES = (
        "This is not a record: it has too many brackets, commas or quotes for its size",
        "Esto no es un acta: tiene demasiados corchetes, comas o comillas para su tamaño",
    )
    RECEIPT_TOO_LARGE = (
        "Receipt {number} is over {limit} bytes long, or holds an integer past 2^53",
        "El recibo {number} ocupa más de {limit} bytes, o contiene un entero mayor que 2^53",
    )
    TOO_MANY_KEYS = "At most {limit} keys may be given", "Se admiten como máximo {limit} claves"
    NOT_A_KEY = (
        "{value:quoted} is not a public key: one is 64 hexadecimal digits, from /v1/keys",
        "{value:quoted} no es una clave pública: son 64 cifras hexadecimales, de /v1/keys",
    )


@dataclass(frozen=True)
class Evidence:
    record: Document
    # The auditor's own receipts and notices, and those from anyone else, which vouch for nothing.
    receipts: Sequence[AnyReceipt] = ()
    # The auditor trusts `keys`. The server is only said to have had `other_keys`.
    keys: Sequence[PublicKey] = ()
    filed: Sequence[AnyReceipt] = ()
    other_keys: Sequence[PublicKey] = ()
    # A bare record has none of the rest. Signatures are by each command's first event.
    signatures: Mapping[int, SeatSignature] | None = None
    docket: Docket | None = None
    names: Mapping[str, str] = field(default_factory=dict)
    case: Document | None = None
    # It was just downloaded from a server that has changed its key since the table was sealed.
    is_case_by_newer_key: bool = False
    # `keys` came in the audited file, where a forger could have put them.
    are_keys_bundled: bool = False


def read_evidence(raw: bytes) -> Evidence:
    """Read a record, a case file or `{record}`, with any `receipts`, `notices` and `key`."""
    refuse_too_many_values(raw)
    sent = or_raise(read_json(raw, MOST_NESTING))
    if not isinstance(sent, dict) or "record" not in sent or "events" in sent:
        return Evidence(read_record(sent))
    known = (*CASE_FIELDS[CASE_VERSION], *OPTIONAL_CASE_FIELDS, *_AUDITOR_FIELDS)
    if unknown := [name for name in sent if name not in known]:
        raise RefusedError(Malformed.UNKNOWN_FIELD(field=unknown[0]))
    case = {name: value for name, value in sent.items() if name not in _AUDITOR_FIELDS}
    record = read_record(sent["record"])
    found = read_case(case) if len(case) > 1 else Evidence(record)
    brought = [*read_receipts(sent.get("receipts")), *read_receipts(sent.get("notices"))]
    return replace(found, receipts=brought, keys=read_keys(sent.get("key")))


def read_case(case: Document) -> Evidence:
    """Read as much of a case file as can be read. The rest fails the `case` check."""
    found = Evidence(read_record(case["record"]), signatures={}, case=case)
    with suppress(RefusedError, *DECODING_ERRORS):
        signatures = dict(map(_read_signature, case["signatures"]))
        found = replace(found, signatures=signatures, other_keys=read_keys(case["keys"]))
        names, docket = _NAMES.validate_python(case.get("names", {})), read_docket(case)
        filed = [each for opened in docket.opened for each in opened.evidence]
        found = replace(found, names=names, docket=docket, filed=filed)
    return found


def _read_signature(each: Any) -> tuple[int, SeatSignature]:
    """Version 1 has no `after`, since a signature then lasted for one event."""
    return each["seq"], SeatSignature(each.get("after", each["seq"] - 1), each["signature"])


def refuse_too_many_values(raw: bytes) -> None:
    size = max(len(raw), MOST_RECORD_BYTES)
    for delimiters, bytes_each in _BYTES_A_DELIMITER.items():
        if sum(yielding(map(raw.count, delimiters))) * bytes_each > size:
            raise RefusedError(BadEvidence.TOO_MANY_VALUES())


def read_record(sent: object) -> Document:
    """Only what makes an audit impossible is refused. All else is for the checks to fail."""
    if not isinstance(sent, dict) or sent.get("format") != FORMAT:
        raise RefusedError(BadEvidence.NOT_A_RECORD())
    version = sent.get("version")
    if type(version) is not int or version != VERSION:
        raise RefusedError(
            BadEvidence.UNKNOWN_RECORD_VERSION(version=quotable(version), known=VERSION)
        )
    if not isinstance(sent.get("events"), list):
        raise RefusedError(BadEvidence.NOT_A_RECORD())
    return sent


def read_receipts(sent: object) -> list[AnyReceipt]:
    """Read one or a list, each a receipt, a notice, or the whole answer that carried it."""
    receipts = []
    for number, each in enumerate(_as_list(sent), start=1):
        if not is_within_limits(fields := _inside(_inside(each, "receipt"), "notice")):
            raise RefusedError(BadEvidence.RECEIPT_TOO_LARGE(number=number, limit=MOST_ITEM_BYTES))
        kinds = (_KINDS[name] for name in _KINDS if isinstance(fields, dict) and name in fields)
        receipt = read(next(kinds, _RECEIPT), fields, "a receipt")
        if isinstance(receipt, Refusal):
            raise RefusedError(BadEvidence.NOT_A_RECEIPT(number=number, why=receipt))
        receipts.append(receipt)
    return receipts


def read_keys(sent: object) -> list[PublicKey]:
    """Read one key or a list, in hexadecimal or as /v1/keys shows it, or that whole answer."""
    keys, listed = [], _as_list(_inside(sent, "keys"))
    if len(listed) > MOST_KEYS:
        raise RefusedError(BadEvidence.TOO_MANY_KEYS(limit=MOST_KEYS))
    for each in listed:
        typed = _inside(each, "public_key")
        if not isinstance(typed, str) or not is_hex_32(digits := typed.strip().lower()):
            raise RefusedError(BadEvidence.NOT_A_KEY(value=quotable(typed)))
        keys.append(PublicKey.of(digits))
    return keys


def read_recorded(recorded: Any) -> Event:
    """Read one of a record's events. A damaged one raises one of `DECODING_ERRORS`."""
    if not is_within_limits(recorded):
        raise ValueError("No table writes such an event")
    return read_event(recorded["type"], recorded["version"], recorded["data"])


def is_within_limits(value: object) -> bool:
    """Check that the length and the integers are small enough for an event or a receipt."""
    try:
        return len(canonical(value)) <= MOST_ITEM_BYTES
    except TypeError:
        return False


def quotable(value: object) -> Any:
    """Turn an untrusted value into plain JSON to quote back, or None if it is too large."""
    return orjson.loads(canonical(value)) if is_within_limits(value) else None


def is_hex_32(value: object) -> bool:
    """Accept only lower-case digits, so that 32 bytes have one spelling."""
    return isinstance(value, str) and re.fullmatch(r"[0-9a-f]{64}", value) is not None


def _as_list(sent: object) -> list[object]:
    return [] if sent is None else sent if isinstance(sent, list) else [sent]


def _inside(sent: object, name: str) -> object:
    return sent.get(name, sent) if isinstance(sent, dict) else sent
