"""The Truco baseline: bet on the cards held, never bluff, and never fold."""

from collections.abc import Iterator
from random import Random

from domain.actions import Action, Play
from domain.cards import Card, in_order
from domain.games.truco.moves import CALLS, CONTEST_OF, Accept, Call, Contest, Decline
from domain.games.truco.options import TrucoOptions
from domain.games.truco.round import TrucoState
from domain.games.truco.tricks import RANKS
from worker.bots.observation import Observation

COUNT_TO_ACCEPT = 26
COUNT_FOR_ENVIDO = 27
COUNT_FOR_REAL_ENVIDO = 30

HIGH_CARDS = {
    ranking: frozenset(sorted(ranks, key=ranks.__getitem__)[-8:])
    for ranking, ranks in RANKS.items()
}


def choose(observation: Observation, rng: Random) -> Action | None:
    if not observation.on_turn:
        return None
    view = observation.view
    assert isinstance(view.state, TrucoState)
    assert isinstance(view.options, TrucoOptions)
    return next(choice for choice in _choices(view.state, view.options) if choice in view.legal)


def _choices(state: TrucoState, options: TrucoOptions) -> Iterator[Action]:
    """What it would like to do, best first. The last is always legal."""
    waiting = CONTEST_OF[state.unanswered[-1].call] if state.unanswered else None
    count, high = state.envido or 0, len(HIGH_CARDS[options.ranking].intersection(state.hand))
    if waiting != "envido":
        if count >= COUNT_FOR_REAL_ENVIDO:
            yield Call(call="real_envido")
        if count >= COUNT_FOR_ENVIDO:
            yield Call(call="envido")
    if waiting:
        yield Accept() if _wants(waiting, count, high) else Decline()
        return
    if high >= 2:
        yield from (Call(call=call) for call in CALLS["truco"])
    yield Play(card=_card_to_play(state, RANKS[options.ranking]))


def _wants(contest: Contest, count: int, high_cards: int) -> bool:
    return {"flor": True, "envido": count >= COUNT_TO_ACCEPT, "truco": high_cards >= 1}[contest]


def _card_to_play(state: TrucoState, ranks: dict[Card, int]) -> Card:
    hand = in_order(state.hand)
    if state.trick:
        to_beat = max(ranks[play.card] for play in state.trick)
        return min([card for card in hand if ranks[card] > to_beat] or hand, key=ranks.__getitem__)
    return (max if state.tricks else min)(hand, key=ranks.__getitem__)
