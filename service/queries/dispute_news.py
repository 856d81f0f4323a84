"""What is new in a table's disputes, as one viewer may hear it."""

from collections.abc import Callable, Mapping
from typing import Literal

from pydantic import Field

from domain.arbiter import Acted, NamedActed
from domain.disputes import events
from domain.disputes.remedies import Outcome, Remedy
from domain.disputes.state import Docket
from domain.language import Phrase, Translator
from domain.times import Stamp

Kind = Literal["dispute", "finding", "look", "ruling", "closing"]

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
        "Se estima la reclamación de {seat:seat} sobre la mano {round}",
    ),
    "rejected": Phrase(
        "The dispute by {seat:seat} of round {round} is rejected",
        "Se desestima la reclamación de {seat:seat} sobre la mano {round}",
    ),
}
_RULED_BY_ARBITER = {
    "upheld": Phrase(
        "{who} upholds the dispute by {seat:seat} of round {round}",
        "{who} estima la reclamación de {seat:seat} sobre la mano {round}",
    ),
    "rejected": Phrase(
        "{who} rejects the dispute by {seat:seat} of round {round}",
        "{who} desestima la reclamación de {seat:seat} sobre la mano {round}",
    ),
}
_CLOSED = Phrase("{who} closes the table", "{who} cierra la mesa")
_TOKEN_USED = Phrase(
    "A token issued by the operator can now see the cards of {seat:seat}, and play them",
    "Un token emitido por el operador ya puede ver y jugar las cartas de {seat:seat}",
)
_LOOKED = Phrase("{who} looked at all the cards", "{who} miró todas las cartas")
_LOOKED_AT_ROUND = Phrase(
    "{who} looked at the cards of round {round}",
    "{who} miró las cartas de la mano {round}",
)


class DisputeNews(NamedActed):
    type: Literal["dispute"] = "dispute"
    number: int = Field(description="Counts the table's disputes, findings, looks and rulings.")
    kind: Kind
    at: Stamp
    dispute: int | None = Field(default=None, description="Its `id`; null for a look or a closing.")
    seat: int | None = Field(
        default=None, description="The seat that disputes, or that a token from the operator held."
    )
    round: int | None
    sentence: str = Field(description="The news in words.")
    note: str | None = Field(default=None, description="A ruling's note, if you may read it.")


class RulingNews(NamedActed):
    type: Literal["ruling"] = "ruling"
    seq: int = Field(description="The event that the table has reached.")
    at: Stamp
    dispute: int
    outcome: Outcome
    remedy: Remedy | None


def news_in(
    docket: Docket,
    after: int,
    reads_complaint_of: Callable[[int], bool],
    translator: Translator,
    names: Mapping[str, str],
) -> list[DisputeNews]:
    told = []
    for number, event in enumerate(docket.history[after:], start=after + 1):
        facts: dict[str, object] = {"number": number, "at": event.at}
        acted = event.attribution(names) if isinstance(event, Acted) else {}
        if isinstance(event, events.ArbiterClosed):
            facts["round"] = None
        elif isinstance(event, events.OperatorLooked):
            facts |= {"seat": event.seat, "round": event.round}
        else:
            opened = docket.opened[event.dispute - 1]
            facts |= {"dispute": opened.dispute, "seat": opened.seat, "round": opened.round}
            if isinstance(event, events.DisputeRuled) and reads_complaint_of(opened.seat):
                facts["note"] = event.note
        kind, phrase = _wording(event)
        sentence = translator.say(phrase, facts | {"who": NamedActed(**acted).who(translator)})
        facts |= acted | {"kind": kind, "sentence": sentence}
        told.append(DisputeNews.model_validate(facts))
    return told


def rulings_in(docket: Docket, after: int, seq: int, names: Mapping[str, str]) -> list[RulingNews]:
    return [
        RulingNews(
            seq=seq,
            at=r.at,
            dispute=r.dispute,
            outcome=r.outcome,
            remedy=r.remedy,
            **r.attribution(names),
        )
        for r in docket.history[after:]
        if isinstance(r, events.DisputeRuled)
    ]


def _wording(event: events.Event) -> tuple[Kind, Phrase]:
    match event:
        case events.DisputeOpened():
            return "dispute", _OPENED
        case events.FindingAttached(results=results):
            return "finding", _FAULTY if any(each.ok is False for each in results) else _SOUND
        case events.DisputeRuled(outcome=outcome, by=arbiter):
            return "ruling", (_RULED_BY_ARBITER if arbiter else _RULED)[outcome]
        case events.ArbiterClosed():
            return "closing", _CLOSED
        case events.OperatorLooked(seat=int()):
            return "look", _TOKEN_USED
        case events.OperatorLooked():
            return "look", _LOOKED if event.round is None else _LOOKED_AT_ROUND
