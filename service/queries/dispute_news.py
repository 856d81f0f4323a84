"""What is new in a table's disputes, as one viewer may hear it."""

from collections.abc import Callable
from typing import Literal

from pydantic import Field

from domain.disputes import events
from domain.disputes.remedies import Outcome, Remedy
from domain.disputes.state import Docket
from domain.language import Phrase, Translator
from domain.model import Model
from domain.times import Stamp

Kind = Literal["dispute", "finding", "look", "ruling"]

_OPENED = Phrase("{seat:Seat} disputes round {round}", "{seat:Seat} reclama la mano {round}")
_SOUND = Phrase(
    "{seat:Seat} disputes round {round}: the audit finds no fault",
    "{seat:Seat} reclama la mano {round}: la auditoría no halla fallos",
)
_FAULTY = Phrase(
    "{seat:Seat} disputes round {round}: the audit finds a fault",
    "{seat:Seat} reclama la mano {round}: la auditoría halla un fallo",
)
_RULED = {
    "upheld": Phrase(
        "The dispute by {seat:seat} of round {round} is upheld",
        "Se estima la reclamación {seat:del} sobre la mano {round}",
    ),
    "rejected": Phrase(
        "The dispute by {seat:seat} of round {round} is rejected",
        "Se desestima la reclamación {seat:del} sobre la mano {round}",
    ),
}
_TOKEN_USED = Phrase(
    "A token issued by the operator can now see the cards of {seat:seat}, and play them",
    "Un token emitido por el operador ya puede ver y jugar las cartas {seat:del}",
)
_LOOKED = Phrase("The operator looked at all the cards", "El operador miró todas las cartas")
_LOOKED_AT_ROUND = Phrase(
    "The operator looked at the cards of round {round}",
    "El operador miró las cartas de la mano {round}",
)


class DisputeNews(Model):
    type: Literal["dispute"] = "dispute"
    number: int = Field(description="Counts the table's disputes, findings, looks and rulings.")
    kind: Kind
    at: Stamp
    dispute: int | None = Field(default=None, description="Its `id`; null for a look.")
    seat: int | None = Field(
        default=None, description="The seat that disputes, or that a token from the operator held."
    )
    round: int | None
    sentence: str = Field(description="The news in words.")
    note: str | None = Field(default=None, description="A ruling's note, if you may read it.")


class RulingNews(Model):
    type: Literal["ruling"] = "ruling"
    seq: int = Field(description="The event that the table has reached.")
    at: Stamp
    dispute: int
    outcome: Outcome
    remedy: Remedy | None


def news_in(
    docket: Docket, after: int, reads_complaint_of: Callable[[int], bool], translator: Translator
) -> list[DisputeNews]:
    told = []
    for number, event in enumerate(docket.history[after:], start=after + 1):
        facts: dict[str, object] = {"number": number, "at": event.at}
        if isinstance(event, events.OperatorLooked):
            facts |= {"seat": event.seat, "round": event.round}
        else:
            opened = docket.opened[event.dispute - 1]
            facts |= {"dispute": opened.dispute, "seat": opened.seat, "round": opened.round}
            if isinstance(event, events.DisputeRuled) and reads_complaint_of(opened.seat):
                facts["note"] = event.note
        kind, phrase = _wording(event)
        facts |= {"kind": kind, "sentence": translator.say(phrase, facts)}
        told.append(DisputeNews.model_validate(facts))
    return told


def rulings_in(docket: Docket, after: int, seq: int) -> list[RulingNews]:
    return [
        RulingNews(seq=seq, at=r.at, dispute=r.dispute, outcome=r.outcome, remedy=r.remedy)
        for r in docket.history[after:]
        if isinstance(r, events.DisputeRuled)
    ]


def _wording(event: events.Event) -> tuple[Kind, Phrase]:
    match event:
        case events.DisputeOpened():
            return "dispute", _OPENED
        case events.FindingAttached(results=results):
            return "finding", _FAULTY if any(each.ok is False for each in results) else _SOUND
        case events.DisputeRuled(outcome=outcome):
            return "ruling", _RULED[outcome]
        case events.OperatorLooked(seat=int()):
            return "look", _TOKEN_USED
        case events.OperatorLooked():
            return "look", _LOOKED if event.round is None else _LOOKED_AT_ROUND
