from dataclasses import replace
from itertools import chain

from domain.actions import Play
from domain.cards import suit, without
from domain.games.brisca.moves import Exchange, StockDrawn, TrickTaken
from domain.games.brisca.tricks import POINTS, RANK, beats, card_points, winning
from tests.quick.advice.truths.position import first
from worker.bots.brisca.reasons import Fault, Why
from worker.bots.reasons import Common

OPINIONS = {Why.EXPERTS_CHOICE, Fault.BANKED_LESS}


def holds(at, move, claim):  # noqa: C901
    now, (ground, facts) = at.match.round, claim
    card, points = facts.get("card"), facts.get("points")
    playable = [each.card for each in at.legal if isinstance(each, Play)]
    on_table = card_points(play.card for play in now.trick)
    top = winning(now.trick, now.trumps) if now.trick else None
    later = at.match.playing_order(at.seat)[1 : at.match.seats - len(now.trick)]
    rivals = [seat for seat in later if at.match.side(seat) != at.side]
    match ground:
        case Why.EXCHANGE:
            after, taken = at.after(move)[1].round, facts["taken"]
            return (
                after.due == at.seat and taken in after.hands[at.seat] and RANK[taken] > RANK[card]
            )
        case Why.TAKES:
            return all(taken.seat == at.seat for taken in _tricks(at, move))
        case Why.SECURES | Why.PARTNER_HAS_IT | Why.BANKS | Why.WINS_ROUND:
            least = points or facts.get("total", 0) - now.points[at.side]
            return facts.get("total", 61) > 60 and all(
                at.match.side(taken.seat) == at.side and taken.points >= least
                for taken in _tricks(at, move)
            )
        case Fault.GAVE:
            return all(
                at.match.side(taken.seat) != at.side and taken.points >= points
                for taken in _tricks(at, move)
            )
        case Why.PARTNER_AHEAD:
            return top.card == card and at.match.side(top.seat) == at.side
        case Why.PARTNER_FOLLOWS:
            return later != rivals
        case Why.GOES_AHEAD:
            return beats(card, top.card, now.trumps) and points == on_table + POINTS[card]
        case Why.BEATEN_BY:
            known = [held.card for held in now.exposed if held.seat in rivals]
            has_more = sum(len(now.hands[seat]) for seat in rivals) > len(known)
            possible = [*known, *_hidden(at) * has_more]
            count = sum(beats(each, card, now.trumps) for each in possible)
            return (facts["count"], facts["possible"]) == (count, len(possible))
        case Why.RISKS_NOTHING:
            return not POINTS[card] and suit(card) != now.trumps
        case Why.CHEAPEST:
            return all(POINTS[card] <= POINTS[each] for each in playable)
        case Why.CANNOT_BEAT:
            return top.card == card and not any(beats(each, card, now.trumps) for each in at.hand)
        case Why.EMPTY_TRICK:
            return not on_table
        case Why.LETS_GO:
            return points == on_table and not beats(card, top.card, now.trumps)
        case Why.DRAWS_TURNED:
            return first(at.after(move)[0], StockDrawn).cards[at.seat] == card
        case Fault.NO_EXCHANGE:
            return any(isinstance(each, Exchange) for each in at.legal)
        case Fault.RISKED:
            return POINTS[card] == points
        case Fault.SPENT_TRUMP:
            return suit(card) == now.trumps
        case Common.ONLY_MOVE:
            return at.legal == [move]
        case Common.KEEPS:
            return {*facts["cards"]} <= {*at.hand} - {move.card}
    return None


def _hidden(at):
    now = at.match.round
    cards = (*chain(*now.hands), *now.stock[:-1])
    return without(cards, *at.hand, *(held.card for held in now.exposed))


def _tricks(at, move):
    """How the trick ends in deals that fit the view, in some of which the best cards follow."""
    now, hidden = at.match.round, _hidden(at)
    for favoured in (now.trumps, suit(now.trick[0].card if now.trick else move.card), "", ""):
        pool = sorted(
            hidden, key=lambda card: (suit(card) == favoured) * (RANK[card] + 1) + at.rng.random()
        )
        hands = [*now.hands]
        for seat in at.match.playing_order(at.seat):
            hands[seat] = (*(pool.pop() if card in hidden else card for card in hands[seat]),)
        dealt = replace(now, hands=(*hands,), stock=(*pool, *now.stock[-1:]))
        events, match = at.after(move, replace(at.match, round=dealt))
        while not (taken := first(events, TrickTaken)):
            due = match.round.due
            events, match = at.after(at.game.legal(match, due)[0], match, due)
        yield taken
