"""The ranking of the cards, who takes a trick, pardas, and who takes the round."""

from collections.abc import Sequence

from domain.cards import SUITS, Card
from domain.events import SeatCard
from domain.games.truco.messages import Scored
from domain.options import Preset


def _ranks(*high_to_low: str) -> dict[Card, int]:
    """Each argument is a group of equal cards, in which a bare number stands for all four."""
    return {
        card: rank
        for rank, group in enumerate(reversed(high_to_low))
        for name in group.split()
        for card in ([name + suit for suit in SUITS] if name.isdigit() else [name])
    }


RANKS: dict[Preset, dict[Card, int]] = {
    "house": _ranks("1", "12", "11", "10", "7", "6", "5", "4", "3 2"),
    "traditional": _ranks(
        "1e", "1b", "7e", "7o", "3", "2", "1o 1c", "12", "11", "10", "7c 7b", "6", "5", "4"
    ),
}
_HIGHEST = {ranking: sorted(ranks, key=ranks.__getitem__)[-4:] for ranking, ranks in RANKS.items()}


def card_worth(card: Card, ranking: Preset) -> int:
    """The bonus puts a hand with more of the four highest cards above any with fewer."""
    return RANKS[ranking][card] + 20 * (card in _HIGHEST[ranking])


def trick_winner(trick: Sequence[SeatCard], ranking: Preset) -> int | None:
    """The first seat to play the highest rank, or None, a parda, if both sides played it."""
    ranks = RANKS[ranking]
    highest = max(ranks[play.card] for play in trick)
    best = [play.seat for play in trick if ranks[play.card] == highest]
    return best[0] if len({seat % 2 for seat in best}) == 1 else None


def round_winner(winners: Sequence[int | None], mano: int) -> tuple[int, Scored] | None:
    """The side that these tricks give the round to, and why; None while it is still open."""
    decided = [seat % 2 for seat in winners if seat is not None]
    if None not in winners:
        twice = [side for side in (0, 1) if decided.count(side) == 2]
        return (twice[0], Scored.TWO_TRICKS) if twice else None
    if decided:
        return decided[0], Scored.FIRST_TRICK_AFTER_PARDA
    return (mano % 2, Scored.THREE_PARDAS) if len(winners) == 3 else None
