"""The rules of Truco: whose turn it is, the truco calls, and how a round ends."""

from collections.abc import Iterator, Sequence
from functools import reduce
from typing import Any

from domain.actions import PLAYS, Action, Play
from domain.cards import DECKS, Cards, Hands, deal_out
from domain.chance import Chance
from domain.events import CardPlayed, CardsDealt, Event, Fact, PointsScored
from domain.game import Game, State, not_held, out_of_turn
from domain.games.truco import duels, envido, flor, moves, retelling, signs
from domain.games.truco.messages import Refused, Scored
from domain.games.truco.moves import CALLS, CONTEST_OF, CallName
from domain.games.truco.options import TrucoOptions, preset
from domain.games.truco.round import (
    Bid,
    Round,
    TrucoDraft,
    TrucoMatch,
    TrucoState,
    apply,
    in_the_round,
)
from domain.games.truco.sheet import tally
from domain.games.truco.stakes import SIDE_BETS, has_fold_bonus, stake_of
from domain.games.truco.tricks import card_worth, round_winner, trick_winner
from domain.language import Refusal, Translator
from domain.luck import Measure


class Truco(Game[TrucoOptions, Round]):
    name = "truco"
    title = "Truco"
    seat_counts = (2, 4, 6)
    options = TrucoOptions
    round = Round
    state = TrucoState
    actions = (Play, moves.Call, moves.Accept, moves.Decline, moves.Fold, moves.Signal)
    hidden_actions = (moves.HiddenSignal,)
    events = (
        moves.Called,
        moves.Accepted,
        moves.Declined,
        moves.Folded,
        moves.TrickDecided,
        moves.CountDeclared,
        moves.FlorAnnounced,
        moves.CardsShown,
        moves.SignMade,
        moves.DuelStarted,
    )
    refusals = Refused
    reasons = Scored
    named_reasons = retelling.NAMED_REASONS
    first_answer_binds = True

    preset = staticmethod(preset)
    apply = staticmethod(apply)
    tally = staticmethod(tally)
    retell = staticmethod(retelling.retell)

    def deck(self, match: TrucoMatch) -> Cards:
        return DECKS[40]

    def deal(self, match: TrucoMatch, deck: Cards) -> CardsDealt:
        hands, stock = deal_out(deck, match.playing_order(match.after(match.dealer)), 3)
        return CardsDealt(hands=hands, stock=stock)

    def measure(self, match: TrucoMatch, deal: CardsDealt) -> Measure:
        ranking = match.options.ranking
        return Measure.by_card(deal.hands, self.deck(match), lambda card: card_worth(card, ranking))

    def open(self, draft: TrucoDraft) -> None:
        if draft.match.options.flor:
            flor.announce(draft)
            _end_if_target_reached(draft)

    def next_round(self, match: TrucoMatch, chance: Chance) -> Sequence[Event]:
        events = super().next_round(match, chance)
        if not duels.are_due(match):
            return events
        return [*events, duels.start(reduce(self.evolve, events, match), 1)]

    def first_duel(self, match: TrucoMatch) -> Event | None:
        return duels.start(match, 1) if match.options.pica_pica else None

    def waits_for(self, match: TrucoMatch) -> tuple[int, ...]:
        now = match.round
        if not now.waiting:
            return (now.due,)
        seats = now.flores if CONTEST_OF[now.waiting.call] == "flor" else in_the_round(match, 0)
        callers = match.side(now.waiting.seat)
        return tuple(sorted(seat for seat in seats if match.side(seat) != callers))

    def candidates(self, match: TrucoMatch, seat: int) -> Iterator[Action]:
        if seat in self.waits_for(match):
            yield from (PLAYS[card] for card in match.round.hands[seat])
            yield from (moves.Accept(), moves.Decline())
            yield from (moves.Call(call=call) for call in CONTEST_OF)
            yield moves.Fold()

    def allows_any_time_actions(self, options: TrucoOptions) -> bool:
        return options.signals

    def next_sign(self, state: State, seat: int) -> Action | None:
        assert isinstance(state, TrucoState)
        return signs.next_true_sign(state, seat)

    def judge(self, match: TrucoMatch, seat: int, action: Action) -> Refusal | None:
        if isinstance(action, moves.Signal):
            return signs.judge_sign(match, seat)
        waiting = match.round.waiting
        if waiting and isinstance(action, Play | moves.Fold):
            return Refused.CALL_WAITING(call=waiting.call)
        if refusal := out_of_turn(seat, self.waits_for(match)):
            return refusal
        match action:
            case Play(card=card):
                return not_held(match.round.hands[seat], card)
            case moves.Accept() | moves.Decline() if not waiting:
                return Refused.NO_CALL_WAITING()
            case moves.Call(call=call):
                return _JUDGES[CONTEST_OF[call]](match, seat, call)
        return None

    def perform(self, draft: TrucoDraft, seat: int, action: Action, chance: Chance) -> None:
        match action, draft.round.waiting:
            case Play(card=card), _:
                draft.emit(CardPlayed(seat=seat, card=card))
                _finish_trick_if_complete(draft)
            case moves.Fold(), _:
                _fold(draft, seat)
            case moves.Call(call=call), _:
                draft.emit(moves.Called(seat=seat, call=call))
            case moves.Accept(), Bid() as bid:
                _accept(draft, seat, bid)
            case moves.Decline(), Bid() as bid:
                _decline(draft, seat, bid)
            case moves.Signal(sign=sign), _:
                draft.emit(moves.SignMade(seat=seat, sign=sign))

    def tell(
        self, fact: Fact, translator: Translator, scene: retelling.TrucoScene | None = None
    ) -> str:
        sentence = super().tell(fact, translator, scene)
        if isinstance(fact, PointsScored):
            return retelling.with_raises(sentence, fact, translator, scene)
        return sentence

    def hands(self, match: TrucoMatch) -> Hands:
        return match.round.hands

    def show(self, match: TrucoMatch, viewer: int | None, **hands: Any) -> TrucoState:
        now = match.round
        dealt = now.dealt[viewer] if now.dealt and viewer is not None else None
        sees_all = hands["hands"] is not None
        return TrucoState(
            **hands,
            mano=now.mano if now.dealt else None,
            due=None if match.over else now.due,
            trick=now.trick,
            tricks=now.tricks,
            folded=now.folded,
            stake=now.stake,
            calls=now.calls,
            unanswered=now.unanswered,
            envido=envido.envido_count(dealt) if dealt else None,
            flor=envido.count_of(dealt) if dealt and viewer in now.flores else None,
            declarations=now.declarations,
            flores=now.flores,
            shown=now.shown,
            stakes={
                getattr(action, "call", action.verb()): stake_of(match, viewer, action)
                for action in self.legal(match, viewer)
                if not isinstance(action, Play)
            }
            if viewer is not None
            else {},
            signs=tuple(made.seen_by(made.seat if sees_all else viewer) for made in now.signs),
            duels=duels.so_far(match) if now.duel else (),
        )


def _judge_truco_call(match: TrucoMatch, seat: int, call: CallName) -> Refusal | None:
    waiting, chain = match.round.waiting, match.round.chain("truco")
    if match.options.bets == "house" and call != "truco":
        return Refused.NOT_IN_HOUSE_BETS(call=call)
    if waiting and CONTEST_OF[waiting.call] != "truco":
        return Refused.CALL_WAITING(call=waiting.call)
    if CALLS["truco"].index(call) != len(chain):
        return Refused.TRUCO_OUT_OF_ORDER()
    if chain and match.side(chain[-1].seat) == match.side(seat):
        return Refused.OWN_CALL(call=chain[-1].call)
    return None


_JUDGES = {"truco": _judge_truco_call, "envido": envido.judge_call, "flor": flor.judge_call}


def _accept(draft: TrucoDraft, seat: int, bid: Bid) -> None:
    draft.emit(moves.Accepted(seat=seat, call=bid.call))
    if side_bet := SIDE_BETS.get(CONTEST_OF[bid.call]):
        side_bet.settle_accepted(draft)
        _end_if_target_reached(draft)


def _decline(draft: TrucoDraft, seat: int, bid: Bid) -> None:
    draft.emit(moves.Declined(seat=seat, call=bid.call))
    if side_bet := SIDE_BETS.get(CONTEST_OF[bid.call]):
        side_bet.settle_declined(draft)
        _end_if_target_reached(draft)
    else:
        callers = draft.match.side(bid.seat)
        draft.score(callers, draft.round.stake, Scored.CALL_DECLINED, call=bid.call)
        _end_round(draft)


def _fold(draft: TrucoDraft, seat: int) -> None:
    draft.emit(moves.Folded(seat=seat))
    match, now = draft.match, draft.round
    if any(match.side(other) == match.side(seat) for other in in_the_round(match, 0)):
        _finish_trick_if_complete(draft)
        return
    winners = 1 - match.side(seat)
    draft.score(winners, now.stake, Scored.ALL_FOLDED)
    if has_fold_bonus(match):
        draft.score(winners, 1, Scored.FOLDED_BEFORE_PLAY)
    _end_round(draft)


def _finish_trick_if_complete(draft: TrucoDraft) -> None:
    match = draft.match
    if len(match.round.trick) < len(in_the_round(match, 0)):
        return
    draft.emit(moves.TrickDecided(winner=trick_winner(match.round.trick, match.options.ranking)))
    now = draft.round
    if result := round_winner([trick.winner for trick in now.tricks], now.mano):
        side, reason = result
        draft.score(side, now.stake, reason)
        _end_round(draft)


def _end_if_target_reached(draft: TrucoDraft) -> None:
    if max(draft.match.scores) >= draft.match.options.target:
        _end_round(draft)


def _end_round(draft: TrucoDraft) -> None:
    """In pica-pica this ends a duel, and the round only with the last or with the game."""
    envido.show_proof(draft)
    flor.show_proof(draft)
    match, duel = draft.match, draft.round.duel
    if duel and duel.duel < duels.DUELS and max(match.scores) < match.options.target:
        draft.emit(duels.start(match, duel.duel + 1))
        return
    draft.end_round()
    draft.end_game_at(match.options.target)
