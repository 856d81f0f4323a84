"""The expert's opinion of a move. It is given an `Observation`, and so knows nothing hidden."""

from importlib import import_module
from random import Random
from typing import TYPE_CHECKING, NamedTuple, Protocol, cast

from domain.actions import Action
from service.advice.reviews import Verdict
from worker.bots.observation import Observation
from worker.bots.reasons import Claim

if TYPE_CHECKING:
    from worker.bots.race import Cost

# The least cost for each verdict, as a share of what a round is worth.
MISTAKE, DOUBTFUL = 0.10, 0.04
COST_DECIMALS = 4


class Adviser(Protocol):
    """The module `worker/bots/<game>/adviser.py`."""

    # The kinds of move that a review judges.
    JUDGED: tuple[type[Action], ...]
    # The kind that an ordinary turn is made of: a card played or drawn.
    PLAIN: type[Action]

    def prefer(self, observation: Observation, rng: Random) -> Action | None:
        """The expert's move. Out of turn there may be none."""

    def cost(self, observation: Observation, best: Action, played: Action, rng: Random) -> "Cost":
        """What `played` gives up, compared with `best`."""

    def round_worth(self, observation: Observation) -> float:
        """How much likelier the game is to be won if its first round is, than if that is lost."""


class Explainer(Protocol):
    """The module `worker/bots/<game>/reasons.py`."""

    def reason(self, observation: Observation, action: Action) -> list[Claim]:
        """What speaks for a move that the adviser prefers."""

    def fault(self, observation: Observation, best: Action, played: Action) -> Claim | None:
        """What `played` did worse, if one thing can be named."""


class Judgement(NamedTuple):
    best: Action
    cost: float
    verdict: Verdict
    # Whether the verdict is for the points given away, and not for the chance of winning.
    is_for_points: bool = False


def adviser_for(game_name: str) -> Adviser:
    """The game's adviser. It is imported lazily, since it loads NumPy and the trained data."""
    return cast(Adviser, import_module(f"worker.bots.{game_name}.adviser"))


def explainer_for(game_name: str) -> Explainer:
    return cast(Explainer, import_module(f"worker.bots.{game_name}.reasons"))


def preferred(observation: Observation) -> Action | None:
    return adviser_for(observation.view.game).prefer(observation, _rng(observation))


def judge(observation: Observation, played: Action) -> Judgement:
    """Where a plain move shows a slip, it is the one named, and not a call or an exchange."""
    adviser, best = adviser_for(observation.view.game), preferred(observation) or played
    if best != played and not isinstance(best, adviser.PLAIN):
        plain = [move for move in observation.view.legal if isinstance(move, adviser.PLAIN)]
        if plain and (card := preferred(observation.limited_to(plain))):
            judgement = _compared(observation, card, played)
            if judgement.verdict != "fine":
                return judgement
    return _compared(observation, best, played)


def _compared(observation: Observation, best: Action, played: Action) -> Judgement:
    if best == played:
        return Judgement(best, 0, "fine")
    adviser = adviser_for(observation.view.game)
    chance, points = adviser.cost(observation, best, played, _rng(observation))
    cost = round(max(0, chance), COST_DECIMALS)
    share = cost / adviser.round_worth(observation)
    verdict = _verdict(max(share, points))
    return Judgement(best, cost, verdict, is_for_points=verdict != _verdict(share))


def _verdict(share: float) -> Verdict:
    return "mistake" if share >= MISTAKE else "doubtful" if share >= DOUBTFUL else "fine"


def _rng(observation: Observation) -> Random:
    """The same position gets the same answer, so a review agrees with the hint that was given."""
    return Random(observation.view.turn)
