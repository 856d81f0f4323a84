"""The rules of La Escoba."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from domain.actions import Action
from domain.cards import DECKS, Card, Cards, Hands, deal_out, without
from domain.chance import Chance
from domain.events import CardsDealt, PointsScored
from domain.game import Game, not_held, out_of_turn
from domain.games.escoba import moves
from domain.games.escoba.fifteen import FIFTEEN, MOST_CAPTURES_LISTED, can_capture, captures, total
from domain.games.escoba.moves import Refused, Scored
from domain.games.escoba.options import EscobaOptions, preset
from domain.games.escoba.round import EscobaMatch, EscobaState, Round, apply
from domain.games.escoba.scoring import EscobaDraft, card_worth, finish_round
from domain.games.escoba.sheet import tally
from domain.language import Refusal
from domain.looks import first_that
from domain.luck import Measure
from domain.match import Ending, leaders
from domain.scene import Retold, Scene


class Escoba(Game[EscobaOptions, Round]):
    name = "escoba"
    title = "La Escoba"
    seat_counts = (2, 3, 4, 5, 6)
    options = EscobaOptions
    round = Round
    state = EscobaState
    actions = (moves.PlayOrTake, moves.Continue, moves.Stop)
    events = (
        moves.CardLaid,
        moves.CardsCaptured,
        moves.OpeningTaken,
        moves.EscobaMade,
        moves.HandsRefilled,
        moves.TableCleared,
        moves.Continued,
        moves.Stopped,
    )
    refusals = Refused
    reasons = Scored
    named_reasons = moves.NAMED_REASONS
    face_up_key = "table"

    preset = staticmethod(preset)
    apply = staticmethod(apply)
    tally = staticmethod(tally)

    def deck(self, match: EscobaMatch) -> Cards:
        return DECKS[match.options.deck]

    def deal(self, match: EscobaMatch, deck: Cards) -> CardsDealt:
        hands, rest = _deal_three_each(match, deck)
        return CardsDealt(hands=hands, face_up=rest[:4], stock=rest[4:])

    def measure(self, match: EscobaMatch, deal: CardsDealt) -> Measure:
        """The deal settles every refill too."""
        refills, _ = deal_out(deal.stock, match.to_the_right(match.dealer), len(deal.stock))
        hands = tuple(hand + more for hand, more in zip(deal.hands, refills, strict=True))
        return Measure.by_card(hands, without(self.deck(match), *deal.face_up), card_worth)

    def face_up_shown(self, match: EscobaMatch, actions: Sequence[Action]) -> Cards:
        plays = [action for action in actions if isinstance(action, moves.PlayOrTake)]
        unplayed = without(self.deck(match), *[play.card for play in plays])
        taken = {card for play in plays for card in play.take}
        return unplayed if len(unplayed) == 4 else tuple(filter(taken.__contains__, unplayed))

    def open(self, draft: EscobaDraft) -> None:
        options, table, dealer = draft.match.options, draft.round.table, draft.match.dealer
        fifteens, spare = divmod(total(table, options.deck), FIFTEEN)
        two_groups = fifteens == 2 and can_capture(table[0], table[1:], options.deck)
        if options.opening_escoba and not spare and (fifteens == 1 or two_groups):
            draft.emit(moves.OpeningTaken(seat=dealer, cards=table))
            for _ in range(fifteens):
                draft.emit(moves.EscobaMade(seat=dealer))

    def waits_for(self, match: EscobaMatch) -> tuple[int, ...]:
        return (match.round.due,)

    def to_act(self, match: EscobaMatch) -> tuple[int, ...]:
        if match.over == "round" and match.round_number and match.options.open_ended:
            return tuple(seat for seat in range(match.seats) if seat not in match.round.continuing)
        return super().to_act(match)

    def candidates(self, match: EscobaMatch, seat: int) -> Iterator[Action]:
        now = match.round
        if match.over:
            yield from (moves.Continue(), moves.Stop())
        elif seat == now.due:
            for card in now.hands[seat]:
                takes = islice(captures(card, now.table, match.options.deck), MOST_CAPTURES_LISTED)
                yield from (moves.PlayOrTake(card=card, take=take) for take in takes)
            yield from (moves.PlayOrTake(card=card) for card in now.hands[seat])

    def judge(self, match: EscobaMatch, seat: int, action: Action) -> Refusal | None:
        if not isinstance(action, moves.PlayOrTake):
            return out_of_turn(seat, self.to_act(match)) if match.over else Refused.NO_VOTE_NOW()
        if match.over:
            return Refused.VOTE_PENDING()
        hand = match.round.hands[seat]
        if refusal := out_of_turn(seat, self.to_act(match)) or not_held(hand, action.card):
            return refusal
        if action.take:
            return _judge_capture(match, action.card, action.take)
        return _judge_laying(match, hand, action.card)

    def perform(self, draft: EscobaDraft, seat: int, action: Action, chance: Chance) -> None:
        match action:
            case moves.Continue():
                draft.emit(moves.Continued(seat=seat))
            case moves.Stop():
                draft.emit(moves.Stopped(seat=seat))
                draft.end_game(leaders(draft.match.scores), Ending.STOPPED)
            case moves.PlayOrTake(card=card, take=take):
                _play(draft, seat, card, take)

    def retell(self, scored: PointsScored, scene: Scene[EscobaOptions]) -> Retold | None:
        phrase = moves.NAMED_REASONS.get(Scored[scored.reason.upper()])
        return Retold(phrase, {"other": 1 - scored.side}) if phrase else None

    def hands(self, match: EscobaMatch) -> Hands:
        return match.round.hands

    def show(self, match: EscobaMatch, viewer: int | None, **hands: Any) -> EscobaState:
        now = match.round
        playable = hands["hand"] if viewer == now.due else ()
        return EscobaState(
            **hands,
            table=now.table,
            opening=now.opening,
            stock_size=len(now.stock),
            captured=now.captured or ((),) * match.sides,
            escobas=now.escobas or (0,) * match.sides,
            last_capturer=now.last_capturer,
            missed=now.missed[viewer] if now.missed and viewer is not None else 0,
            continuing=now.continuing,
            unlisted_captures=tuple(card for card in playable if _has_unlisted(match, card)),
        )


def _deal_three_each(match: EscobaMatch, cards: Cards) -> tuple[Hands, Cards]:
    return deal_out(cards, match.to_the_right(match.dealer), 3)


def _has_unlisted(match: EscobaMatch, card: Card) -> bool:
    takes = captures(card, match.round.table, match.options.deck)
    return any(islice(takes, MOST_CAPTURES_LISTED, None))


def _capturing_card(match: EscobaMatch, cards: Cards) -> Card | None:
    """The first of these cards that could capture."""
    table, deck = match.round.table, match.options.deck
    return first_that(lambda card: can_capture(card, table, deck), cards)


def _judge_capture(match: EscobaMatch, card: Card, take: Cards) -> Refusal | None:
    if absent := [each for each in take if each not in match.round.table]:
        return Refused.NOT_ON_TABLE(card=absent[0])
    if len(set(take)) < len(take):
        return Refused.TAKEN_TWICE()
    made = total((card, *take), match.options.deck)
    return None if made == FIFTEEN else Refused.NOT_FIFTEEN(total=made)


def _judge_laying(match: EscobaMatch, hand: Cards, card: Card) -> Refusal | None:
    if match.options.must_capture == "card" and _capturing_card(match, (card,)):
        return Refused.CARD_MUST_CAPTURE(card=card)
    if match.options.must_capture == "hand" and (able := _capturing_card(match, hand)):
        return Refused.HAND_MUST_CAPTURE(card=able)
    return None


def _play(draft: EscobaDraft, seat: int, card: Card, take: Cards) -> None:
    match, options = draft.match, draft.match.options
    if take:
        draft.emit(moves.CardsCaptured(seat=seat, card=card, take=take))
        if not draft.round.table and (options.sweep == "any" or len(take) == 4):
            draft.emit(moves.EscobaMade(seat=seat))
    else:
        hand = match.round.hands[seat]
        missed = options.must_capture == "penalty" and bool(_capturing_card(match, hand))
        draft.emit(moves.CardLaid(seat=seat, card=card, missed=missed))
    if any(draft.round.hands):
        return
    if draft.round.stock:
        draft.emit(moves.HandsRefilled(hands=_deal_three_each(match, draft.round.stock)[0]))
    else:
        finish_round(draft)
