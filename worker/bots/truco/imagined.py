"""The round as one seat has seen it, replayed with hands that the other seats might hold."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import combinations, islice
from math import prod
from random import Random

from domain.actions import Action
from domain.cards import DECKS, Cards, in_order, without
from domain.chance import FairChance
from domain.events import CardPlayed, CardsDealt, CardsDealtSeen, Event, Fact, Move, PointsScored
from domain.games.truco.envido import envido_count
from domain.games.truco.flor import is_flor
from domain.games.truco.game import Truco
from domain.games.truco.moves import SignMade, SignMadeSeen
from domain.games.truco.round import TrucoMatch
from domain.games.truco.signs import true_signs
from domain.table.events import TABLE_EVENTS
from domain.table.view import View
from service.errors import or_raise
from worker.bots.observation import Observation
from worker.bots.truco.expert import move_chances

# Others do not play exactly as the expert does: any move of theirs is given this much more chance.
NOISE = 0.04

_GAME, _NO_CHANCE = Truco(), FairChance(b"", "", ())


@dataclass(frozen=True)
class ImaginedRound:
    # The real seat's view, for what is the same from every seat.
    view: View
    match: TrucoMatch
    events: tuple[Event, ...] = ()
    # Shared by all the rounds imagined from one view, many of which a seat cannot tell apart.
    strategies: dict[Hashable, dict[Action, float]] = field(default_factory=dict)

    def after(self, events: Sequence[Event]) -> "ImaginedRound":
        match = reduce(_GAME.evolve, events, self.match)
        return ImaginedRound(self.view, match, (*self.events, *events), self.strategies)

    def after_move(self, seat: int, action: Action) -> "ImaginedRound":
        return self.after(or_raise(_GAME.decide(self.match, seat, action, _NO_CHANCE)))

    def dealt(self, hands: Mapping[int, Cards]) -> "ImaginedRound":
        """As if these seats had been dealt these hands, which include what they have played."""
        now, played = self.match.round, _played(self.events)
        dealt = tuple(hands.get(seat, hand) for seat, hand in enumerate(now.dealt))
        now = replace(now, dealt=dealt, hands=tuple(without(hand, *played) for hand in dealt))
        return replace(self, match=replace(self.match, round=now))

    @property
    def due(self) -> int:
        return _GAME.to_act(self.match)[0]

    def strategy(self, seat: int) -> dict[Action, float]:
        heard = tuple(each for each in self.events if not isinstance(each, PointsScored))
        known = seat, in_order(self.match.round.dealt[seat]), self.match.scores, heard
        if (chances := self.strategies.get(known)) is None:
            chances = self.strategies[known] = move_chances(self._observation(seat))
        return chances

    def _observation(self, seat: int) -> Observation:
        match = self.match

        def history() -> list[Fact]:
            deal = CardsDealt(hands=match.round.dealt)
            return [(deal if isinstance(e, CardsDealt) else e).seen_by(seat) for e in self.events]

        own = {"seat": seat, "legal": _GAME.legal(match, seat), "state": _GAME.view(match, seat)}
        shared = {"scores": match.scores, "to_act": _GAME.to_act(match)}
        return Observation(self.view.model_copy(update=own | shared), history, on_turn=True)


def likely_rounds(
    observation: Observation, hands_weighed: int, deals: int, rng: Random
) -> Iterator[ImaginedRound]:
    """Sample up to `deals` rounds, weighting each hand by how well it explains its seat's moves."""
    now, moves = _replayed(observation)
    own = observation.view.seat
    assert own is not None
    duel, shown = now.match.round.duel, (c for proof in now.match.round.shown for c in proof.cards)
    unseen = without(DECKS[40], *now.match.round.dealt[own], *_played(now.events), *shown)
    weights = {
        seat: {
            hand: prod(_odds(then, move, hand) for then, move in moves if move.seat == seat)
            for hand in islice(_possible_hands(now, seat, unseen, rng), hands_weighed)
        }
        for seat in (duel.seats if duel else range(now.match.seats))
        if seat != own
    }
    for _ in range(deals):
        hands: dict[int, Cards] = {}
        for seat, weight in weights.items():
            taken = {card for hand in hands.values() for card in hand}
            if free := [hand for hand in weight if taken.isdisjoint(hand)]:
                (hands[seat],) = rng.choices(free, [weight[hand] for hand in free])
        if len(hands) == len(weights):
            yield now.dealt(hands)


def _replayed(observation: Observation) -> tuple[ImaginedRound, list[tuple[ImaginedRound, Move]]]:
    """The round now, and each move with the round that it met. Unseen cards are blanks."""
    view, history = observation.view, observation.history()
    scores = [*view.scores]
    for scored in (fact for fact in history if isinstance(fact, PointsScored)):
        scores[scored.side] -= scored.points
    start = _GAME.start(len(view.seats), view.options)  # type: ignore[arg-type]
    now, moves = ImaginedRound(view, replace(start, scores=(*scores,))), []
    for fact in history:
        if isinstance(fact, CardsDealtSeen):
            hands = (
                hand or (*_played(history, seat), "", "", "")[:3]
                for seat, hand in enumerate(fact.hands)
            )
            now = now.after([CardsDealt(hands=(*hands,))])
        elif isinstance(fact, SignMadeSeen) and fact.sign:
            now = now.after([SignMade(seat=fact.seat, sign=fact.sign)])
        elif isinstance(fact, Event) and not isinstance(fact, TABLE_EVENTS):
            if isinstance(fact, Move):
                moves.append((now, fact))
            now = now.after([fact])
    return now, moves


def _played(facts: Sequence[Fact], seat: int | None = None) -> Cards:
    plays = (fact for fact in facts if isinstance(fact, CardPlayed))
    return tuple(play.card for play in plays if seat in (None, play.seat))


def _possible_hands(now: ImaginedRound, seat: int, unseen: Cards, rng: Random) -> Iterator[Cards]:
    """The hands, shuffled, that fit the seat's plays, count and flor, and its signs if any do."""
    played, counts, leading = _played(now.events, seat), range(100), 0
    for said in now.match.round.declarations:
        leading = leading if said.count is None else said.count
        if said.seat == seat:
            counts = range(said.count or 0, leading + 1)
    hands = [played + rest for rest in combinations(unseen, 3 - len(played))]
    rng.shuffle(hands)
    has_flor, plays_flor = seat in now.match.round.flores, now.match.options.flor
    signs = {made.sign for made in now.match.round.signs if made.seat == seat}

    def fits(hand: Cards) -> bool:
        return has_flor == (plays_flor and is_flor(hand)) and envido_count(hand) in counts

    signed = [h for h in hands if signs.issubset(true_signs(h)) and fits(h)] if signs else []
    return filter(fits, signed or hands)


def _odds(then: ImaginedRound, move: Move, hand: Cards) -> float:
    return NOISE + then.dealt({move.seat: hand}).strategy(move.seat).get(move.action(), 0)
