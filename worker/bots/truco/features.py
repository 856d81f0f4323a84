"""What the seat that acts knows of a round, as the numbers that the network reads.

Cards and counts are given as chances of winning, and the other seats only as partners and rivals,
so one network serves either ranking and any table size.
"""

import numpy as np

from domain.games.truco.signs import CARD_SIGNS, GOOD_COUNT
from worker.bots.truco import position
from worker.bots.truco.deck import BEST_COUNT, BEST_RANK, NO_CARD, RANK, STRENGTH, Array
from worker.bots.truco.inference import card_under, count_under, unseen_cards
from worker.bots.truco.position import FLOR, NOBODY, Position, best_on_table, is_envido_open
from worker.bots.truco.win_chance import EVEN_WIN_CHANCES, MOST_POINTS_NEEDED, break_even

FEATURES = 157

_NEEDS = (1, 2, 3, 4, 6)
_COUNTS = (5, 20, 22, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33)
# By ranking, the lowest rank among the deck's four best cards.
_MATA_RANK = np.sort(RANK)[:, -4].copy()
_CARD_SIGNS = len(CARD_SIGNS)
_ENVIDO_SIGN = position.sign_bits(["envido"])


def write_features(now: Position, row: Array) -> int:
    """Fill the start of `row`, and return how much of it that took."""
    at = _table(now, row, 0)
    at = _score(now, row, at)
    at = _bets(now, row, at)
    at = _hand(now, row, at)
    at = _odds(now, row, at)
    at = _count(now, row, at)
    at = _signs(now, row, at)
    # What the seat itself, its partners and its rivals have done.
    at = _past_moves(now, 0, 1, row, at)
    at = _past_moves(now, 2, now.seats, row, at)
    return _past_moves(now, 1, now.seats, row, at)


def put(row: Array, at: int, values: tuple[float, ...]) -> int:
    """numba wants all the values of one tuple to be of one type."""
    for value in values:
        row[at] = value
        at += 1
    return at


def _table(now: Position, row: Array, at: int) -> int:
    place = (now.seat - now.mano) % now.seats
    at = put(row, at, (now.house_bets, now.ranking == 1, now.seats > 2, now.seats > 4))
    at = put(row, at, (place % 2 == 1, place == 0, place >= now.seats - 2, now.seat == now.due))
    for trick in range(2):
        taken = now.taken[trick] * (1 - 2 * (now.seat % 2))
        is_parda = taken == 0 and now.trick > trick
        at = put(row, at, (now.trick == trick, taken > 0, taken < 0, is_parda))
    return put(row, at, (now.trick == 2,))


def _score(now: Position, row: Array, at: int) -> int:
    side = now.seat % 2
    ours, theirs = position.needs(now, side), position.needs(now, 1 - side)
    for missing in (ours, theirs):
        at = put(row, at, (missing / MOST_POINTS_NEEDED, 1 / missing))
        for few in _NEEDS:
            at = put(row, at, (missing <= few,))
    stake, forfeit, waits = now.stake, max(now.forfeit, 1), now.envido_waits
    at = put(row, at, (ours <= stake, theirs <= stake, ours <= stake + 1, theirs <= stake + 1))
    truco_odds = break_even(ours, theirs, stake + 1, stake + 1, stake)
    won, lost = position.falta(now, side), position.falta(now, 1 - side)
    at = put(row, at, (won >= ours, lost >= theirs))
    falta_odds = break_even(ours, theirs, won, lost, forfeit)
    at = put(row, at, (2.0 * EVEN_WIN_CHANCES[ours, theirs] - 1, min(won, 15) / 15))
    won, lost = position.envido_pays(now, side), position.envido_pays(now, 1 - side)
    envido_odds = break_even(ours, theirs, won, lost, forfeit) if waits else 0.0
    at = put(row, at, (min(truco_odds, 1.0), min(falta_odds, 1.0), min(envido_odds, 1.0)))
    return put(
        row, at, (waits and theirs <= forfeit, waits and theirs <= lost, waits and ours <= won)
    )


def _bets(now: Position, row: Array, at: int) -> int:
    at = put(row, at, (now.stake > 1, now.stake > 2, now.stake > 3))
    at = put(row, at, (now.truco_waits, now.envido_waits, is_envido_open(now)))
    for caller in (now.truco_caller, now.envido_caller):
        at = put(row, at, (0 if caller == NOBODY else 1 - 2 * ((caller - now.seat) % 2),))
    return at


def _hand(now: Position, row: Array, at: int) -> int:
    """How each card held, and each side's best, stands in the trick."""
    rank, strength = RANK[now.ranking], STRENGTH[now.ranking]
    our_card, their_card = best_on_table(now, now.seat % 2), best_on_table(now, 1 - now.seat % 2)
    ours, theirs = rank[our_card], rank[their_card]
    at = put(row, at, (strength[our_card], strength[their_card]))
    at = put(row, at, (ours > theirs, ours < theirs, ours == theirs > 0))
    for card in now.hands[now.seat]:
        at = put(row, at, (strength[card], strength[card] ** 6))
        takes = theirs > 0 and rank[card] > max(ours, theirs)
        at = put(row, at, (card != NO_CARD, takes, rank[card] == theirs > 0))
    return at


def _odds(now: Position, row: Array, at: int) -> int:
    """How each card held, and our side's best in the trick, stands against the hidden cards."""
    rank, hand, unseen = RANK[now.ranking], now.hands[now.seat], unseen_cards(now)
    our_card, their_card = best_on_table(now, now.seat % 2), best_on_table(now, 1 - now.seat % 2)
    ours = rank[hand[0]], rank[hand[1]], rank[hand[2]], rank[our_card]
    beats, holds, survives = row[at : at + 4], row[at + 4 : at + 8], row[at + 8 : at + 12]
    row[at : at + 12] = 1
    partners_fail, our_matas, their_matas = 1.0, 0.0, 0.0
    for step in range(1, now.seats):
        other = (now.seat + step) % now.seats
        under, hidden = card_under(now, other, unseen), 0
        for card in now.played[other]:
            hidden += card == NO_CARD and not now.folded[other]
        # A declared 7 of espadas or of oros shows here, even when our own cards are all far below.
        matas = (1 - under[_MATA_RANK[now.ranking]]) * hidden
        if step % 2 == 0:
            our_matas += matas
            partners_fail *= under[rank[their_card] + 1] ** hidden
            continue
        their_matas += matas
        for place in range(4):
            beats[place] = min(beats[place], under[ours[place]])
            holds[place] = min(holds[place], under[ours[place] + 1])
            survives[place] *= under[ours[place] + 1] ** hidden
    return put(row, at + 12, (1 - partners_fail, our_matas, their_matas))


def _count_matters(now: Position) -> bool:
    """Once the envido is past, a count would only be noise."""
    return now.envido_waits or is_envido_open(now)


def _count(now: Position, row: Array, at: int) -> int:
    matters, count = _count_matters(now), now.counts[now.seat]
    for high in _COUNTS:
        at = put(row, at, (matters and count >= high,))
    best = 1.0 if matters else 0.0
    for rival in range(1 - now.seat % 2, now.seats, 2):
        is_later = (rival - now.mano) % now.seats > (now.seat - now.mano) % now.seats
        if not now.folded[rival]:
            best *= count_under(now.played[rival], count + is_later)
    return put(row, at, (best, best**6))


def _signs(now: Position, row: Array, at: int) -> int:
    """What partners have signed, less the cards that they have played since."""
    rank, theirs = RANK[now.ranking], best_on_table(now, 1 - now.seat % 2)
    made = best = second = to_come = 0
    for step in range(2, now.seats, 2):
        partner = (now.seat + step) % now.seats
        signs, played = 0 if now.folded[partner] else now.signs[partner], now.played[partner]
        made |= signs
        for place in range(_CARD_SIGNS):
            signed = BEST_RANK - place
            if signs >> place & 1 and signed != rank[played[0]] and signed != rank[played[1]]:
                best, second = max(best, signed), max(second, min(best, signed))
                to_come = max(to_come, signed if played[now.trick] == NO_CARD else 0)
    for signed in (best, second):
        at = put(row, at, (max(signed - BEST_RANK + _CARD_SIGNS, 0) / _CARD_SIGNS,))
    has_count, matters = made & _ENVIDO_SIGN > 0, made > 0 and _count_matters(now)
    at = put(row, at, (made > 0 and best == 0, best > 0, best >= _MATA_RANK[now.ranking]))
    at = put(row, at, (to_come > rank[theirs], to_come > rank[now.hands[now.seat, 0]]))
    return put(row, at, (matters and has_count, matters and not has_count))


def _past_moves(now: Position, first: int, stop: int, row: Array, at: int) -> int:
    """The cards and calls of alternate seats from `first` to `stop`, counted from the actor."""
    played, trucos, envidos = row[at : at + 3], row[at + 3 : at + 6], row[at + 6 : at + 9]
    row[at : at + 9] = 0
    to_play = folded = at_least = 0
    modest, has_spoken = 1.0, False
    for step in range(first, stop, 2):
        seat = (now.seat + step) % now.seats
        for each in range(3):
            played[each] = max(played[each], STRENGTH[now.ranking, now.played[seat, each]])
            trucos[each] += now.trucos[seat, each]
            envidos[each] += now.envidos[seat, each]
        to_play += now.played[seat, now.trick] == NO_CARD and not now.folded[seat]
        folded += now.folded[seat]
        at_least = max(at_least, now.at_least[seat])
        has_spoken |= now.at_most[seat] < BEST_COUNT
        modest *= count_under(now.played[seat], GOOD_COUNT)
    at = put(row, at + 9, (to_play, folded))
    at = put(row, at, (has_spoken, at_least == FLOR))
    return put(row, at, (max(at_least - 19, 0) / 14, 1 - modest if _count_matters(now) else 0.0))
