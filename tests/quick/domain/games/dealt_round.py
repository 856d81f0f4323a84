"""A round that a test deals by hand and plays in the short form."""

from dataclasses import replace
from itertools import chain

from domain.cards import without
from domain.chance import FairChance
from domain.events import CardsDealt, PointsScored
from domain.games import GAMES
from domain.language import Refusal, Translator

CHANCE = FairChance(b"a secret", "a table", ())


def cards(text):
    return tuple(text.split())


def unstarted(game, seats, rules="house", **options):
    resolved = GAMES[game].resolve(rules, seats, options)
    assert not isinstance(resolved, Refusal), resolved.detail(Translator())
    return GAMES[game].start(seats, resolved)


class Dealt:
    """The last seat deals unless told otherwise. Cards not listed follow `stock` in order."""

    def __init__(
        self, game, hands, *, rules="house", dealer=None, scores=None, up="", stock="", **options
    ):
        self.game, self.events = GAMES[game], []
        match = unstarted(game, len(hands), rules, **options)
        self.match = replace(match, scores=tuple(scores or match.scores))
        hands, up, stock = tuple(map(cards, hands)), cards(up), cards(stock)
        deck, listed = self.game.deck(match), [*chain(*hands), *up, *stock]
        assert sorted(listed) == sorted(set(listed) & set(deck)), "not a possible deal"
        deal = CardsDealt(hands=hands, face_up=up, stock=stock + without(deck, *listed))
        dealer = len(hands) - 1 if dealer is None else dealer
        self._record(self.game.begin_round(self.match, dealer, deal))

    def later(self, **fields):
        """Skip to a later point of the round, at which these fields have these values."""
        self.match = replace(self.match, round=replace(self.match.round, **fields))
        return self

    def play(self, *moves):
        """Each argument is one move, or several parted by commas."""
        for move in chain.from_iterable(each.split(", ") for each in moves):
            decision = self._decide(move)
            assert not isinstance(decision, Refusal), f"{move}: {decision.detail(Translator())}"
            self._record(decision)
        return self

    def next_round(self):
        self._record(self.game.next_round(self.match, CHANCE))
        return self

    def refusal(self, move):
        """The code with which the move would be refused, or None if it would be allowed."""
        decision = self._decide(move)
        if not isinstance(decision, Refusal):
            return None
        assert decision.detail(Translator("en")) != decision.detail(Translator("es"))
        return decision.code

    def refusal_detail(self, move, language="en"):
        return self._decide(move).detail(Translator(language))

    def legal(self, seat):
        return [action.short() for action in self.game.legal(self.match, seat)]

    def view(self, viewer=None):
        return self.game.view(self.match, viewer)

    def hand(self, seat):
        return " ".join(self.view(seat).hand)

    def happened(self, name):
        return [event for event in self.events if event.type == name]

    def seen_by(self, viewer):
        return [event.seen_by(viewer) for event in self.events], self.view(viewer)

    def told(self, language="en"):
        return [self.game.tell(event, Translator(language)) for event in self.events]

    @property
    def points(self):
        scored = (event for event in self.events if isinstance(event, PointsScored))
        return [(event.side, event.points, event.reason) for event in scored]

    @property
    def scores(self):
        return list(self.match.scores)

    @property
    def to_act(self):
        return list(self.game.to_act(self.match))

    @property
    def over(self):
        return self.match.over

    @property
    def winners(self):
        return list(self.match.winners)

    def _decide(self, move):
        seat, text = move.split(" ", 1)
        action = self.game.parse_action(text)
        assert not isinstance(action, Refusal), action.detail(Translator())
        return self.game.decide(self.match, int(seat), action, CHANCE)

    def _record(self, events):
        for event in events:
            self.match = self.game.evolve(self.match, event)
            self.events.append(event)
            # Whatever any test brings about must be sayable in both languages.
            for language in ("en", "es"):
                assert self.game.tell(event.seen_by(None), Translator(language))


def truco(*hands, rules="traditional", **setting):
    return Dealt("truco", hands, rules=rules, **setting)


def in_turn(calls):
    """Seats 0 and 1 make these calls by turns. Returns the moves, and the seat left to answer."""
    names = calls.split()
    return [f"{place % 2} call {name}" for place, name in enumerate(names)], len(names) % 2
