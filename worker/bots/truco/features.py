"""What one seat knows of a round, as the numbers that the network reads.

Cards and counts are given as chances of winning, and the other seats only as partners and rivals,
so one network serves either ranking and any table size.
"""

from collections.abc import Iterator

import numpy as np

from worker.bots.truco.deck import BEST_COUNT, NO_CARD, RANK, STRENGTH, Array
from worker.bots.truco.inference import card_under, count_under
from worker.bots.truco.rounds import FLOR, NOBODY, Rounds
from worker.bots.truco.win_chance import MOST_POINTS_NEEDED, break_even, chance_after

# Among seats listed in playing order from our own.
ME, PARTNERS, RIVALS = slice(0, 1), slice(2, None, 2), slice(1, None, 2)

_NEEDS = np.array([1, 2, 3, 4, 6])
_COUNTS = np.array([5, 20, 22, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33])
_GOOD_COUNT = 27
# The deck's best cards.
_MATAS = 4


def features(rounds: Rounds, seat: Array) -> Array:
    parts = (_table, _score, _tricks, _cards, _truco, _envido)
    return columns([column for part in parts for column in part(rounds, seat)])


def columns(parts: list[Array]) -> Array:
    blocks = [part[None] if part.ndim == 1 else part.T for part in parts]
    return np.concatenate(blocks, dtype=np.float32).T


def _table(rounds: Rounds, seat: Array) -> Iterator[Array]:
    options, seats = rounds.options, rounds.seats
    kind = options.bets == "house", options.ranking == "house", seats > 2, seats > 4
    yield np.full((len(seat), len(kind)), kind)
    place = (seat - rounds.mano) % seats
    yield from (place % 2, place == 0, place >= seats - 2, seat == rounds.due)


def _score(rounds: Rounds, seat: Array) -> Iterator[Array]:
    side = seat % 2
    ours, theirs = rounds.needs(side), rounds.needs(1 - side)
    for needs in (ours, theirs):
        yield from (needs / MOST_POINTS_NEEDED, 1 / needs, needs[:, None] <= _NEEDS)
    yield 2 * chance_after(ours, theirs) - 1
    stake, forfeit = rounds.stake, np.maximum(rounds.forfeit, 1)
    yield break_even(ours, theirs, stake + 1, stake + 1, stake)
    yield from (ours <= stake, theirs <= stake, ours <= stake + 1, theirs <= stake + 1)
    won, lost = rounds.falta(side), rounds.falta(1 - side)
    yield from (won >= ours, lost >= theirs, break_even(ours, theirs, won, lost, forfeit))
    won, lost = rounds.envido_pays(side), rounds.envido_pays(1 - side)
    waits = rounds.envido_waits
    yield waits * break_even(ours, theirs, won, lost, rounds.forfeit)
    yield from (waits & (theirs <= forfeit), waits & (theirs <= lost), waits & (ours <= won))


def _tricks(rounds: Rounds, seat: Array) -> Iterator[Array]:
    order = rounds.order_from(seat)
    taken = rounds.taken[:, :2] * (1 - 2 * (seat % 2))[:, None]
    yield from (rounds.trick[:, None] == np.arange(3), taken > 0, taken < 0)
    yield (taken == 0) & (rounds.trick[:, None] > np.arange(2))
    played = STRENGTH[rounds.options.ranking][rounds.played[order]]
    folded = rounds.folded[order]
    to_play = (rounds.on_table[order] == NO_CARD) & ~folded
    for group in (ME, PARTNERS, RIVALS):
        yield played[:, group].max(axis=1, initial=0)
        yield to_play[:, group].sum(axis=1)
    yield from (folded[:, PARTNERS].sum(axis=1), folded[:, RIVALS].sum(axis=1))


def _cards(rounds: Rounds, seat: Array) -> Iterator[Array]:
    """How each card held, and each side's best in the trick, stands against all the others."""
    rows, order = rounds.order_from(seat)
    rank, strength = RANK[rounds.options.ranking], STRENGTH[rounds.options.ranking]
    hand, table = rounds.hands[rounds.rows, seat], rounds.on_table[rows, order]
    ours, theirs = rank[table[:, ::2]].max(axis=1), rank[table[:, RIVALS]].max(axis=1)
    held = rank[hand]
    yield from (held > 0, strength[hand], strength[hand] ** 6)
    yield from (strength[table[:, ::2]].max(axis=1), strength[table[:, RIVALS]].max(axis=1))
    yield from (ours > theirs, ours < theirs, (ours == theirs) & (ours > 0))
    yield (held > np.maximum(ours, theirs)[:, None]) & (theirs > 0)[:, None]
    yield (held == theirs[:, None]) & (held > 0)

    under = card_under(rounds, seat)
    hidden = ((rounds.played == NO_CARD).sum(axis=2) * ~rounds.folded)[rows, order[:, 1:]]
    ranks = np.column_stack([held, ours, theirs])
    places = rows[:, None], np.arange(rounds.seats - 1)[:, None]
    beats, holds = under[*places, ranks[:, None]], under[*places, ranks[:, None] + 1]
    cards = hidden[..., None].astype(np.float32)
    yield from (beats[:, ::2, :4].min(axis=1), holds[:, ::2, :4].min(axis=1))
    yield (holds[:, ::2, :4] ** cards[:, ::2]).prod(axis=1)
    yield 1 - (holds[:, 1::2, 4] ** cards[:, 1::2, 0]).prod(axis=1)
    # A declared 7 of espadas or of oros shows here, even when our own cards are all far below.
    matas = (1 - under[..., np.sort(rank)[-_MATAS]]) * hidden
    yield from (matas[:, ::2].sum(axis=1), matas[:, 1::2].sum(axis=1))


def _truco(rounds: Rounds, seat: Array) -> Iterator[Array]:
    yield rounds.stake[:, None] > np.arange(1, 4)
    yield from (rounds.truco_waits, _called_by(rounds.truco_caller, seat))
    calls = rounds.trucos[rounds.order_from(seat)]
    yield from (calls[:, group].sum(axis=1) for group in (ME, PARTNERS, RIVALS))


def _envido(rounds: Rounds, seat: Array) -> Iterator[Array]:
    order = rounds.order_from(seat)
    calls, played = rounds.envidos[order], rounds.played[order]
    at_least, at_most = rounds.at_least[order], rounds.at_most[order]
    has_flor = at_least == FLOR
    is_open = (rounds.envido_caller == NOBODY) & ~has_flor.any(axis=1)
    if rounds.options.bets == "traditional":
        is_open &= (rounds.trick == 0) & (rounds.stake == 1)
    yield from (is_open, rounds.envido_waits, _called_by(rounds.envido_caller, seat))
    for group in (ME, PARTNERS, RIVALS):
        yield calls[:, group].sum(axis=1)
        yield np.maximum(at_least[:, group].max(axis=1, initial=0) - 19, 0) / 14
    yield from ((at_most[:, RIVALS] < BEST_COUNT).max(axis=1), has_flor[:, RIVALS].max(axis=1))

    # Once the envido is past, the count would only be noise.
    matters = (is_open | rounds.envido_waits)[:, None]
    count = rounds.counts[rounds.rows, seat][:, None]
    yield matters * (count >= _COUNTS)
    places = (order[1] - rounds.mano[:, None]) % rounds.seats
    beaten = count_under(played, count + (places > places[:, ME]))
    best = np.maximum(beaten, rounds.folded[order])[:, RIVALS].prod(axis=1, keepdims=True)
    yield from (matters * best, matters * best**6)
    modest = count_under(played, np.array(_GOOD_COUNT))
    for group in (ME, PARTNERS, RIVALS):
        yield matters * (1 - modest[:, group].prod(axis=1, keepdims=True))


def _called_by(caller: Array, seat: Array) -> Array:
    """1 for our side, -1 for the other, 0 for nobody."""
    return np.where(caller == NOBODY, 0, 1 - 2 * ((caller - seat) % 2))
