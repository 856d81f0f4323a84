"""Signs between partners: who may make one, and which are true of a hand."""

from domain.cards import Cards
from domain.games.truco.envido import envido_count
from domain.games.truco.messages import Refused
from domain.games.truco.moves import Sign, Signal
from domain.games.truco.round import TrucoMatch, TrucoState
from domain.games.truco.tricks import RANKS
from domain.language import Refusal

MOST_SIGNS = 6
GOOD_COUNT = 27

_RANK = RANKS["traditional"]
# Best first, each with the rank that it stands for.
CARD_SIGNS: dict[Sign, int] = {
    "1e": _RANK["1e"],
    "1b": _RANK["1b"],
    "7e": _RANK["7e"],
    "7o": _RANK["7o"],
    "three": _RANK["3o"],
    "two": _RANK["2o"],
    "false_ace": _RANK["1o"],
}


def judge_sign(match: TrucoMatch, seat: int) -> Refusal | None:
    if not match.options.signals:
        return Refused.NO_SIGNALS()
    if match.round.duel:
        return Refused.SIGN_IN_DUELS()
    if seat in match.round.folded:
        return Refused.SIGN_AFTER_FOLD()
    if sum(made.seat == seat for made in match.round.signs) >= MOST_SIGNS:
        return Refused.TOO_MANY_SIGNS(limit=MOST_SIGNS)
    return None


def true_signs(hand: Cards) -> list[Sign]:
    held = {_RANK[card] for card in hand}
    signs = [sign for sign, rank in CARD_SIGNS.items() if rank in held]
    if envido_count(hand) >= GOOD_COUNT:
        signs.append("envido")
    return signs or ["nothing"]


def next_true_sign(state: TrucoState, seat: int) -> Signal | None:
    """A true sign that the seat has yet to make, while it still holds all three cards."""
    made = [each.sign for each in state.signs if each.seat == seat]
    if state.duels or len(state.hand) < 3 or seat in state.folded or len(made) >= MOST_SIGNS:
        return None
    return next((Signal(sign=sign) for sign in true_signs(state.hand) if sign not in made), None)
