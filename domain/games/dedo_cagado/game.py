"""The rules of Dedo Cagado."""

from collections.abc import Iterator
from itertools import chain, combinations
from typing import Any

from domain.actions import Action
from domain.cards import DECKS, Cards, Hands, deal_out, in_order, is_unseen, number, without
from domain.chance import Chance
from domain.events import CardsDealt
from domain.game import Game, not_held, out_of_turn
from domain.games.dedo_cagado import moves
from domain.games.dedo_cagado.moves import Refused, Scored
from domain.games.dedo_cagado.options import LEFT_OUT, DedoCagadoOptions, preset
from domain.games.dedo_cagado.round import DedoCagadoState, DedoMatch, Round, apply
from domain.games.dedo_cagado.sheet import tally
from domain.language import Refusal
from domain.luck import Kind, Measure
from domain.match import Draft, Ending

MOST_REORDERINGS = 30

DedoDraft = Draft[DedoCagadoOptions, Round]


class DedoCagado(Game[DedoCagadoOptions, Round]):
    name = "dedo_cagado"
    title = "Dedo Cagado"
    seat_counts = (2, 3, 4, 5, 6, 7, 8)
    options = DedoCagadoOptions
    round = Round
    state = DedoCagadoState
    actions = (moves.Draw, moves.Discard, moves.MoveCard, moves.Shuffle)
    events = (
        moves.CardDrawn,
        moves.PairDiscarded,
        moves.PairLaidDown,
        moves.CardMoved,
        moves.HandShuffled,
        moves.SeatSafe,
        moves.TurnPassed,
        moves.OddCardShown,
    )
    refusals = Refused
    reasons = Scored
    # A person needs time to discard, and to hide the card just drawn.
    courtesy_ms = 2000
    hand_order_matters = True

    preset = staticmethod(preset)
    apply = staticmethod(apply)
    tally = staticmethod(tally)

    def deck(self, match: DedoMatch) -> Cards:
        return without(DECKS[40], *LEFT_OUT[match.options.deck])

    def deal(self, match: DedoMatch, deck: Cards) -> CardsDealt:
        hands, _ = deal_out(deck, match.playing_order(match.after(match.dealer)), len(deck))
        return CardsDealt(hands=hands)

    def measure(self, match: DedoMatch, deal: CardsDealt) -> Measure:
        """Each card that has no partner in the hand costs 1, or 3 if it is an ace."""
        deck, kinds = self.deck(match), []
        for each in set(map(number, deck)):
            cards = frozenset(card for card in deck if number(card) == each)
            cost = 3 if each == 1 else 1
            kinds.append(Kind(cards, tuple(-cost * (held % 2) for held in range(len(cards) + 1))))
        return Measure(deal.hands, kinds)

    def hand_size(self) -> None:
        return None

    def judge_deal(self, match: DedoMatch, deal: CardsDealt) -> Refusal | None:
        unlisted = without(self.deck(match), *chain(*deal.hands))
        while pair := next(_pairs(unlisted), None):
            unlisted = without(unlisted, *pair)
        # Each card left over must be an unseen one, and any other unseen cards must pair off.
        spare = sum(map(is_unseen, chain(*deal.hands))) - len(unlisted)
        if spare < 0 or spare % 2:
            return Refused.UNPAIRED_CARDS(cards=unlisted) if unlisted else Refused.ODD_UNSEEN()
        return None

    def open(self, draft: DedoDraft) -> None:
        _settle(draft, turn_is_over=True)

    def waits_for(self, match: DedoMatch) -> tuple[int, ...]:
        return (match.round.due,)

    def candidates(self, match: DedoMatch, seat: int) -> Iterator[Action]:
        hands = match.round.hands
        yield from (moves.Discard(cards=pair) for pair in _pairs(hands[seat]))
        if seat == match.round.due:
            yield from (moves.Draw(position=place) for place in range(len(hands[_source(match)])))

    def judge(self, match: DedoMatch, seat: int, action: Action) -> Refusal | None:
        now, hand = match.round, match.round.hands[seat]
        if not hand:
            return Refused.ALREADY_SAFE()
        match action:
            case moves.Draw(position=position):
                source = now.hands[_source(match)]
                return out_of_turn(seat, self.waits_for(match)) or _judge_position(source, position)
            case moves.Discard() if match.options.discard == "automatic":
                return Refused.DISCARDS_ARE_AUTOMATIC()
            case moves.Discard(cards=(first, second)):
                is_pair = first != second and number(first) == number(second)
                return not_held(hand, first, second) or (None if is_pair else Refused.NOT_A_PAIR())
            case _ if now.reorderings[seat] >= MOST_REORDERINGS:
                return Refused.TOO_MANY_REORDERINGS(limit=MOST_REORDERINGS)
            case moves.MoveCard(origin=origin, to=to):
                return _judge_position(hand, origin) or _judge_position(hand, to)
        return None

    def perform(self, draft: DedoDraft, seat: int, action: Action, chance: Chance) -> None:
        now, hand = draft.round, draft.round.hands[seat]
        match action:
            case moves.Draw(position=position):
                source = _source(draft.match)
                card = now.hands[source][position]
                draft.emit(moves.CardDrawn(seat=seat, source=source, position=position, card=card))
                _settle(draft, turn_is_over=True)
            case moves.Discard(cards=cards):
                draft.emit(
                    moves.PairDiscarded(seat=seat, cards=cards, positions=_positions(hand, cards))
                )
                _settle(draft, turn_is_over=not draft.round.hands[now.due])
            case moves.MoveCard(origin=origin, to=to):
                draft.emit(moves.CardMoved(seat=seat, origin=origin, to=to))
            case moves.Shuffle():
                order = chance.shuffled(hand, f"hand/{seat}/{now.shuffles[seat] + 1}")
                draft.emit(moves.HandShuffled(seat=seat, hand=order))

    def hands(self, match: DedoMatch) -> Hands:
        return match.round.hands

    def show(self, match: DedoMatch, viewer: int | None, **hands: Any) -> DedoCagadoState:
        now = match.round
        return DedoCagadoState(
            **hands,
            source=None if match.over else _source(match),
            discarded=now.discarded,
            safe=now.safe,
            reorderings_left=tuple(MOST_REORDERINGS - used for used in now.reorderings),
            odd_card=now.odd_card,
        )


def _pairs(hand: Cards) -> Iterator[Cards]:
    """Every pair, starting with the leftmost card that has a partner and its nearest partner."""
    return (pair for pair in combinations(hand, 2) if number(pair[0]) == number(pair[1]))


def _positions(hand: Cards, cards: Cards) -> tuple[int, ...]:
    return tuple(sorted(map(hand.index, cards)))


def _judge_position(hand: Cards, position: int) -> Refusal | None:
    if 0 <= position < len(hand):
        return None
    return Refused.NO_SUCH_POSITION(position=position, last=len(hand) - 1)


def _source(match: DedoMatch) -> int:
    return next(seat for seat in match.to_the_right(match.round.due) if match.round.hands[seat])


def _lay_down_pairs(draft: DedoDraft, seat: int) -> None:
    while pair := next(_pairs(draft.round.hands[seat]), None):
        places = _positions(draft.round.hands[seat], pair)
        draft.emit(moves.PairLaidDown(seat=seat, cards=in_order(pair), positions=places))


def _settle(draft: DedoDraft, *, turn_is_over: bool) -> None:
    """Make automatic discards, mark the seats that are safe, and pass the turn or end the game."""
    order = draft.match.playing_order(draft.match.after(draft.round.due))
    if draft.match.options.discard == "automatic":
        for seat in order:
            _lay_down_pairs(draft, seat)
    holders = [seat for seat in order if draft.round.hands[seat]]
    for seat in order:
        if seat not in holders and seat not in draft.round.safe:
            draft.emit(moves.SeatSafe(seat=seat))
            draft.score(seat, 1, Scored.SAFE)
    if len(holders) == 1:
        _end_with_loser(draft, holders[0])
    elif turn_is_over:
        draft.emit(moves.TurnPassed(seat=holders[0]))


def _end_with_loser(draft: DedoDraft, loser: int) -> None:
    _lay_down_pairs(draft, loser)
    (odd_card,) = draft.round.hands[loser]
    draft.emit(moves.OddCardShown(seat=loser, card=odd_card))
    draft.end_round()
    draft.end_game(sorted(draft.round.safe), Ending.ONE_HOLDER_LEFT)
