"""A table in memory, driven through the same pure functions as a stored one."""

from dataclasses import replace
from random import Random

from domain.chance import commitment_to
from domain.events import CardsDealt, RoundStarted
from domain.games import GAMES
from domain.language import Refusal
from domain.table.agenda import pending_sign
from domain.table.commands import Act, Join
from domain.table.decide import decide, open_table
from domain.table.events import TableCreated
from domain.table.state import Commit, evolve
from domain.table.view import view
from worker.bots.levels import bot_for
from worker.bots.observation import Observation

SECRET = bytes(range(32))
OPENED_AT = 1_800_000_000_000


def charter_for(game, seats=2, rules="house", options=None, secret=SECRET, **terms):
    resolved = GAMES[game].resolve(rules, seats, options or {})
    assert not isinstance(resolved, Refusal), resolved
    usual = {
        "table": "in-memory",
        "rules_version": GAMES[game].version,
        "options": resolved.model_dump(),
        "bots": (None,) * seats,
        "turn_ms": None,
        "bot_delay_ms": None,
        "listed": True,
        "max_events": 100_000,
        "commitment": commitment_to(secret),
        "rematch_of": None,
        "kept": (),
    }
    return TableCreated(game=game, rules=rules, seats=seats, **(usual | terms))


class MemoryTable:
    """Takes the arguments of `charter_for`. Time stands still unless a test moves `now`."""

    def __init__(self, game, seats=2, rules="house", options=None, secret=SECRET, **terms):
        self.secret, self.now = secret, OPENED_AT
        self.state, self.commits = None, []
        charter = charter_for(game, seats, rules, options, secret, **terms)
        self._keep(open_table(charter, secret, self.now))

    @property
    def events(self):
        return [event for commit in self.commits for event in commit.events]

    @property
    def due(self):
        return self.state.to_act[0]

    @property
    def mover(self):
        """Who moves next when all are prompt. Pairs kept until one's turn can go round for ever."""
        game, match = self.state.game, self.state.match
        seats = range(match.seats) if game.allows_any_time_actions(match.options) else ()
        eager = (
            seat
            for seat in seats
            if pending_sign(self.state, seat)
            or any(act.any_time for act in game.legal(match, seat))
        )
        return next(eager, self.due)

    def filled(self):
        """With a person in every free seat."""
        for number, seat in enumerate(self.state.seats):
            if seat.is_free:
                self.do(Join(number, f"Player {number}", entitled_to=number))
        return self

    def dealt(self, *hands, face_up="", stock="", dealer=None):
        """With these cards in place of the first deal. The last seat deals, unless told."""
        game, before = self.filled().state.game, self.state.match
        deal = CardsDealt(
            hands=tuple(tuple(hand.split()) for hand in hands),
            face_up=tuple(face_up.split()),
            stock=tuple(stock.split()),
        )
        fresh = game.start(before.seats, before.options)
        events = game.begin_round(fresh, before.seats - 1 if dealer is None else dealer, deal)
        *earlier, last = self.commits
        self.state, self.commits = None, []
        for commit in (*earlier, replace(last, events=[last.events[0], *events])):
            self._keep(commit)
        return self

    def attempt(self, command, actor="seat"):
        """The commit, which is kept, or the refusal."""
        outcome = decide(self.state, command, actor, self.now, self.secret)
        if isinstance(outcome, Commit):
            self._keep(outcome)
        return outcome

    def do(self, command, actor="seat"):
        outcome = self.attempt(command, actor)
        assert isinstance(outcome, Commit), outcome
        return outcome

    def refusal(self, command, actor="seat"):
        """The code with which the command is refused."""
        outcome = self.attempt(command, actor)
        assert isinstance(outcome, Refusal), outcome
        return outcome.code

    def act(self, move):
        """The command for a move as a referee script writes it: `0 play 7o`."""
        seat, short = move.split(maxsplit=1)
        action = self.state.game.parse_action(short)
        assert not isinstance(action, Refusal), action
        return Act(int(seat), action)

    def play(self, *moves, actor="seat"):
        for move in moves:
            self.do(self.act(move), actor)
        return self

    def view(self, viewer):
        return view(self.state, viewer)

    def observation(self, seat, on_turn=None):
        def history():
            events = self.events
            start = max(i for i, event in enumerate(events) if isinstance(event, RoundStarted))
            return [event.seen_by(seat) for event in events[start:]]

        on_turn = seat in self.state.to_act if on_turn is None else on_turn
        return Observation(self.view(seat), history, on_turn)

    def choice(self, seat, level="basic", rng=None, on_turn=None):
        bot = bot_for(self.state.game.name, level)
        return bot(self.observation(seat, on_turn), rng or Random(0))

    def step(self, level="basic", rng=None):
        """One move of a bot's choosing, whether a bot or a person sits in the seat."""
        seat = self.mover
        actor = "bot" if self.state.seats[seat].bot else "seat"
        return self.do(Act(seat, self.choice(seat, level, rng)), actor)

    def played_out(self, level="basic", seed=0):
        rng = Random(seed)
        while not self.state.closing:
            self.step(level, rng)
        return self

    def _keep(self, commit):
        self.state = evolve(self.state, commit)
        self.commits.append(commit)
