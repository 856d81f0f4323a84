"""Looks at the cards. Each is written down first, so none goes unrecorded."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice, takewhile
from typing import Annotated, cast

from pydantic import Field, SerializeAsAny

from domain.cards import Cards, Hands
from domain.disputes.commands import LookAtCards
from domain.events import CardsDealt, Event, Move
from domain.game import State
from domain.language import Translator
from domain.model import Model, Whole
from domain.table.events import TABLE_EVENTS
from domain.table.state import Table
from domain.table.view import View
from service import logs
from service.audit.told_round import tell_round
from service.commands.disputes import Arbitration
from service.ops.long_work import LongWork
from service.players.arbiter_policy import ArbiterPolicy
from service.players.callers import Caller, seat_key
from service.queries.narration import Point, ToldEvent, ToldMove, rounds_in
from service.queries.views import Views
from service.store.tables import Tables


class NewLook(Model):
    round: Annotated[Whole, Field(ge=1)] | None = Field(
        default=None, description="Without one, the answer is the present view with all the hands."
    )


class LookedMove(ToldMove):
    before: SerializeAsAny[State] = Field(description="With the `hands` held just before it.")


class RoundLook(Model):
    """It shows no card that was still in the stock when the round ended, or is there now."""

    table: str
    round: int
    dealer: int
    over: bool
    hands: Hands = Field(description="By seat, as they were dealt.")
    face_up: Cards
    moves: list[LookedMove]
    state: SerializeAsAny[State] = Field(description="With the `hands` held after the last move.")
    points: list[Point]
    events: list[ToldEvent] = Field(description="All that followed the deal, with nothing hidden.")


@dataclass
class Looks:
    tables: Tables
    arbiter_policy: ArbiterPolicy
    views: Views
    long_work: LongWork
    arbitration: Arbitration

    def look(self, caller: Caller, table_id: str, request: NewLook) -> View | RoundLook | bytes:
        access = self.arbiter_policy.require_arbiter(table_id, caller)
        stored, key = access.stored, seat_key(caller)
        command = LookAtCards(round=request.round, **dict(self.arbiter_policy.acted(access)))
        notes = self.arbitration.execute(stored.table, command, key)
        # Not the latest look, which may be another's, from after this caller took a seat.
        seq = next(
            each.seq for each in reversed(notes.looks) if (each.key, each.by) == (key, command.by)
        )
        number = request.round
        if command.by:
            logs.info("An arbiter looked at all the cards", table=table_id, seq=seq, by=command.by)
        else:
            logs.warning(
                "The operator looked at all the cards", table=table_id, seq=seq, round=number
            )
        if number is None:
            return self.views.named(self.tables.at(table_id, seq).state, "all")
        translator = self.views.translator(access)
        return self.long_work.on_table(
            caller.address, seq, stored.hash, self._round_look, table_id, number, seq, translator
        )

    def _round_look(
        self, table_id: str, number: int, up_to: int, translator: Translator
    ) -> RoundLook:
        stored = self.tables.load(table_id)
        commits = takewhile(lambda each: each.seq <= up_to, self.tables.commits(stored))
        rounds = rounds_in(stored.table.game, commits, translator)
        wanted = next(each for each in rounds if each.round == number)
        onward = self.tables.commits(stored, wanted.first_seq - 1)
        told = tell_round(stored.table, onward, number, up_to, "all", translator)
        _, deal, *events = told.events
        cards = cast(CardsDealt, deal.data)
        history = islice(self.tables.events(stored), wanted.last_seq)
        before, last = _states_in(stored.table, history, wanted.first_seq)
        return RoundLook(
            table=table_id,
            round=number,
            dealer=wanted.dealer,
            over=wanted.over,
            hands=cards.hands,
            face_up=cards.face_up,
            moves=[LookedMove(**dict(each), before=before[each.first_seq]) for each in told.moves],
            state=last,
            points=told.points,
            events=events,
        )


def _states_in(
    table: Table, events: Iterable[Event], first_seq: int
) -> tuple[dict[int, State], State]:
    """The state before each move from `first_seq` on, by its `seq`, and the state at the end.

    It folds event by event, since the command that ends a round also deals the next.
    """
    game, before = table.game, {}
    match = game.start(table.charter.seats, table.match.options)
    for seq, event in enumerate(events, start=1):
        if isinstance(event, Move) and seq > first_seq:
            before[seq] = game.view(match, None, all_hands=True)
        if type(event) not in TABLE_EVENTS:
            match = game.evolve(match, event)
    return before, game.view(match, None, all_hands=True)
