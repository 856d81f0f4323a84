"""A table as one viewer may see it."""

from collections.abc import Mapping
from functools import cache, reduce
from operator import or_
from typing import Annotated, Any, Literal

from pydantic import Field, create_model

from domain.actions import Action
from domain.arbiter import NamedActed
from domain.game import AnyGame, State
from domain.language import Language, Translator
from domain.model import Model, added
from domain.names import labels
from domain.options import Options, Preset
from domain.table.agenda import awaited_seat, bot_delay_ms, clock_start, deadline
from domain.table.outcome import outcome
from domain.table.receipts import Receipt
from domain.table.state import Seat, Status, Table, TableEnding
from domain.times import Stamp, stamp

Viewer = int | Literal["all"] | None

FORFEITED = (
    "The sides that lost a rated game, or a tournament's, by leaving it or by not moving. Absent if"
    " none did."
)


class SeatView(Model):
    seat: int
    side: int
    name: str | None = Field(description="Null while the seat is free.")
    bot: str | None = Field(description="The level of the bot that plays this seat, if one does.")
    left: bool = Field(default=False, description="Its person left the game for good.")
    player: str | None = Field(default=None, description="Its player's id; null for anyone else.")
    kept: bool = Field(default=False, description="Free, but not for just anyone.")
    reserved: str | None = Field(default=None, description="The player that it is kept for.")


class Summary(Model):
    """What a listing shows of a table."""

    id: str
    game: str
    rules: Preset
    status: Status
    seats: tuple[SeatView, ...]
    round: int = Field(description="Counted from 1; 0 before the first deal.")
    scores: tuple[int, ...] = Field(description="By side.")
    winners: tuple[int, ...] = Field(description="Sides.")
    forfeited: tuple[int, ...] = added((), FORFEITED)
    created_at: Stamp
    ended_at: Stamp | None = None
    ending: TableEnding | None = Field(default=None, description="Null until the table ends.")
    reference: str | None = Field(default=None, description="As given when it was opened.")
    private: bool = False
    rated: bool = False
    club: str | None = Field(default=None, description="The club whose table it is.")
    tournament: str | None = Field(default=None, description="The tournament that opened it.")
    match: str | None = added(None, "The match of that tournament, of which it is one game.")

    @property
    def has_ended(self) -> bool:
        return self.status in ("finished", "abandoned")


class DecidingRuling(NamedActed):
    dispute: int
    at: Stamp
    note: str = Field(description="Why it was so ruled.")


class View(Summary):
    options: Options
    seq: int = Field(description="The number of the latest event.")
    hash: str | None = Field(default=None, description="That event's hash, which a seat signs.")
    turn: int = Field(description="Counts the waits. Send it as `?turn=` to guard an action.")
    commitment: str = Field(description="The SHA-256 of the secret behind every deal.")
    dealer: int | None
    seat: int | None = Field(description="The viewer's seat; null for a spectator.")
    to_act: tuple[int, ...]
    deadline: Stamp | None = Field(description="When the clock moves for the seats in `to_act`.")
    paused_until: Stamp | None = Field(
        default=None, description="A dispute has stopped the clock until then, or until its ruling."
    )
    keys: tuple[str | None, ...] = Field(
        default=(), description="By seat, the public key that signs its commands, or null."
    )
    legal: list[Action]
    state: State
    turn_seconds: float | None
    bot_delay: float
    awaited: bool = added(
        False,
        "The bots are waiting for the viewer to discard, or to keep its pairs by moving a card to"
        " its own position. Absent if they are not.",
    )
    listed: bool
    away: tuple[int, ...] = Field(description="Seats that a bot holds until their players act.")
    kept: tuple[int, ...] = Field(description="Free seats that are kept for somebody.")
    rematch_of: str | None
    rematch: str | None = Field(description="The table that follows this one, once asked for.")
    ruling: DecidingRuling | None = added(None, "The ruling that gave this ending, if one did.")
    receipt: Receipt | None = Field(
        default=None,
        exclude_if=lambda receipt: receipt is None,
        description="Only in the answer to a seat's command.",
    )
    host_token: str | None = added(None, "Only in the answer that opens the table.")
    invitation: str | None = added(
        None,
        "Likewise, and to the operator. Its bearer may watch, and take a free seat.",
    )


def any_action_of(game: AnyGame) -> Any:
    return Annotated[reduce(or_, game.actions), Field(discriminator="type")]


@cache
def view_model(game: AnyGame) -> type[View]:
    """`View` with this game's own types for its options, actions and state."""
    action = any_action_of(game)
    name: Any = Literal[game.name]
    return create_model(
        f"{type(game).__name__}View",
        __base__=View,
        game=(name, ...),
        options=(game.options, ...),
        legal=(list[action], Field(description="The viewer's actions, ready to post.")),  # type: ignore[valid-type]
        state=(game.state, ...),
    )


def summary(table: Table) -> Summary:
    return Summary(**_summary_fields(table))


def view(
    table: Table, viewer: Viewer, head: str | None = None, players: Mapping[str, str] | None = None
) -> View:
    """`players` has the names of players, which no table stores."""
    game, match, charter, due = table.game, table.match, table.charter, deadline(table)
    seat = None if viewer == "all" else viewer
    is_paused = not table.closing and clock_start(table) > table.last_at
    return view_model(game)(
        **_summary_fields(table, players),
        options=match.options,
        seq=table.seq,
        hash=head,
        turn=table.turn,
        commitment=charter.commitment,
        dealer=match.dealer if match.round_number else None,
        seat=seat,
        to_act=table.to_act,
        deadline=None if due is None else stamp(due),
        paused_until=stamp(clock_start(table)) if is_paused else None,
        keys=tuple([each.key for each in table.seats]),
        legal=game.legal(match, seat) if seat is not None and table.to_act else [],
        state=game.view(match, seat, all_hands=viewer == "all"),
        turn_seconds=None if charter.turn_ms is None else charter.turn_ms / 1000,
        bot_delay=bot_delay_ms(table) / 1000,
        awaited=seat is not None and seat == awaited_seat(table),
        listed=charter.listed,
        away=tuple(number for number, each in enumerate(table.seats) if each.is_away),
        kept=tuple(number for number, each in enumerate(table.seats) if each.kept),
        rematch_of=charter.rematch_of,
        rematch=None,
    )


def naming_translator(
    table: Table, language: Language, players: Mapping[str, str] | None = None
) -> Translator:
    names = [_name_of(seat, players) for seat in table.seats]
    bots = tuple(number for number, seat in enumerate(table.seats) if seat.is_original_bot)
    return Translator(language, labels(names, table.seats, language), table.match.sides, bots)


def _name_of(seat: Seat, players: Mapping[str, str] | None) -> str | None:
    return (players or {}).get(seat.player or "") or seat.name


def _summary_fields(table: Table, players: Mapping[str, str] | None = None) -> dict[str, Any]:
    match, (winners, forfeited) = table.match, outcome(table)
    return {
        "id": table.id,
        "game": table.charter.game,
        "rules": table.charter.rules,
        "status": table.status,
        "seats": [
            SeatView(
                seat=number,
                side=match.side(number),
                name=_name_of(seat, players),
                bot=seat.bot,
                left=seat.left,
                player=seat.player,
                kept=seat.kept,
                reserved=seat.reserved,
            )
            for number, seat in enumerate(table.seats)
        ],
        "round": match.round_number,
        "scores": match.scores,
        "winners": winners,
        "forfeited": forfeited,
        "created_at": stamp(table.created_at),
        "ended_at": stamp(table.last_at) if table.closing else None,
        "ending": table.ending,
        "reference": table.charter.reference,
        "private": table.charter.private,
        "rated": table.charter.rated,
        "club": table.charter.club,
        "tournament": table.charter.tournament,
        "match": table.charter.match,
    }
