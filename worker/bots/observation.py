"""All that a bot is given, and what a bot is."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import TypeAlias

from domain.actions import Action
from domain.events import Fact
from domain.table.view import View

# Enough for every discard, every reordering and the draw of one Dedo Cagado turn.
MOST_MOVES_A_TURN = 64


@dataclass(frozen=True)
class Observation:
    view: View
    # The seat's visible events of this round. Reading them has a cost, so it waits for a call.
    history: Callable[[], Sequence[Fact]]
    # False when the bot may do only what needs no turn: it is not due, or its delay still runs.
    on_turn: bool

    def limited_to(self, moves: Sequence[Action]) -> "Observation":
        """As if only these moves were legal."""
        return replace(self, view=self.view.model_copy(update={"legal": [*moves]}))


# None means "nothing for now", which a bot may say only when it is not on turn.
Bot: TypeAlias = Callable[[Observation, Random], Action | None]
