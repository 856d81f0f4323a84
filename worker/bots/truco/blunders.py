"""Moves that are certain to be wrong. The network has met some positions too seldom to be sure."""

from worker.bots.truco.deck import NO_CARD, RANK, Array
from worker.bots.truco.inference import unseen_cards
from worker.bots.truco.position import Move, Position, side_with_round


def rule_out_blunders(now: Position, allowed: Array) -> None:
    """`allowed` says of each move whether it may be made."""
    side, best = now.seat % 2, now.hands[now.seat, 0]
    rival_needs = now.target - now.scores[1 - side]
    # Playing on costs no more than folding, unless it lets a rival call a house envido.
    allowed[Move.FOLD.value] &= now.house_bets
    if now.envido_waits:
        allowed[Move.DECLINE.value] &= now.forfeit < rival_needs
    elif now.stake >= rival_needs or _winner(now, 1 - side, best) == side:
        allowed[Move.DECLINE.value] = allowed[Move.FOLD.value] = False
    elif now.truco_waits and _winner(now, side, best) == 1 - side:
        allowed[Move.ACCEPT.value] = False
    # A lower card that loses the round, when the best one need not.
    for place in (1, 2):
        if allowed[place] and _winner(now, side, now.hands[now.seat, place]) == 1 - side:
            allowed[place] = _winner(now, side, best) == 1 - side


def _winner(now: Position, lucky: int, own: int) -> int:
    """Who has the round if the seat plays `own` to this trick, and `lucky` the best card unseen."""
    rank, unseen = RANK[now.ranking], unseen_cards(now)
    best_unseen = even = odd = 0
    for card in range(NO_CARD):
        if unseen[card]:
            best_unseen = max(best_unseen, rank[card])
    for seat in range(now.seats):
        best = rank[now.played[seat, now.trick]]
        if not best and seat == now.seat:
            best = rank[own]
        elif not best and seat % 2 == lucky and not now.folded[seat]:
            best = best_unseen
        even, odd = (even, max(odd, best)) if seat % 2 else (max(even, best), odd)
    return side_with_round(now, now.trick + 1, int(even > odd) - int(even < odd))
