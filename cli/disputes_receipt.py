"""Keeping the server's receipt for a table's disputes, so that it cannot change them later."""

from cli.client import Client
from cli.files.receipts import SeatFiles, find_receipts
from cli.terminal.common import Failure, warn
from domain.disputes.receipts import DisputeDigest, DisputesReceipt
from domain.language import Phrase, Translator
from domain.model import Model
from service.audit.digests import complaint_digest, looks_digest, ruling_digest, signed_closing
from service.audit.rulings import Closing, Complaint, Look
from service.signing import is_genuine

_WRONG = Phrase(
    "The server's receipt for this table's disputes is not signed, or lacks something that the"
    " server showed. It has been kept.",
    "El recibo del servidor de las reclamaciones de esta mesa no está firmado, o le falta algo que"
    " el servidor mostró. Queda guardado.",
)
_NONE = Phrase(
    "The server gave no receipt for this table's disputes: {why}",
    "El servidor no dio recibo de las reclamaciones de esta mesa: {why}",
)


class _Shown(Model):
    """It leaves out the findings, whose digests nobody can check before the end."""

    disputes: list[Complaint]
    looks: list[Look]
    closing: Closing | None = None


def keep_disputes_receipt(client: Client, table: str, translator: Translator) -> None:
    """Only a machine that has sat at the table keeps one. A failure stops nothing else."""
    try:
        if not (find_receipts(table) or SeatFiles(table, translator).seats()):
            return
        # The list goes first, so that an honest receipt has all that is in it.
        listed = client.call("GET", f"/tables/{table}/disputes")
        signed = client.call("GET", f"/tables/{table}/disputes/receipt")
        with client.parsing():
            shown = _Shown.model_validate(listed, extra="ignore")
            receipt = DisputesReceipt.model_validate(signed)
            is_right = receipt.table == table and _covers(receipt, shown)
        is_right = is_right and is_genuine(receipt, client.keys())
        SeatFiles(table, translator).add_receipt(receipt, is_own=is_right)
        if not is_right:
            warn(translator.say(_WRONG, {}))
    except Failure as failure:
        warn(translator.say(_NONE, {"why": failure.message}))


def _covers(receipt: DisputesReceipt, shown: _Shown) -> bool:
    looks, count = receipt.looks, len(shown.looks)
    has_looks = looks.count > count or looks == looks_digest(shown.looks)
    has_all = len(receipt.disputes) >= len(shown.disputes)
    has_all = has_all and signed_closing(shown.closing) in (None, receipt.closing)
    return has_looks and has_all and all(map(_is_same, receipt.disputes, shown.disputes))


def _is_same(signed: DisputeDigest, shown: Complaint) -> bool:
    public = {"id", "at", "seat", "round", "pause"}
    if signed.model_dump(include=public) != shown.model_dump(include=public):
        return False
    if shown.ruling and not (signed.ruling and _public(signed.ruling) == _public(shown.ruling)):
        return False
    if shown.salt is None:
        return True
    salt = bytes.fromhex(shown.salt)
    has_note = not shown.ruling or signed.ruling == ruling_digest(salt, shown.ruling)
    evidence = shown.receipts or (), shown.notices or ()
    return has_note and signed.complaint == complaint_digest(salt, shown.reason, *evidence)


def _public(ruling: Model) -> dict[str, object]:
    return ruling.model_dump(exclude={"note", "by_name"})
