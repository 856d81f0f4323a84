"""The interface that each game implements, and the decider that is built on it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, Generic, TypeAlias

from pydantic import Field, TypeAdapter

from domain.actions import Action
from domain.cards import Card, Cards, Hands
from domain.chance import Chance
from domain.endings import tell_ending, tie_at_the_target
from domain.events import CardsDealt, Event, Fact, GameEnded, PointsScored, RoundEnded, RoundStarted
from domain.frozen import replace
from domain.language import Phrase, Refusal, Rule, Translator
from domain.luck import Measure
from domain.malformed import OBJECT, Malformed, not_a_choice, read
from domain.match import Draft, Match, OptionsT, RoundT, put
from domain.model import Model, keyword
from domain.options import Preset
from domain.reader.move_reader import MoveReader
from domain.reader.vocabulary import vocabulary_beside
from domain.scene import Retold, Scene
from domain.tally import Tally


class Illegal(Rule):
    GAME_OVER = "The game is over", "La partida ha terminado"
    ROUND_OVER = "The round is over", "La mano ha terminado"
    NOT_YOUR_TURN = (
        "It is not your turn: the game waits for {seats:seats}",
        "No es tu turno; le toca a: {seats:seats}",
    )
    CARD_NOT_HELD = "You do not hold {card:card}", "No tienes {card:card}"


SCORED = Phrase("{why}: {points:points}", "{why}: {points:points}")


class State(Model):
    """All that one viewer knows of the round."""

    hand: Cards = Field(description="The viewer's own cards; empty for a spectator.")
    hand_sizes: tuple[int, ...]
    hands: Hands | None = Field(
        default=None,
        exclude_if=lambda hands: hands is None,
        description="Only with `?seat=all`, and in a look.",
    )


class Game(ABC, Generic[OptionsT, RoundT]):
    """The rules of one game. docs/contributor/adding-a-game.md goes through the parts in order."""

    name: ClassVar[str]
    title: ClassVar[str]
    # Tables pin this. A change to the rules is a new subclass with the next number.
    version: ClassVar[int] = 1
    seat_counts: ClassVar[tuple[int, ...]]
    options: type[OptionsT]
    round: type[RoundT]
    state: ClassVar[type[State]]
    actions: ClassVar[tuple[type[Action], ...]]
    # The redacted actions that `Move.public_action` may return.
    hidden_actions: ClassVar[tuple[type[Action], ...]] = ()
    events: ClassVar[tuple[type[Event], ...]]
    refusals: ClassVar[type[Rule]]
    reasons: ClassVar[type[Rule]]
    # The wordings that `retell` may give a reason.
    named_reasons: ClassVar[Mapping[Any, Phrase]] = {}
    # The referee script's key for the cards that are dealt face up, if any are.
    face_up_key: ClassVar[str | None] = None
    # Whether a card's place in a hand can change what happens.
    hand_order_matters: ClassVar[bool] = False
    # Whether one answer speaks for all the seats that the game waits for.
    first_answer_binds: ClassVar[bool] = False
    # How long a bot waits by default when it plays with people, in milliseconds.
    courtesy_ms: ClassVar[int] = 0

    @abstractmethod
    def preset(self, rules: Preset, seats: int) -> OptionsT: ...

    @abstractmethod
    def deck(self, match: Match[OptionsT, RoundT]) -> Cards:
        """The cards in play, in the standard order."""

    @abstractmethod
    def deal(self, match: Match[OptionsT, RoundT], deck: Cards) -> CardsDealt: ...

    @abstractmethod
    def measure(self, match: Match[OptionsT, RoundT], deal: CardsDealt) -> Measure:
        """What the dealt cards are worth, for statistics. `match.round` may not be used."""

    def open(self, draft: Draft[OptionsT, RoundT]) -> None:
        """Whatever the table does between the deal and the first move."""

    @abstractmethod
    def waits_for(self, match: Match[OptionsT, RoundT]) -> tuple[int, ...]: ...

    @abstractmethod
    def candidates(self, match: Match[OptionsT, RoundT], seat: int) -> Iterable[Action]:
        """The actions to offer, before `judge` has struck out the illegal ones."""

    @abstractmethod
    def judge(
        self, match: Match[OptionsT, RoundT], seat: int, action: Action
    ) -> Refusal | None: ...

    @abstractmethod
    def perform(
        self, draft: Draft[OptionsT, RoundT], seat: int, action: Action, chance: Chance
    ) -> None:
        """Emit a legal action as a move, and then all that follows from it."""

    @abstractmethod
    def apply(self, match: Match[OptionsT, RoundT], event: Event) -> RoundT: ...

    @abstractmethod
    def hands(self, match: Match[OptionsT, RoundT]) -> Hands: ...

    @abstractmethod
    def show(self, match: Match[OptionsT, RoundT], viewer: int | None, **hands: Any) -> State:
        """The viewer's state. `hands` are the fields of `State` itself, ready to pass on."""

    @abstractmethod
    def tally(
        self, match: Match[OptionsT, RoundT], scored: Sequence[PointsScored]
    ) -> Iterable[Tally]:
        """The score sheet of a round that is over. Each of `scored` belongs to one line."""

    def hand_size(self) -> int | None:
        """The cards that a written deal gives each seat; None where hands may be any size."""
        return 3

    def judge_deal(self, match: Match[OptionsT, RoundT], deal: CardsDealt) -> Refusal | None:
        """Any objection of this game's own to a written deal, whatever its unseen cards are."""
        return None

    def first_duel(self, match: Match[OptionsT, RoundT]) -> Event | None:
        """The event that follows the deal in a round of duels, if these options have any."""
        return None

    def face_up_shown(self, match: Match[OptionsT, RoundT], actions: Sequence[Action]) -> Cards:
        """The cards that a script's actions show to have been dealt face up."""
        return ()

    def allows_any_time_actions(self, options: OptionsT) -> bool:
        """Whether such a table has any action that needs no turn."""
        return any(kind.any_time for kind in self.actions)

    def next_sign(self, state: State, seat: int) -> Action | None:
        """The next sign that a bot with this state should make to its partners, if any."""
        return None

    def retell(self, scored: PointsScored, scene: Scene[OptionsT]) -> Retold | None:
        """The reason with the names of those who caused it, if the event's own facts lack them."""
        return None

    def ties(self, ended: RoundEnded, scene: Scene[OptionsT]) -> Iterator[Retold]:
        """Why a round decided less than the players may expect."""
        if tie := tie_at_the_target(ended, scene):
            yield tie

    # The decider.

    def decide(
        self, match: Match[OptionsT, RoundT], seat: int, action: Action, chance: Chance
    ) -> Sequence[Event] | Refusal:
        if refusal := self._refusal_if_over(match) or self.judge(match, seat, action):
            return refusal
        draft = Draft(match, self.evolve)
        self.perform(draft, seat, action, chance)
        return draft.events

    def evolve(self, match: Match[OptionsT, RoundT], event: Event) -> Match[OptionsT, RoundT]:
        match event:
            case RoundStarted(round=number, dealer=dealer):
                fresh = self.round()
                return replace(match, round=fresh, round_number=number, dealer=dealer, over=None)
            case PointsScored(side=side, points=points):
                return replace(match, scores=put(match.scores, side, match.scores[side] + points))
            case RoundEnded():
                return replace(match, over="round")
            case GameEnded(winners=winners):
                return replace(match, over="game", winners=winners)
        return replace(match, round=self.apply(match, event))

    def legal(self, match: Match[OptionsT, RoundT], seat: int) -> list[Action]:
        if self._refusal_if_over(match):
            return []
        return [act for act in self.candidates(match, seat) if not self.judge(match, seat, act)]

    def view(
        self, match: Match[OptionsT, RoundT], viewer: int | None, *, all_hands: bool = False
    ) -> State:
        hands = self.hands(match) or ((),) * match.seats
        return self.show(
            match,
            viewer,
            hand=() if viewer is None else hands[viewer],
            hand_sizes=tuple(map(len, hands)),
            hands=hands if all_hands else None,
        )

    def to_act(self, match: Match[OptionsT, RoundT]) -> tuple[int, ...]:
        return () if match.over else self.waits_for(match)

    def _refusal_if_over(self, match: Match[OptionsT, RoundT]) -> Refusal | None:
        if match.over == "game":
            return Illegal.GAME_OVER()
        return Illegal.ROUND_OVER() if match.over and not self.to_act(match) else None

    # Starting a match and its rounds.

    def start(self, seats: int, options: OptionsT) -> Match[OptionsT, RoundT]:
        sides = options.count_sides(seats)
        return Match(seats, sides, options, scores=(0,) * sides, round=self.round())

    def next_round(self, match: Match[OptionsT, RoundT], chance: Chance) -> Sequence[Event]:
        number = match.round_number + 1
        dealer = (
            chance.below(match.seats, "dealer") if number == 1 else match.right_of(match.dealer)
        )
        deck = chance.shuffled(self.deck(match), f"deck/{number}")
        return self.begin_round(match, dealer, self.deal(replace(match, dealer=dealer), deck))

    def begin_round(
        self, match: Match[OptionsT, RoundT], dealer: int, deal: CardsDealt
    ) -> Sequence[Event]:
        draft = Draft(match, self.evolve)
        draft.emit(RoundStarted(round=match.round_number + 1, dealer=dealer))
        draft.emit(deal)
        self.open(draft)
        return draft.events

    # Reading what people send, and telling them what happened.

    def resolve(
        self, rules: Preset, seats: int, chosen: Mapping[str, object]
    ) -> OptionsT | Refusal:
        """The preset's options with `chosen` laid over them."""
        if seats not in self.seat_counts:
            return Malformed.SEAT_COUNT(game=self.title, seats=seats, counts=self.seat_counts)
        known = tuple(self.options.model_fields)
        chosen = {str(keyword(name)): value for name, value in chosen.items()}
        if unknown := [name for name in chosen if name not in known]:
            return Malformed.UNKNOWN_OPTION(option=unknown[0], game=self.title, known=known)
        options = read(self._options_shape, {**self.preset(rules, seats).model_dump(), **chosen})
        if isinstance(options, Refusal):
            return options
        options = options.completed(chosen)
        return options.conflict(seats) or options

    def read_action(self, sent: object) -> Action | Refusal:
        """An action from its JSON."""
        if not isinstance(sent, Mapping):
            return Malformed.BAD_VALUE(field="an action", value=sent, wanted=OBJECT)
        if "type" not in sent:
            return Malformed.MISSING_FIELD(field="type")
        verb = keyword(sent["type"])
        if not isinstance(verb, str) or verb not in self._action_shapes:
            return not_a_choice("type", sent["type"], self._action_shapes)
        return read(self._action_shapes[verb], {**sent, "type": verb})

    def parse_action(self, text: str) -> Action | Refusal:
        """An action from its short form, or as a player would say it."""
        return self.reader.read(text)

    @cached_property
    def reader(self) -> MoveReader:
        vocabulary = vocabulary_beside(type(self).__module__)
        return MoveReader(self.actions, self.events, vocabulary, self.read_action)

    def tell(self, fact: Fact, translator: Translator, scene: Scene[OptionsT] | None = None) -> str:
        """With no scene, the sentence has only what the event itself holds."""
        match fact:
            case PointsScored(side=side, points=points, reason=reason, facts=facts):
                plain = Retold(self.reasons[reason.upper()].phrase, {})
                phrase, more = (scene and self.retell(fact, scene)) or plain
                why = translator.say(phrase, {**facts, "side": side, **more})
                return translator.say(SCORED, {"why": why, "points": points})
            case RoundEnded() if scene and (tie := self.tell_ties(fact, translator, scene)):
                return f"{fact.tell(translator)} ({tie})"
            case GameEnded():
                return tell_ending(fact, translator, scene)
        return fact.tell(translator)

    def tell_ties(
        self, ended: RoundEnded, translator: Translator, scene: Scene[OptionsT]
    ) -> str | None:
        return ". ".join(translator.say(*tie) for tie in self.ties(ended, scene)) or None

    def scene(
        self,
        match: Match[OptionsT, RoundT],
        events: Sequence[Event],
        before: Callable[[], Match[OptionsT, RoundT]] | None = None,
    ) -> Scene[OptionsT]:
        """Of the command that made these events. `match` is as it stood then, or `before` is."""
        seen = [event.seen_by(None) for event in events]
        return Scene(
            match.seats, match.options, seen, lambda: self.view(before() if before else match, None)
        )

    @cached_property
    def _options_shape(self) -> TypeAdapter[OptionsT]:
        return TypeAdapter(self.options)

    @cached_property
    def _action_shapes(self) -> dict[str, TypeAdapter[Action]]:
        return {kind.verb(): TypeAdapter(kind) for kind in self.actions}


AnyGame: TypeAlias = Game[Any, Any]
AnyMatch: TypeAlias = Match[Any, Any]
AnyScene: TypeAlias = Scene[Any]


def out_of_turn(seat: int, to_act: tuple[int, ...]) -> Refusal | None:
    return None if seat in to_act else Illegal.NOT_YOUR_TURN(seats=to_act)


def not_held(hand: Cards, *cards: Card) -> Refusal | None:
    for card in cards:
        if card not in hand:
            return Illegal.CARD_NOT_HELD(card=card)
    return None
