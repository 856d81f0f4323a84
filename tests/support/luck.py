"""Simulated deals and games, fair or with a top card slipped to seat 0."""

from contextlib import contextmanager
from dataclasses import replace
from functools import reduce
from random import Random
from unittest.mock import patch

from domain.games import GAMES
from domain.games.truco.game import Truco
from domain.games.truco.tricks import RANKS
from domain.luck import percentile
from domain.table.figures import Figures, figures_by_seat
from tests.support.tables import MemoryTable


def new_match(game, seats=2, rules="house", **options):
    return GAMES[game].start(seats, GAMES[game].resolve(rules, seats, options))


def percentile_of_deals(game, match, deals, rng):
    """Seat 0's, after this many deals that nobody plays."""
    luck, deck = 0, GAMES[game].deck(match)
    for _ in range(deals):
        match = replace(match, dealer=rng.randrange(match.seats))
        deal = GAMES[game].deal(match, tuple(rng.sample(deck, len(deck))))
        luck += GAMES[game].measure(match, deal).luck(0)
    return percentile(deals, luck)


def figures_of_games(game, rules, games, rng):
    """Seat 0's, after whole games between two `basic` bots."""

    def one():
        table = MemoryTable(game, rules=rules, secret=rng.randbytes(32)).filled()
        table.played_out(seed=rng.random())
        return figures_by_seat(table.commits, table.state.match.winners)[0].figures

    return reduce(Figures.plus, (one() for _ in range(games)))


@contextmanager
def crooked_truco(top, seed=0):
    """In one deal of ten, any of the `top` highest cards takes the place of any of seat 0's."""
    rng, fair = Random(seed), Truco.deal

    def deal(self, match, deck):
        dealt = fair(self, match, deck)
        if rng.random() >= 0.1:
            return dealt
        ranks = RANKS[match.options.ranking]
        given = rng.choice(sorted(ranks, key=ranks.get)[-top:])
        taken = given if given in dealt.hands[0] else rng.choice(dealt.hands[0])
        return fair(self, match, tuple({given: taken, taken: given}.get(c, c) for c in deck))

    with patch.object(Truco, "deal", deal):
        yield


def distance_from_uniform(percentiles):
    """Kolmogorov and Smirnov's statistic. By chance it passes 1.95 once in 1000."""
    count, ordered = len(percentiles), enumerate(sorted(each / 100 for each in percentiles))
    return count**0.5 * max(max(p - n / count, (n + 1) / count - p) for n, p in ordered)
