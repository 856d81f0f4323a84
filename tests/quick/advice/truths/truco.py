from dataclasses import replace
from itertools import chain, combinations

from domain.actions import Play
from domain.cards import DECKS, without
from domain.events import PointsScored
from domain.games.truco.envido import count_of, envido_count
from domain.games.truco.flor import is_flor
from domain.games.truco.moves import Accept, Decline, TrickDecided
from domain.games.truco.round import in_the_round
from domain.games.truco.stakes import stake_of
from domain.games.truco.tricks import RANKS
from tests.quick.advice.truths.position import first
from worker.bots.reasons import Common
from worker.bots.truco.reasons import Fault, Why

OPINIONS = {
    Why.FIRST_TRICK_COUNTS,
    Why.WORTH_A_BET,
    Why.CALLER_HAS_MORE,
    Why.NOT_WORTH_MORE,
    Why.NOTHING_TO_PLAY_FOR,
    Why.ONLY_A_BLUFF,
    Fault.TOO_HIGH,
}


def holds(at, move, claim):  # noqa: C901
    now, rank, (ground, facts) = at.match.round, RANKS[at.match.options.ranking], claim
    card, points, unseen = facts.get("card"), facts.get("points"), _unseen(at)
    ours, theirs = (
        max((rank[play.card] for play in now.trick if play.seat % 2 == side), default=-1)
        for side in (at.side, 1 - at.side)
    )
    match ground:
        case Why.WINS_ROUND | Why.WON_LATER | Why.SPARE:
            return all(any(_round_wins(at, deal, move.card)) for deal in _deals(at))
        case Why.ROUND_WON:
            return all(any(_round_wins(at, deal)) for deal in _deals(at))
        case Why.ROUND_LOST | Why.NOTHING_TO_LOSE | Fault.LOST_ROUND:
            return not any(any(_round_wins(at, deal, card)) for deal in _deals(at))
        case Why.ENOUGH_FOR_GAME:
            worth = len(now.chain("truco")) + 1
            return at.match.scores[at.side] + worth >= at.match.options.target
        case Why.TAKES_TRICK:
            takers = [_trick_winner(at, deal, card) for deal in _deals(at)]
            return all(taker is not None and taker % 2 == at.side for taker in takers)
        case Why.PARDA:
            are_tied = all(trick.winner is None for trick in now.tricks)
            return are_tied and all(_trick_winner(at, deal, card) is None for deal in _deals(at))
        case Why.LAST_CARD:
            return at.hand == (card,)
        case Why.PARTNER_AHEAD:
            return rank[card] == ours > theirs
        case Why.CANNOT_BEAT:
            return rank[card] == theirs >= max((rank[each] for each in at.hand), default=0)
        case Why.LETS_GO | Fault.DID_NOT_BEAT:
            return rank[card] <= theirs
        case Why.UNBEATEN | Why.BEATEN_BY | Why.BEST_BEATEN_BY:
            counted = sum(rank[each] > rank[card] for each in unseen), len(unseen)
            is_best = ground != Why.BEST_BEATEN_BY or all(rank[c] <= rank[card] for c in at.hand)
            return is_best and counted == (facts.get("count", 0), facts.get("unseen", len(unseen)))
        case Why.FIRST_TRICK_WON | Why.FIRST_TRICK_LOST:
            return (now.tricks[0].winner % 2 == at.side) == (ground == Why.FIRST_TRICK_WON)
        case Why.PLAYS_FOR:
            _, called = at.after(move)
            return at.after(Accept(), called, at.game.to_act(called)[0])[1].round.stake == points
        case Why.COUNT | Fault.BET_ON_COUNT:
            least = min(_percent_beaten(at, rival, unseen) for rival in _rivals(at))
            return (facts["count"], facts["percent"]) == (envido_count(now.dealt[at.seat]), least)
        case Why.FLOR:
            counts = [count_of(hand) for hand in combinations(unseen, 3) if is_flor(hand)]
            percent = 100 * sum(count < count_of(at.hand) for count in counts) // len(counts)
            return (facts["count"], facts["percent"]) == (count_of(at.hand), percent)
        case Why.DECLINING_IS_CHEAP | Why.DECLINING_COSTS | Fault.DECLINED:
            return _given(at, Decline()) == points
        case Why.FLOR_IS_PAID_ANYWAY:
            return _given(at, Decline()) > 0
        case Why.DECLINING_LOSES:
            return at.after(Decline())[1].winners == (1 - at.side,)
        case Fault.LEFT_ROUND:
            return at.seat in at.after(move)[1].round.folded
        case Fault.FOLDED:
            return _given(at, move) == points
        case Fault.RISKED:
            return stake_of(at.match, at.seat, move).lose == points
        case Common.KEEPS:
            return {*facts["cards"]} <= {*at.hand} - {move.card}
    return None


def _rivals(at):
    return [seat for seat in in_the_round(at.match, 0) if seat % 2 != at.side]


def _unseen(at):
    now = at.match.round
    played = {*chain(*now.dealt)} - {*chain(*now.hands)}
    return without(DECKS[40], *at.hand, *played, *chain(*(proof.cards for proof in now.shown)))


def _deals(at):
    """The real deal, and some with the best or worst cards for the rivals. No call waits."""
    now, rank = replace(at.match.round, unanswered=()), RANKS[at.match.options.ranking]
    yield replace(at.match, round=now)
    partners = [each for each in in_the_round(at.match, 0) if each not in (at.seat, *_rivals(at))]
    for order in (1, 1, -1, -1, 0, 0):
        pool = sorted(_unseen(at), key=lambda card: order * rank[card] + at.rng.random())
        hands = [*now.hands]
        for seats, end in ((_rivals(at), -1), (partners, 0)):
            for seat in seats:
                drawn = [pool.pop(end) for _ in hands[seat]]
                hands[seat] = (*at.rng.sample(drawn, len(drawn)),)
        yield replace(at.match, round=replace(now, hands=(*hands,)))


def _round_wins(at, match, card=None):
    """For each way to play the seat's cards, whether its side takes the round."""
    due = match.round.due
    held = match.round.hands[due]
    for each in ([card] if card else held) if due == at.seat else held[:1]:
        events, later = at.after(Play(card=each), match, due)
        if scored := first(events, PointsScored):
            yield scored.side == at.side
        else:
            yield from _round_wins(at, later)


def _trick_winner(at, match, card):
    events, match = at.after(Play(card=card), match)
    while not (decided := first(events, TrickDecided)):
        due = match.round.due
        events, match = at.after(Play(card=match.round.hands[due][0]), match, due)
    return decided.winner


def _percent_beaten(at, rival, unseen):
    now, order = at.match.round, at.match.playing_order(at.match.round.mano)
    played = without(now.dealt[rival], *now.hands[rival])
    hands = [played + rest for rest in combinations(unseen, len(now.hands[rival]))]
    hands = [hand for hand in hands if not (at.match.options.flor and is_flor(hand))]
    own = envido_count(now.dealt[at.seat]), -order.index(at.seat)
    return (
        100 * sum(own > (envido_count(hand), -order.index(rival)) for hand in hands) // len(hands)
    )


def _given(at, move):
    return at.after(move)[1].scores[1 - at.side] - at.match.scores[1 - at.side]
