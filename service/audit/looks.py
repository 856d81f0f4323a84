"""The operator's looks at the cards. Each is written down first, so none goes unrecorded."""

from itertools import takewhile
from typing import Annotated, cast

from pydantic import Field

from domain.cards import Cards, Hands
from domain.events import CardsDealt
from domain.language import Translator
from domain.model import Model, Whole
from domain.table.view import View
from domain.times import stamp
from service import logs
from service.audit.told_round import tell_round
from service.clock import yielding
from service.commands.add_note import add_note, is_repeat
from service.errors import Conflict, RefusedError
from service.ops import long_work
from service.players.callers import Caller, seat_key
from service.players.policy import require_operator
from service.queries.history import Wording, translator_for
from service.queries.narration import Point, ToldEvent, ToldMove, rounds_in
from service.queries.views import named_view
from service.store.notes import OperatorLooked, with_key
from service.wiring import Service


class NewLook(Model):
    round: Annotated[Whole, Field(ge=1)] | None = Field(
        default=None, description="Without one, the answer is the present view with all the hands."
    )


class RoundLook(Model):
    """It shows no card that was still in the stock when the round ended, or is there now."""

    table: str
    round: int
    dealer: int
    over: bool
    hands: Hands = Field(description="By seat, as they were dealt.")
    face_up: Cards
    moves: list[ToldMove]
    points: list[Point]
    events: list[ToldEvent] = Field(description="All that followed the deal, with nothing hidden.")


def look(
    service: Service, caller: Caller, table_id: str, request: NewLook
) -> View | RoundLook | bytes:
    require_operator(service.settings, caller)
    stored, key = service.tables.load(table_id), seat_key(caller)
    if (request.round or 0) > (dealt := stored.table.match.round_number):
        raise RefusedError(Conflict.NO_SUCH_ROUND(round=request.round, last=dealt))
    new = OperatorLooked(
        at=stamp(service.now()), key=key, seq=stored.table.seq, round=request.round
    )
    written = add_note(
        service, table_id, lambda so_far: None if is_repeat(so_far, new, ignoring={"seq"}) else new
    )
    seq = cast(OperatorLooked, with_key(written, key) or new).seq
    logs.warning("The operator looked at all the cards", table=table_id, seq=seq, round=new.round)
    if new.round is None:
        return named_view(service, service.tables.at(table_id, seq), "all")
    translator = translator_for(service, stored, caller, Wording(names=True))
    return long_work.on_table(
        service, caller.address, seq, stored.hash, _round_look, table_id, new.round, seq, translator
    )


def _round_look(
    service: Service, table_id: str, number: int, up_to: int, translator: Translator
) -> RoundLook:
    stored = service.tables.load(table_id)
    commits = takewhile(lambda each: each.seq <= up_to, yielding(service.tables.commits(stored)))
    wanted = next(r for r in rounds_in(stored.table.game, commits, translator) if r.round == number)
    told = tell_round(service, stored, number, wanted.first_seq, wanted.last_seq, "all", translator)
    _, deal, *events = told.events
    cards = cast(CardsDealt, deal.data)
    return RoundLook(
        table=table_id,
        round=number,
        dealer=wanted.dealer,
        over=wanted.over,
        hands=cards.hands,
        face_up=cards.face_up,
        moves=told.moves,
        points=told.points,
        events=events,
    )
