"""The count at the end of a round of Escoba."""

from collections.abc import Callable

from domain.cards import DECKS, SUITS, Card, Cards, number, suit
from domain.games.escoba.moves import Scored, TableCleared
from domain.games.escoba.options import EscobaOptions
from domain.games.escoba.round import Round
from domain.match import Draft, Ending, leaders, most

EscobaDraft = Draft[EscobaOptions, Round]

_SETENTA = {7: 21, 6: 18, 1: 16, 5: 15, 4: 14, 3: 13, 2: 12}


def oros(pile: Cards) -> int:
    return sum(suit(card) == "o" for card in pile)


def sevens(pile: Cards) -> int:
    return sum(number(card) == 7 for card in pile)


def setenta(pile: Cards) -> int:
    """The sum of the best card of each suit, or 0 for a pile that lacks a suit."""
    best = [
        max((_SETENTA.get(number(card), 10) for card in pile if suit(card) == each), default=0)
        for each in SUITS
    ]
    return sum(best) if all(best) else 0


def card_worth(card: Card) -> int:
    return 10 if card == "7o" else 3 * sevens((card,)) + oros((card,))


def finish_round(draft: EscobaDraft) -> None:
    now = draft.round
    if now.table and now.last_capturer is not None:
        draft.emit(TableCleared(seat=now.last_capturer, cards=now.table))
    _score_piles(draft)
    if draft.match.options.scoring == "fournier":
        _score_fournier(draft)
    _charge_penalties(draft)
    draft.end_round()
    _end_game_if_decided(draft)


def _score_piles(draft: EscobaDraft) -> None:
    for side, count in enumerate(draft.round.escobas):
        if count:
            draft.score(side, count, Scored.ESCOBAS, count=count)
    _score_most(draft, len, Scored.MOST_CARDS)
    _score_most(draft, oros, Scored.MOST_OROS)
    for side, pile in enumerate(draft.round.captured):
        if "7o" in pile:
            draft.score(side, 1, Scored.SEVEN_OF_OROS)
    if draft.match.options.scoring == "setenta":
        _score_most(draft, setenta, Scored.SETENTA)
    else:
        _score_most(draft, sevens, Scored.MOST_SEVENS)


def _score_most(draft: EscobaDraft, count: Callable[[Cards], int], reason: Scored) -> None:
    counts = [count(pile) for pile in draft.round.captured]
    if (side := most(counts)) is not None:
        draft.score(side, 1, reason, count=counts[side])


def _score_fournier(draft: EscobaDraft) -> None:
    piles = draft.round.captured
    for side, pile in enumerate(piles):
        if oros(pile) == oros(DECKS[draft.match.options.deck]):
            draft.score(side, 1, Scored.ALL_OROS)
        if sevens(pile) == len(SUITS):
            draft.score(side, 1, Scored.ALL_SEVENS)
        if len(piles) == 2 and len(piles[1 - side]) < 10:
            draft.score(side, 2, Scored.UNDER_TEN_CARDS, count=len(piles[1 - side]))


def _charge_penalties(draft: EscobaDraft) -> None:
    for seat, count in enumerate(draft.round.missed):
        if cost := count * draft.match.options.penalty:
            side = draft.match.side(seat)
            draft.score(side, -cost, Scored.MISSED_CAPTURES, seat=seat, count=count)


def _end_game_if_decided(draft: EscobaDraft) -> None:
    match, options = draft.match, draft.match.options
    capturers = [side for side, pile in enumerate(draft.round.captured) if pile]
    if options.scoring == "fournier" and match.sides == 2 and len(capturers) == 1:
        draft.end_game(capturers, Ending.ONLY_SIDE_TO_CAPTURE)
    elif options.target is not None:
        draft.end_game_at(options.target)
    elif options.rounds == match.round_number:
        draft.end_game(leaders(match.scores), Ending.ROUNDS_PLAYED)
