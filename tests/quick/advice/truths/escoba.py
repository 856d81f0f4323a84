from dataclasses import replace
from itertools import chain

from domain.cards import number, suit, without
from domain.games.escoba.fifteen import can_capture
from domain.games.escoba.moves import CardLaid, EscobaMade, PlayOrTake, Stop, TableCleared
from domain.match import put
from tests.quick.advice.truths.position import first
from worker.bots.escoba.reasons import Fault, Why
from worker.bots.reasons import Common

OPINIONS = set()


def holds(at, move, claim):  # noqa: C901
    (ground, facts), options = claim, at.match.options
    if ground in (Why.STOP, Why.CONTINUE):
        wins = at.after(Stop())[1].winners == (at.side,)
        return wins == (ground == Why.STOP)
    events, won = at.after(move)[0], (move.card, *move.take) if move.take else ()
    laid, odds = first(events, CardLaid), (facts.get("count", 0), len(_unseen(at)))
    if facts.get("unseen", odds[1]) != odds[1]:
        return False
    match ground:
        case Why.ESCOBA | Fault.NO_ESCOBA:
            return bool(first(events, EscobaMade)) == (ground == Why.ESCOBA)
        case Why.SEVEN_OF_OROS:
            return "7o" in won
        case Why.PRIZES | Why.CARDS | Fault.TOOK_FEWER | Fault.TOOK_NOTHING:
            prizes = {card for card in won if suit(card) == "o" or number(card) == 7}
            return len(won) == facts.get("count", 0) and {*facts.get("cards", prizes)} == prizes
        case Why.LAST_CAPTURE:
            return first(events, TableCleared).seat == at.seat
        case Why.NO_FIFTEEN:
            return not any(each.take for each in at.legal)
        case Why.PAYS_PENALTY | Fault.PENALTY:
            return laid.missed and facts["points"] == options.penalty
        case Why.WAITS:
            return any(each.take for each in at.legal) and not laid.missed * options.penalty
        case Why.LEAVES_NO_FIFTEEN | Why.LEAVES_FIFTEENS | Fault.LEFT_FIFTEENS:
            return _fifteens(at, move) == odds[0]
        case Why.LEAVES_FEWEST:
            return odds[0] == min(_fifteens(at, each) for each in at.legal if not each.take)
        case Why.LEAVES_NO_ESCOBA | Fault.LEFT_ESCOBA:
            return sum(_sweeps(at, card, _left(at, move)) for card in _unseen(at)) == odds[0]
        case Why.SETS_UP:
            card = facts["card"]
            return card in without(at.hand, move.card) and can_capture(
                card, _left(at, move), options.deck
            )
        case Fault.LEFT_PRIZES:
            return {*facts["cards"]} <= {*_left(at, move)}
        case Common.ONLY_MOVE:
            return at.legal == [move]
        case Common.KEEPS:
            return {*facts["cards"]} <= {*at.hand} - {move.card}
    return None


def _unseen(at):
    return without((*chain(*at.match.round.hands), *at.match.round.stock), *at.hand)


def _left(at, move):
    table = at.match.round.table
    return without(table, *move.take) if move.take else (*table, move.card)


def _fifteens(at, move):
    return sum(can_capture(card, _left(at, move), at.match.options.deck) for card in _unseen(at))


def _sweeps(at, card, table):
    now = replace(at.match.round, table=table, hands=put(at.match.round.hands, at.seat, (card,)))
    match, sweep = replace(at.match, round=now), PlayOrTake(card=card, take=table)
    is_legal = not at.game.judge(match, at.seat, sweep)
    return is_legal and bool(first(at.after(sweep, match)[0], EscobaMade))
