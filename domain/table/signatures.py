"""How long a seat's signature lasts. It needs no rules, so that any verifier can work it out."""

from collections.abc import Mapping
from typing import Any

# The turn passes at an event of any other type.
WITHIN_A_TURN = frozenset(
    (
        *("seat_taken", "seat_freed", "seat_reserved", "seat_declined", "bot_seated"),
        *("key_registered", "seat_left", "seat_held", "seat_resumed"),
        *("deadline_extended", "clock_paused", "clock_resumed"),
        *("sign_made", "pair_discarded", "seat_safe", "card_moved", "hand_shuffled"),
    )
)


def ends_signature(seat: int, event: Mapping[str, Any]) -> bool:
    """Say if an event, as a record has it, voids what the seat signed before it."""
    is_own = event["actor"] == "seat" and event["data"]["seat"] == seat
    return is_own or event["type"] not in WITHIN_A_TURN
