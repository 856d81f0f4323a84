from random import Random

import numpy as np
import pytest

from domain.cards import without
from domain.games.brisca.moves import Exchange
from domain.table.commands import Act
from tests.support.tables import MemoryTable
from worker.bots.brisca.deals import Deals
from worker.bots.brisca.features import features
from worker.bots.brisca.reading import Reading
from worker.bots.brisca.stakes import payoffs

TABLES = [
    (2, "traditional", {}),
    (2, "house", {"deck": 48}),
    (3, "house", {"exchange": True}),
    (4, "traditional", {"bonuses": True}),
    (5, "house", {"deck": 48, "scoring": "card_points"}),
    (6, "traditional", {"sides": 3, "follow": "suit_or_trump"}),
]


def true_deal(table):
    """The reading of the seat that is due, with the hidden cards where they really are."""
    match, reading = table.state.match, Reading(table.view(table.due))
    hands = [
        without(match.round.hands[seat], *reading.known[seat])
        for seat in match.playing_order(reading.leader)
    ]
    layout = [reading.codes[card] for cards in (*hands, match.round.stock[:-1]) for card in cards]
    assert sorted(layout) == sorted(reading.hidden)
    return reading, reading.deals(np.array(layout, np.int64)[:, None])


def random_round(seats, rules, options, seed):
    """Yields the table before each card of its first round, with every exchange made."""
    table = MemoryTable("brisca", seats, rules, options, secret=bytes([seed]) * 32).filled()
    while table.state.match.round_number == 1 and not table.state.closing:
        if isinstance(action := table.view(table.due).legal[-1], Exchange):
            table.do(Act(table.due, action))
        else:
            yield table


@pytest.mark.parametrize(("seats", "rules", "options"), TABLES)
@pytest.mark.parametrize("seed", range(4))
def test_the_fast_deals_follow_the_real_rules(seats, rules, options, seed):
    rng, fast = Random(seed), None
    for table in random_round(seats, rules, options, seed):
        reading, real = true_deal(table)
        fast = fast or real
        for field in set(Deals._fields) - {"shown"}:
            assert np.array_equal(getattr(fast, field), getattr(real, field)), field
        assert fast.shown & fast.unplayed == real.shown & real.unplayed
        legal = table.view(table.due).legal
        slots = np.flatnonzero(fast.legal())
        assert {reading.hand[slot] for slot in slots} == {play.card for play in legal}
        play = rng.choice(legal)
        table.do(Act(table.due, play))
        fast = fast.after(np.array([reading.hand.index(play.card)]))
    scores, worth = np.array(table.state.match.scores), payoffs(fast)[:, 0]
    ahead = scores - (scores.sum() - scores) / (len(scores) - 1)
    assert worth == pytest.approx(ahead / (40 if "scoring" in options else 1), abs=0.25)


@pytest.mark.parametrize(("seats", "rules", "options"), TABLES)
def test_the_network_is_told_nothing_of_where_the_hidden_cards_lie(seats, rules, options):
    shuffler = np.random.default_rng(0)
    for table in random_round(seats, rules, options, seed=1):
        reading = Reading(table.view(table.due))
        layouts = shuffler.permuted(np.repeat(reading.hidden[:, None], 6, axis=1), axis=0)
        told = features(reading.deals(layouts))
        assert (told == told[:, :1]).all()
        table.step("sparring")
