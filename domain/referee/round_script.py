"""A round that was played at a table, written down as a script."""

from collections.abc import Iterable

from domain.events import CardsDealt, Event, Move, PointsScored, RoundEnded, RoundStarted
from domain.referee.script import Script
from domain.referee.steps import is_shuffle
from domain.table.events import TABLE_EVENTS
from domain.table.state import Table


class RoundScript(Script):
    """A played round, as `POST /v1/referee` takes it. `expect` holds the table's own scores."""


def round_script(
    table: Table, events: Iterable[Event], number: int, names: tuple[str, ...] = ()
) -> RoundScript:
    """`events` are the table's from its first, and round `number` must have been dealt."""
    game, charter = table.game, table.charter
    played = (event for event in events if type(event) not in TABLE_EVENTS)
    match = game.start(charter.seats, table.match.options)
    for event in played:
        if isinstance(event, RoundStarted | PointsScored):
            match = game.evolve(match, event)
        if match.round_number == number:
            break
    scores, deal = match.scores, next(played)
    assert isinstance(deal, CardsDealt)
    match, moves, shuffles = game.evolve(match, deal), [], []
    first_duel, has_duels = game.first_duel(match), False
    for event in played:
        if isinstance(event, RoundEnded):
            break
        has_duels |= event == first_duel
        match = game.evolve(match, event)
        if isinstance(event, Move):
            who = f"{names[event.seat]}:" if names else event.seat
            moves.append(f"{who} {event.action().short()}")
            shuffles += [game.hands(match)[event.seat]] if is_shuffle(event) else []
    # Not validated: a round may have more moves than the referee will read.
    return RoundScript.model_construct(
        name=f"Round {number} of table {table.id}",
        game=game.name,
        rules=charter.rules,
        seats=charter.seats,
        options=match.options.model_dump(mode="json"),
        round=number,
        dealer=names[match.dealer] if names else match.dealer,
        scores=scores,
        duels=has_duels,
        hands=dict(zip(names, deal.hands, strict=True)) if names else deal.hands,
        stock=deal.stock,
        shuffles=tuple(shuffles),
        moves=tuple(moves),
        expect={"valid": True, "scores": match.scores},
        **({game.face_up_key: deal.face_up} if game.face_up_key else {}),  # type: ignore[arg-type]
    )
