from itertools import chain

from domain.cards import number
from domain.games.dedo_cagado.moves import SeatSafe
from tests.quick.advice.truths.position import first
from worker.bots.dedo_cagado.reasons import Fault, Why

# These tell of the round's history, or of the expert's odds.
OPINIONS = {
    Why.SHUFFLE,
    Why.HABIT,
    Why.BLIND,
    Why.SAFEST,
    Why.BEST_CHANCE,
    Fault.RISKIER,
    Fault.KEPT_ACE,
}


def holds(at, move, claim):
    hands, (ground, facts) = at.match.round.hands, claim
    offered = hands[at.game.view(at.match, at.seat).source]
    aces = [card for card in chain(*hands) if number(card) == 1]
    match ground:
        case Why.PAIR:
            return len({*map(number, facts["cards"])}) == 1
        case Why.LAST_PAIR:
            return first(at.after(move)[0], SeatSafe).seat == at.seat
        case Why.ONLY_CARD:
            return len(offered) == 1
        case Why.KNOWN | Fault.DREW_ACE:
            return offered[move.position] == facts["card"]
        case Why.PAIRS_WITH:
            return facts["card"] in at.hand and number(facts["card"]) == number(
                offered[move.position]
            )
        case Why.NO_ACE:
            return offered[move.position] not in aces
        case Why.AVOIDS_ACE:
            return offered[facts["position"]] == facts["card"] != offered[move.position]
        case Why.HOLDS_ODD_CARD:
            return len(aces) == 1 and aces[0] in at.hand
    return None
