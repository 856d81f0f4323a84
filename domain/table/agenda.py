"""What a table is waiting for, and until when: its bots and its turn clock."""

from domain.actions import Action
from domain.table.state import Table

# A larger difference between two servers' clocks is treated as clock skew.
MOST_SKEW_MS = 1000
# The longest that bots wait for a discard. The page and the terminal sign their moves. A seat
# that does not is likely to be a program, which may never discard out of turn.
PATIENCE_MS = 600_000
PATIENCE_IN_DELAYS_IF_UNSIGNED = 10


def people_to_act(table: Table) -> list[int]:
    return [seat for seat in table.to_act if not table.seats[seat].bot]


def deadline(table: Table) -> int | None:
    if table.charter.turn_ms is None or not people_to_act(table):
        return None
    return clock_start(table) + table.charter.turn_ms


def clock_start(table: Table) -> int:
    """When the turn's clock started. It starts afresh after a pause."""
    return max([table.waiting_since, *(each.until for each in table.pauses)])


def bot_delay_ms(table: Table) -> int:
    if table.charter.bot_delay_ms is not None:
        return table.charter.bot_delay_ms
    return 0 if all(seat.bot for seat in table.seats) else table.game.courtesy_ms


def bot_on_turn(table: Table) -> int | None:
    """The bot that is to take a turn. A bot leaves a side's answer to a human partner."""
    if table.game.first_answer_binds and people_to_act(table):
        return None
    return next((seat for seat in table.to_act if table.seats[seat].bot), None)


def awaited_seat(table: Table) -> int | None:
    """The seat that a bot puts off its turn for, until it lays down its pairs or keeps them.

    The wait shows that it holds a pair, so there is none where another person plays.
    """
    game, match = table.game, table.match
    if not (table.is_hand_new and bot_delay_ms(table) and bot_on_turn(table) is not None):
        return None
    people = [number for number, seat in enumerate(table.seats) if seat.occupancy is not None]
    if len(people) != 1 or table.seats[people[0]].is_away:
        return None
    return people[0] if any(each.any_time for each in game.legal(match, people[0])) else None


def bot_ready_at(table: Table) -> int:
    delay = bot_delay_ms(table)
    if (seat := awaited_seat(table)) is not None:
        patience = PATIENCE_MS if table.seats[seat].key else PATIENCE_IN_DELAYS_IF_UNSIGNED * delay
        delay = max(delay, min(patience, table.charter.turn_ms or PATIENCE_MS))
    return table.waiting_since + delay


def is_bot_ready(table: Table, now: int) -> bool:
    """Whether the bots' delay is over. If a fast clock wrote the last event, they do not wait."""
    if any(pending_sign(table, seat) for seat in range(len(table.seats))):
        return False
    return max(now, table.last_at) >= bot_ready_at(table) or table.last_at - now > MOST_SKEW_MS


def pending_sign(table: Table, seat: int) -> Action | None:
    """The next sign of a bot in this seat. No bot takes a turn until all have made theirs."""
    game, match = table.game, table.match
    if table.to_act and table.seats[seat].bot and game.allows_any_time_actions(match.options):
        return game.next_sign(game.view(match, seat), seat)
    return None


def bots_with_any_time_actions(table: Table) -> list[int]:
    """Bots that have something to do which needs no turn, such as a pair to discard."""
    game = table.game
    if not table.to_act or not game.allows_any_time_actions(table.match.options):
        return []
    return [
        number
        for number, seat in enumerate(table.seats)
        if pending_sign(table, number)
        or (seat.bot and any(action.any_time for action in game.legal(table.match, number)))
    ]
