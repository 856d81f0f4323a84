"""The Escoba baseline: an escoba, or else the heaviest capture, or else the lightest card."""

from collections.abc import Iterable
from random import Random

from domain.actions import Action
from domain.cards import Card, Cards, in_order, number, suit
from domain.games.escoba.fifteen import FIFTEEN, VALUES, total
from domain.games.escoba.moves import Continue, PlayOrTake, Stop
from domain.games.escoba.options import EscobaOptions
from domain.games.escoba.round import EscobaState
from worker.bots.observation import Observation


def choose(observation: Observation, rng: Random) -> Action | None:
    if not observation.on_turn:
        return None
    view = observation.view
    if Stop() in view.legal:
        return Stop() if all(seat.bot for seat in view.seats) else Continue()
    assert isinstance(view.state, EscobaState)
    assert isinstance(view.options, EscobaOptions)
    hand, table = in_order(view.state.hand), in_order(view.state.table)
    return (
        _escoba(hand, table, view.options)
        or _heaviest_capture(hand, table, view.options.deck)
        or PlayOrTake(card=min(hand, key=weight))
    )


def weight(card: Card) -> int:
    return 1 + 2 * (suit(card) == "o") + {7: 3, 6: 1}.get(number(card), 0) + 10 * (card == "7o")


def _weight_of(cards: Iterable[Card]) -> int:
    return sum(map(weight, cards))


def _escoba(hand: Cards, table: Cards, options: EscobaOptions) -> PlayOrTake | None:
    if options.sweep == "four_cards" and len(table) != 4:
        return None
    sweepers = (card for card in hand if total((card, *table), options.deck) == FIFTEEN)
    return next((PlayOrTake(card=card, take=table) for card in sweepers), None)


def _heaviest_capture(hand: Cards, table: Cards, deck: int) -> PlayOrTake | None:
    takes = _heaviest_by_total(table, deck)
    captures = [
        PlayOrTake(card=card, take=take)
        for card in hand
        if (take := takes.get(FIFTEEN - VALUES[deck][card]))
    ]
    return max(captures, key=lambda play: _weight_of((play.card, *play.take)), default=None)


def _heaviest_by_total(table: Cards, deck: int) -> dict[int, Cards]:
    """For each total below 15, the heaviest table cards that make it.

    `legal` will not do, since it lists only some of a crowded table's captures. Working from the
    last card to the first lets the earlier card win each tie.
    """
    heaviest: dict[int, Cards] = {0: ()}
    for card in reversed(table):
        for made, rest in list(heaviest.items()):
            more, take = made + VALUES[deck][card], (card, *rest)
            if more < FIFTEEN and _weight_of(take) >= _weight_of(heaviest.get(more, ())):
                heaviest[more] = take
    return heaviest
