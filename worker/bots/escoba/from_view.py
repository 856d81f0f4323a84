"""From what a seat sees to the bits of `position`, and back to an action."""

from collections.abc import Iterable, Iterator, Sequence

from domain.cards import DECKS, SUITS, Card, suit
from domain.events import Fact
from domain.games.escoba.fifteen import VALUES
from domain.games.escoba.moves import CardLaidSeen, CardsCaptured, HandsRefilledSeen, PlayOrTake
from domain.games.escoba.options import EscobaOptions
from domain.games.escoba.round import EscobaState
from domain.table.view import View
from worker.bots.escoba.bits import members
from worker.bots.escoba.inference import even_odds, greed_ratio, weigh_play
from worker.bots.escoba.plays import Play
from worker.bots.escoba.position import NOBODY, Position, Rules, face_down, unseen_by

BITS = {
    deck: {card: 4 * (VALUES[deck][card] - 1) + list(SUITS).index(suit(card)) for card in cards}
    for deck, cards in DECKS.items()
}
NAMES = {deck: {bit: card for card, bit in bits.items()} for deck, bits in BITS.items()}


def bits_of(cards: Iterable[Card], deck: int) -> int:
    return sum(1 << BITS[deck][card] for card in cards)


def action_for(play: Play, deck: int) -> PlayOrTake:
    take = tuple(NAMES[deck][card] for card in members(play.take))
    return PlayOrTake(card=NAMES[deck][play.card], take=take)


def rules_of(options: EscobaOptions, seats: int) -> Rules:
    return Rules(
        seats=seats,
        sides=options.sides,
        deck=options.deck,
        card_must_capture=options.must_capture == "card",
        hand_must_capture=options.must_capture == "hand",
        penalty=options.penalty if options.must_capture == "penalty" else 0,
        sweep_of_four=options.sweep == "four_cards",
        setenta=options.scoring == "setenta",
        fournier=options.scoring == "fournier",
    )


def position_of(rules: Rules, view: View) -> Position:
    """The viewer is to play. Unseen cards stand in for the other hands, to give their sizes."""
    state, seat = view.state, view.seat
    assert isinstance(state, EscobaState)
    assert seat is not None
    assert view.dealer is not None
    right = -1 if view.options.direction == "clockwise" else 1
    position = Position(
        hands=[bits_of(state.hand, rules.deck) * (each == seat) for each in range(rules.seats)],
        piles=[bits_of(pile, rules.deck) for pile in state.captured],
        points=list(state.escobas),
        table=bits_of(state.table, rules.deck),
        stock_size=state.stock_size,
        due=seat,
        first=(view.dealer + right) % rules.seats,
        last_capturer=NOBODY if state.last_capturer is None else state.last_capturer % rules.sides,
    )
    position.points[seat % rules.sides] -= state.missed * rules.penalty
    unseen = members(unseen_by(rules, position, seat))
    for other, held in enumerate(state.hand_sizes):
        if other != seat:
            position.hands[other] = sum(1 << unseen.pop() for _ in range(held))
    return position


def odds_from(
    rules: Rules, position: Position, history: Sequence[Fact], greed: float
) -> list[list[float]]:
    """Weigh the others' plays since the last deal. A partner is taken to be wary."""
    odds, unseen = even_odds(rules.seats), face_down(rules, position)
    for seat, table, card, take in next(_deals_undone(rules, position.table, history)):
        unseen |= 1 << card
        if seat != position.due:
            is_rival = (seat - position.due) % rules.sides != 0
            weigh_play(rules, odds[seat], table, card, take, unseen, greed * is_rival)
    return odds


def greed_from(rules: Rules, position: Position, history: Sequence[Fact]) -> float:
    """The chance that the rivals are greedy. What a seat played later shows what it passed over."""
    odds, untaken = 1.0, (1 << rules.deck) - 1 - sum(position.piles)
    for deal in _deals_undone(rules, position.table, history):
        hands = [0] * rules.seats
        for seat, table, card, take in deal:
            hands[seat] |= 1 << card
            untaken |= take | 1 << card
            if (seat - position.due) % rules.sides:
                unseen = untaken & ~table & ~hands[seat]
                odds *= greed_ratio(rules, table, unseen, hands[seat], card, take)
    return odds / (1 + odds)


def _deals_undone(
    rules: Rules, table: int, history: Sequence[Fact]
) -> Iterator[list[tuple[int, int, int, int]]]:
    """From the latest back, each deal's plays: the seat, the table it met, its card and take."""
    plays: list[tuple[int, int, int, int]] = []
    for fact in reversed(history):
        if isinstance(fact, HandsRefilledSeen):
            yield plays
            plays = []
        elif isinstance(fact, CardLaidSeen | CardsCaptured):
            card = BITS[rules.deck][fact.card]
            take = bits_of(fact.take, rules.deck) if isinstance(fact, CardsCaptured) else 0
            table ^= take or 1 << card
            plays.append((fact.seat, table, card, take))
    yield plays
