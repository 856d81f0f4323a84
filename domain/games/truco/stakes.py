"""What a call, an answer or a fold would put at stake."""

from domain.actions import Action
from domain.games.truco import envido, flor
from domain.games.truco.moves import CONTEST_OF, Call, Decline, Fold
from domain.games.truco.round import Stake, TrucoMatch, in_the_round

SIDE_BETS = {"envido": envido, "flor": flor}


def stake_of(match: TrucoMatch, seat: int, action: Action) -> Stake:
    """The stake of a legal call, answer or fold. A call is assumed to be accepted."""
    now, side = match.round, match.side(seat)
    if isinstance(action, Fold):
        is_last = sum(match.side(each) == side for each in in_the_round(match, 0)) == 1
        return Stake(win=0, lose=now.stake + has_fold_bonus(match) if is_last else 0)
    raised = [action.call] if isinstance(action, Call) else []
    contest = CONTEST_OF[raised[0] if raised else now.unanswered[-1].call]
    chain, side_bet = [bid.call for bid in now.chain(contest)] + raised, SIDE_BETS.get(contest)
    if isinstance(action, Decline):
        return Stake(win=0, lose=side_bet.if_declined(chain) if side_bet else now.stake)
    win, lose = (
        side_bet.if_accepted(match, chain, winner) if side_bet else len(chain) + 1
        for winner in (side, 1 - side)
    )
    return Stake(win=win, lose=lose)


def has_fold_bonus(match: TrucoMatch) -> bool:
    now = match.round
    is_untouched = not (now.trick or now.tricks or now.calls or now.flores)
    return match.options.bets == "traditional" and is_untouched
