"""The rules of La Brisca."""

from collections.abc import Iterator
from typing import Any

from domain.actions import PLAYS, Action, Play
from domain.cards import DECKS, SUITS, Card, Cards, Hands, deal_out, suit, without
from domain.chance import Chance
from domain.events import CardPlayed, CardsDealt, PointsScored, RoundEnded
from domain.game import Game, not_held, out_of_turn
from domain.games.brisca import moves
from domain.games.brisca.moves import Refused, Scored
from domain.games.brisca.options import BriscaOptions, preset
from domain.games.brisca.round import BriscaMatch, BriscaState, Round, apply
from domain.games.brisca.sheet import tally
from domain.games.brisca.tricks import POINTS, card_points, exchanges_for, winning
from domain.language import Phrase, Refusal
from domain.looks import first_that
from domain.luck import Measure
from domain.match import Draft, most
from domain.scene import Retold, Scene
from domain.tally import given_for

BriscaDraft = Draft[BriscaOptions, Round]

_LEVEL = Phrase(
    "The card points are tied, so nobody gets the round's point",
    "Hay empate a tantos, así que nadie se lleva el punto de la mano",
)


class Brisca(Game[BriscaOptions, Round]):
    name = "brisca"
    title = "La Brisca"
    seat_counts = (2, 3, 4, 5, 6)
    options = BriscaOptions
    round = Round
    state = BriscaState
    actions = (Play, moves.Exchange)
    events = (moves.TrumpExchanged, moves.TrickTaken, moves.StockDrawn)
    refusals = Refused
    reasons = Scored
    face_up_key = "trump"

    preset = staticmethod(preset)
    apply = staticmethod(apply)
    tally = staticmethod(tally)

    def deck(self, match: BriscaMatch) -> Cards:
        cards = DECKS[match.options.deck]
        twos = [f"2{initial}" for initial in SUITS]
        return without(cards, *twos[: len(cards) % match.seats])

    def deal(self, match: BriscaMatch, deck: Cards) -> CardsDealt:
        hands, rest = deal_out(deck, match.playing_order(match.right_of(match.dealer)), 3)
        return CardsDealt(hands=hands, face_up=rest[:1], stock=rest[1:])

    def measure(self, match: BriscaMatch, deal: CardsDealt) -> Measure:
        """Draws are left out, since who gets which depends on the play."""
        (turned,) = deal.face_up
        return Measure.by_card(
            deal.hands,
            without(self.deck(match), turned),
            lambda card: POINTS[card] + 10 * (suit(card) == suit(turned)),
        )

    def waits_for(self, match: BriscaMatch) -> tuple[int, ...]:
        return (match.round.due,)

    def candidates(self, match: BriscaMatch, seat: int) -> Iterator[Action]:
        now = match.round
        if seat == now.due:
            yield from (PLAYS[card] for card in now.hands[seat])
            if match.options.exchange and (card := exchanges_for(now.trump)) in now.hands[seat]:
                yield moves.Exchange(card=card)

    def judge(self, match: BriscaMatch, seat: int, action: Action) -> Refusal | None:
        assert isinstance(action, Play | moves.Exchange)
        judge_card = _judge_play if isinstance(action, Play) else _judge_exchange
        return (
            out_of_turn(seat, self.waits_for(match))
            or not_held(match.round.hands[seat], action.card)
            or judge_card(match, seat, action.card)
        )

    def perform(self, draft: BriscaDraft, seat: int, action: Action, chance: Chance) -> None:
        match action:
            case moves.Exchange(card=card):
                draft.emit(moves.TrumpExchanged(seat=seat, card=card, taken=draft.round.trump))
            case Play(card=card):
                is_last = len(draft.round.trick) == draft.match.seats - 1
                draft.emit(CardPlayed(seat=seat, card=card))
                if is_last:
                    _finish_trick(draft)

    def ties(self, ended: RoundEnded, scene: Scene[BriscaOptions]) -> Iterator[Retold]:
        is_won = given_for(scene.each(PointsScored), Scored.MOST_CARD_POINTS)
        if scene.options.scoring == "rounds" and not is_won:
            yield Retold(_LEVEL, {})
        yield from super().ties(ended, scene)

    def hands(self, match: BriscaMatch) -> Hands:
        return match.round.hands

    def show(self, match: BriscaMatch, viewer: int | None, **hands: Any) -> BriscaState:
        now = match.round
        return BriscaState(
            **hands,
            trump=now.trump or None,
            stock_size=len(now.stock),
            trick=now.trick,
            last_trick=now.last_trick,
            played=now.played,
            takers=now.takers,
            points=now.points or (0,) * match.sides,
            exposed=now.exposed,
        )


def _judge_play(match: BriscaMatch, seat: int, card: Card) -> Refusal | None:
    now = match.round
    if match.options.follow == "free" or not now.trick:
        return None
    led = suit(now.trick[0].card)
    is_off_suit = suit(card) not in (led, now.trumps)
    if is_off_suit and first_that(lambda held: suit(held) == led, now.hands[seat]):
        return Refused.MUST_FOLLOW_SUIT(led=led, one=moves.ONE_OF[led])
    return None


def _judge_exchange(match: BriscaMatch, seat: int, card: Card) -> Refusal | None:
    now = match.round
    if not match.options.exchange:
        return Refused.NO_EXCHANGE()
    if not now.stock:
        return Refused.TRUMP_DRAWN()
    if seat not in now.takers:
        return Refused.EXCHANGE_NEEDS_TRICK()
    if card != exchanges_for(now.trump):
        return Refused.WRONG_EXCHANGE(card=card, turned=now.trump)
    return None


def _finish_trick(draft: BriscaDraft) -> None:
    match = draft.match
    now, seats = match.round, match.seats
    taker = winning(now.trick, now.trumps).seat
    draft.emit(moves.TrickTaken(seat=taker, points=card_points(play.card for play in now.trick)))
    if now.stock:
        order = match.playing_order(taker)
        cards = tuple([now.stock[order.index(seat)] for seat in range(seats)])
        draft.emit(
            moves.StockDrawn(cards=cards, turned_to=order[-1] if len(now.stock) == seats else None)
        )
    elif not now.hands[taker]:
        _score_round(draft)


def _score_round(draft: BriscaDraft) -> None:
    match, now = draft.match, draft.round
    if match.options.scoring == "card_points":
        for side, points in enumerate(now.points):
            if points:
                draft.score(side, points, Scored.CARD_POINTS)
    elif (leader := most(now.points)) is not None:
        draft.score(leader, 1, Scored.MOST_CARD_POINTS, count=now.points[leader])
    if match.options.bonuses:
        sides = [match.side(seat) for seat in now.takers]
        ace_trick = now.played.index(f"1{now.trumps}") // match.seats
        draft.score(sides[ace_trick], 1, Scored.BRISCA)
        if len(set(sides)) == 1:
            draft.score(sides[0], 1, Scored.BAZA)
    draft.end_round()
    draft.end_game_at(match.options.target)
