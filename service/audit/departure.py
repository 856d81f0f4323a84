"""Where a failed history first departs from the true one."""

from pydantic import Field

from domain.language import Phrase, Translator
from domain.model import Model
from service.audit.checks import Examined
from service.audit.inputs import Evidence
from service.audit.messages import Failed
from service.audit.receipts import hash_of
from service.audit.results import with_names
from service.signing import is_genuine

# A failure of one of these checks is at the very event that is wrong.
_EXACT = ("commitment", "deal", "chain", "rules")
# These show only that something changed at their event or before it.
_NO_LATER = {
    Failed.RECEIPT_PAST_THE_END.code,
    Failed.RECEIPT_CONTRADICTED.code,
    Failed.RECEIPT_OF_ANOTHER_HISTORY.code,
    Failed.NOTICE_OF_ANOTHER_HISTORY.code,
    Failed.COMMAND_NOT_SIGNED.code,
}
_AT = Phrase("The history departs at {last:phrase}", "El historial se aparta en {last:phrase}")
_BETWEEN = Phrase(
    "The history departs no sooner than {first:phrase}, and no later than {last:phrase}",
    "El historial se aparta no antes de {first:phrase}, y no después de {last:phrase}",
)


class Departure(Model):
    seq: int = Field(description="The first event at which the history is shown to be wrong.")
    earliest: int = Field(
        description="The change may lie this early, but receipts or signatures cover all before it."
    )
    detail: str


def departure_in(evidence: Evidence, found: Examined, translator: Translator) -> Departure | None:
    failures = [
        (min(each.seq, len(evidence.record["events"])), each.name not in _EXACT)
        for each in found.results
        if each.ok is False and each.seq and (each.name in _EXACT or each.code in _NO_LATER)
    ]
    if not failures or min(failures)[0] < 1:
        return None
    seq, may_be_earlier = min(failures)
    earliest = _last_agreed(evidence, found, before=seq) + 1 if may_be_earlier else seq
    facts = {"first": found.teller.listed([earliest]), "last": found.teller.listed([seq])}
    words = translator.say(_AT if earliest == seq else _BETWEEN, facts)
    return Departure(seq=seq, earliest=earliest, detail=with_names(words, translator))


def _last_agreed(evidence: Evidence, found: Examined, before: int) -> int:
    """A rival in league with the operator could sign anew, so the auditor's receipts go first."""
    for receipt in sorted(evidence.receipts, key=lambda each: -each.seq):
        is_agreed = receipt.seq < before and receipt.hash == hash_of(receipt.seq, evidence.record)
        if is_agreed and is_genuine(receipt, found.keys):
            return receipt.seq
    signatures = {} if evidence.receipts else evidence.signatures or {}
    signed = (each.seq for each in found.commands if each.is_signed and not each.doubt)
    return max((signatures[seq].seq for seq in signed if seq < before and signatures), default=0)
