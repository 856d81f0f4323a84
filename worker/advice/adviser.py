"""The expert's opinion of a move. It is given an `Observation`, and so knows nothing hidden."""

from importlib import import_module
from random import Random
from typing import NamedTuple, Protocol, cast

from domain.actions import Action
from service.advice.reviews import Verdict
from worker.bots.observation import Observation

# The least cost for each verdict, as a share of what a round is worth.
MISTAKE, DOUBTFUL = 0.10, 0.04
COST_DECIMALS = 4


class Adviser(Protocol):
    """The module `worker/bots/<game>/adviser.py`."""

    # The kinds of move that a review judges.
    JUDGED: tuple[type[Action], ...]

    def prefer(self, observation: Observation, rng: Random) -> Action | None:
        """The expert's move. Out of turn there may be none."""

    def cost(self, observation: Observation, best: Action, played: Action, rng: Random) -> float:
        """How much likelier the game is to be won after `best` than after `played`."""

    def round_worth(self, observation: Observation) -> float:
        """How much likelier the game is to be won if its first round is, than if that is lost."""


class Judgement(NamedTuple):
    best: Action
    cost: float
    verdict: Verdict


def adviser_for(game_name: str) -> Adviser:
    """The game's adviser. It is imported lazily, since it loads NumPy and the trained data."""
    return cast(Adviser, import_module(f"worker.bots.{game_name}.adviser"))


def preferred(observation: Observation) -> Action | None:
    return adviser_for(observation.view.game).prefer(observation, _rng(observation))


def judge(observation: Observation, played: Action) -> Judgement:
    adviser, best = adviser_for(observation.view.game), preferred(observation) or played
    if best == played:
        return Judgement(best, 0, "fine")
    cost = round(max(0, adviser.cost(observation, best, played, _rng(observation))), COST_DECIMALS)
    share = cost / adviser.round_worth(observation)
    return Judgement(
        best, cost, "mistake" if share >= MISTAKE else "doubtful" if share >= DOUBTFUL else "fine"
    )


def _rng(observation: Observation) -> Random:
    """The same position gets the same answer, so a review agrees with the hint that was given."""
    return Random(observation.view.turn)
