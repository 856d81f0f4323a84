"""A rule player for the arena: it bluffs often, accepts most bets, and leads its best card."""

from collections.abc import Iterator
from random import Random

from domain.actions import Action, Play
from domain.cards import Card
from domain.games.truco.moves import CALLS, CONTEST_OF, Accept, Call, Decline
from domain.games.truco.options import TrucoOptions
from domain.games.truco.round import TrucoState
from domain.games.truco.tricks import RANKS
from worker.bots.observation import Observation

BLUFFS = 0.25
COUNT_TO_OPEN = 24
COUNT_TO_RAISE = 29
COUNT_TO_ACCEPT = {"envido": 22, "real_envido": 25, "falta_envido": 30}


def choose(observation: Observation, rng: Random) -> Action | None:
    if not observation.on_turn:
        return None
    view = observation.view
    assert isinstance(view.state, TrucoState)
    assert isinstance(view.options, TrucoOptions)
    assert view.seat is not None
    choices = _choices(view.state, view.seat, RANKS[view.options.ranking], rng)
    return next(choice for choice in choices if choice in view.legal)


def _choices(state: TrucoState, seat: int, ranks: dict[Card, int], rng: Random) -> Iterator[Action]:
    """What it would like to do, best first. The last is always legal."""
    waiting = state.unanswered[-1].call if state.unanswered else None
    count, rating = state.envido or 0, _rating(state, seat, ranks)
    if waiting and CONTEST_OF[waiting] != "truco":
        if count >= COUNT_TO_RAISE or rng.random() < BLUFFS / 2:
            yield from (Call(call="real_envido"), Call(call="contraflor"))
        yield Accept() if count >= COUNT_TO_ACCEPT.get(waiting, 0) else Decline()
        return
    if count >= COUNT_TO_OPEN or rng.random() < BLUFFS:
        yield Call(call="envido")
    if rating > 0.7 + 0.07 * state.stake or rng.random() < BLUFFS / (state.stake + bool(waiting)):
        yield from (Call(call=call) for call in CALLS["truco"])
    if waiting:
        yield Accept() if rating > 0.5 else Decline()
        return
    hand = sorted(state.hand, key=ranks.__getitem__)
    to_beat = max((ranks[play.card] for play in state.trick), default=None)
    if to_beat is None:
        yield Play(card=hand[-1])
    else:
        yield Play(card=next((card for card in hand if ranks[card] > to_beat), hand[0]))


def _rating(state: TrucoState, seat: int, ranks: dict[Card, int]) -> float:
    """The share of the deck that its best live card beats, more or less for each trick decided."""
    live = [*state.hand, *(play.card for play in state.trick if play.seat == seat)]
    best = max(ranks[card] for card in live)
    takers = [trick.winner for trick in state.tricks if trick.winner is not None]
    lead = sum(1 if taker % 2 == seat % 2 else -1 for taker in takers)
    return sum(rank < best for rank in ranks.values()) / len(ranks) + 0.2 * lead
