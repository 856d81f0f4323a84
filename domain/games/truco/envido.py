"""The envido: the count, who may call it, the declarations, and what it pays."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import combinations, cycle

from domain.cards import FIGURES, Card, Cards, number, suit
from domain.games.truco.duels import DUEL_FALTA
from domain.games.truco.messages import Refused, Scored
from domain.games.truco.moves import CALLS, CONTEST_OF, CallName, CardsShown, CountDeclared
from domain.games.truco.options import MALAS
from domain.games.truco.round import Round, TrucoDraft, TrucoMatch, in_the_round
from domain.language import Refusal
from domain.looks import ask

WORTH: dict[CallName, int] = {"envido": 2, "real_envido": 3}
HOUSE_FALTA = 15
HOUSE_REAL_ENVIDO_COUNT = 30


def pips(card: Card) -> int:
    return 0 if number(card) in FIGURES else number(card)


def count_of(cards: Cards) -> int:
    """The count of one card, or of two or three of a suit."""
    return sum(map(pips, cards)) + (20 if len(cards) > 1 else 0)


def proof(hand: Cards) -> Cards:
    """The cards that make the hand's count: its best two of a suit, or else its best one."""
    suited = [pair for pair in combinations(hand, 2) if suit(pair[0]) == suit(pair[1])]
    choices: list[Cards] = [*suited, *((card,) for card in hand)]
    return max(choices, key=count_of)


def envido_count(hand: Cards) -> int:
    return count_of(proof(hand))


def falta(match: TrucoMatch, winner: int) -> int:
    if match.round.duel:
        return DUEL_FALTA
    options, leading = match.options, max(match.scores)
    if options.falta == "malas_win" and leading < options.malas:
        return options.target - match.scores[winner]
    if options.falta == "malas_end" and leading < options.malas:
        return options.malas - leading
    return options.target - leading


def judge_call(match: TrucoMatch, seat: int, call: CallName) -> Refusal | None:
    now = match.round
    if match.options.bets == "house":
        return _judge_house_call(match, seat, call)
    chain = [bid.call for bid in now.chain("envido")]
    if now.waiting and CONTEST_OF[now.waiting.call] == "envido":
        is_higher = CALLS["envido"].index(call) > CALLS["envido"].index(chain[-1])
        is_second_envido = call == "envido" and chain == ["envido"]
        return None if is_higher or is_second_envido else Refused.ENVIDO_OUT_OF_ORDER()
    if chain:
        return Refused.ENVIDO_PLAYED()
    if now.flores:
        return Refused.ENVIDO_AFTER_FLOR()
    if now.stake > 1:
        return Refused.ENVIDO_AFTER_TRUCO()
    return None if now.hands[seat] == now.dealt[seat] else Refused.ENVIDO_AFTER_CARD()


def _judge_house_call(match: TrucoMatch, seat: int, call: CallName) -> Refusal | None:
    if call == "real_envido":
        return Refused.NOT_IN_HOUSE_BETS(call=call)
    if waiting := match.round.waiting:
        return Refused.NO_RAISES(call=waiting.call)
    if match.round.chain("envido"):
        return Refused.ENVIDO_PLAYED()
    if call == "falta_envido" and match.scores[match.side(seat)] >= MALAS:
        return Refused.FALTA_FROM_FIFTEEN()
    return None


def if_accepted(match: TrucoMatch, chain: Sequence[CallName], winner: int) -> int:
    if chain[-1] != "falta_envido":
        return sum(WORTH[each] for each in chain)
    return HOUSE_FALTA if match.options.bets == "house" else falta(match, winner)


def if_declined(chain: Sequence[CallName]) -> int:
    return sum(WORTH[each] for each in chain[:-1]) or 1


def settle_declined(draft: TrucoDraft) -> None:
    chain = draft.round.chain("envido")
    last, points = chain[-1], if_declined([bid.call for bid in chain])
    draft.score(draft.match.side(last.seat), points, Scored.CALL_DECLINED, call=last.call)


def settle_accepted(draft: TrucoDraft) -> None:
    _declare(draft)
    match, chain = draft.match, [bid.call for bid in draft.round.chain("envido")]
    *earlier, (seat, count) = _declared(draft.round)
    side, call = match.side(seat), chain[-1]
    if _is_house_envido(match) and count >= HOUSE_REAL_ENVIDO_COUNT:
        draft.score(side, WORTH["real_envido"], Scored.REAL_ENVIDO, seat=seat, count=count)
        return
    points = if_accepted(match, chain, side)
    if not earlier:
        draft.score(side, points, Scored.ENVIDO_SON_BUENAS, call=call, seat=seat, count=count)
        return
    rival, beaten = earlier[-1]
    reason = Scored.ENVIDO_WON if count > beaten else Scored.ENVIDO_WON_BY_MANO
    draft.score(side, points, reason, call=call, seat=seat, count=count, rival=rival, beaten=beaten)


def show_proof(draft: TrucoDraft) -> None:
    if declared := _declared(draft.round):
        winner, _ = declared[-1]
        cards = ask(proof, draft.round.dealt[winner])
        draft.emit(CardsShown(seat=winner, cards=cards, contest="envido"))


def _declared(now: Round) -> list[tuple[int, int]]:
    """The seats that said a count, with it. Each beat the one before."""
    return [(said.seat, said.count) for said in now.declarations if said.count is not None]


def _is_house_envido(match: TrucoMatch) -> bool:
    return match.options.bets == "house" and match.round.chain("envido")[-1].call == "envido"


@cache
def _counts_at_least(least: int) -> Callable[[Cards], bool]:
    return lambda hand: envido_count(hand) >= least


def _declare(draft: TrucoDraft) -> None:
    """A count that is not said is not looked at, so the referee need not know it."""
    match, dealt = draft.match, draft.round.dealt
    order = in_the_round(match, match.round.mano)

    def count(seat: int) -> int:
        return ask(envido_count, dealt[seat])

    leader, *silent = order
    draft.emit(CountDeclared(seat=leader, count=count(leader)))
    for seat in cycle(order):
        behind = [each for each in silent if match.side(each) != match.side(leader)]
        if not behind:
            break
        if seat in behind:
            silent.remove(seat)
            to_win = count(leader) + (order.index(seat) > order.index(leader))
            leader = seat if ask(_counts_at_least(to_win), dealt[seat]) else leader
            draft.emit(CountDeclared(seat=seat, count=count(seat) if seat == leader else None))
    # With house bets a count of 30 pays more, so a silent partner who holds one speaks up.
    if _is_house_envido(match) and count(leader) < HOUSE_REAL_ENVIDO_COUNT:
        pays_more = _counts_at_least(HOUSE_REAL_ENVIDO_COUNT)
        if holders := [seat for seat in order if ask(pays_more, dealt[seat])]:
            best = max(holders, key=count)
            draft.emit(CountDeclared(seat=best, count=count(best)))
