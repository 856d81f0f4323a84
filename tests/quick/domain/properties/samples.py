"""Seeded games, played once and then examined by every property."""

from dataclasses import dataclass
from functools import cache, cached_property
from itertools import count
from random import Random
from typing import get_args

import pytest

from domain.events import RoundStarted
from domain.games import GAMES
from domain.games.truco.moves import Sign, Signal
from domain.language import Refusal
from domain.table.commands import Act, Leave
from domain.table.decide import decide
from domain.table.state import Commit, apply, initial_table
from tests.quick.domain.properties.generators import conceivable_actions, draw_options
from tests.support.grids import grid
from tests.support.tables import MemoryTable

PRESETS = ("house", "traditional")
# For each preset and number of seats, options are drawn until this many moves have been played.
MOVES = 350
# Random play can lose points faster than it wins them, so after this many moves bots take over.
RANDOM_MOVES = 120
EVENT_LIMIT = 20_000
# Sampled wherever the table allows them, since few draws would have them.
RARE_OPTIONS = {"truco": {"signals": True, "ranking": "traditional", "target": 9}}


def quick_sizes(name):
    """The tables that the quick tier samples. Playing the samples is most of its cost."""
    return GAMES[name].seat_counts[:2]


def every_size_of(name):
    return grid("seats", GAMES[name].seat_counts, lambda seats: seats in quick_sizes(name))


def size_sets_of(*names):
    """A game's quick sizes together, and in the long tier all its sizes together."""
    cases = [
        (name, sizes) for name in names for sizes in (quick_sizes(name), GAMES[name].seat_counts)
    ]
    return grid("name sizes", cases, lambda name, sizes: sizes == quick_sizes(name))


every_game = pytest.mark.parametrize("name", GAMES)
every_table = grid(
    "name seats",
    [(name, seats) for name in GAMES for seats in GAMES[name].seat_counts],
    lambda name, seats: seats in quick_sizes(name),
)
every_size_set = size_sets_of(*GAMES)


@dataclass(frozen=True)
class Sample:
    """`states[i]` is the table as `commits[i]` left it. `sent[i]` is its action, if it had one."""

    label: str
    secret: bytes
    commits: list
    states: list
    sent: dict

    def __repr__(self):
        return f"{self.label} {self.states[0].charter.options}"

    @property
    def game(self):
        return self.states[0].game

    def rng(self, purpose):
        return Random(f"{self.label} {purpose}")

    def positions(self, count, rng):
        """Some of the places at which the game was on."""
        playing = [at for at, state in enumerate(self.states) if state.status == "playing"]
        return rng.sample(playing, min(count, len(playing)))

    def decide(self, table, seat, action):
        return decide(table, Act(seat, action), "seat", table.last_at, self.secret)

    @cached_property
    def steps(self):
        """Every event, with the number of its commit and the match as the event left it."""
        table, steps = initial_table(self.states[0].charter, 0), []
        for at, commit in enumerate(self.commits):
            for event in commit.events:
                table = apply(table, event)
                steps.append((at, event, table.match))
        return steps

    @cached_property
    def deals(self):
        """By round, the commit that dealt it."""
        return {event.round: at for at, event, _ in self.steps if isinstance(event, RoundStarted)}


@cache
def samples(name, seats):
    return [sample for rules in PRESETS for sample in _games(name, seats, rules)]


def all_samples(name, sizes):
    found = [sample for seats in sizes for sample in samples(name, seats)]
    # The quick sizes would have no duels otherwise.
    return [*found, pica_pica_sample()] if name == "truco" and 6 not in sizes else found


@cache
def pica_pica_sample():
    options = {"pica_pica": True, "signals": True, "falta": "malas_end", "malas": 6}
    return _play("truco", 6, "traditional", draw="pica-pica", options=options)


def _games(name, seats, rules):
    """With options drawn at random; and at the smallest and largest table, the bare preset too."""
    counts, moves = GAMES[name].seat_counts, 0
    if seats in (counts[0], counts[-1]):
        yield _play(name, seats, rules, draw=0)
    rare = RARE_OPTIONS.get(name)
    if rare and not isinstance(GAMES[name].resolve(rules, seats, rare), Refusal):
        yield _play(name, seats, rules, draw="rare", options=rare)
    if (name, seats, rules) == ("truco", 6, "traditional"):
        yield pica_pica_sample()
    for draw in count(1):
        yield (sample := _play(name, seats, rules, draw))
        moves += len(sample.commits)
        if moves >= MOVES:
            return


def _play(name, seats, rules, draw, options=None):
    label = f"{name} for {seats}, {rules}, draw {draw}"
    rng = Random(label)
    options = options or (draw_options(GAMES[name], rules, seats, rng) if draw else {})
    table = _Recorded(name, seats, rules, options, rng.randbytes(32), max_events=EVENT_LIMIT)
    table.filled()
    for _ in range(RANDOM_MOVES):
        if not table.state.closing:
            _move_randomly(table, rng)
    for seat in range(seats):
        table.attempt(Leave(seat))
    table.played_out("basic", label)
    return Sample(label, table.secret, table.commits, table.states, table.sent)


def _move_randomly(table, rng):
    if getattr(table.state.match.options, "signals", False) and rng.random() < 0.4:
        sign = Signal(sign=rng.choice(get_args(Sign)))
        table.attempt(Act(rng.randrange(len(table.state.seats)), sign))
    elif rng.random() < 0.15:
        seat = rng.randrange(len(table.state.seats))
        table.attempt(Act(seat, rng.choice(conceivable_actions(table.state, seat, rng, most=1))))
    else:
        seat = rng.choice(table.state.to_act)
        table.do(Act(seat, table.choice(seat, rng.choice(["random", "basic"]), rng)))


class _Recorded(MemoryTable):
    def __init__(self, *arguments, **terms):
        self.sent = {}
        super().__init__(*arguments, **terms)
        self.states = [self.state]

    def attempt(self, command, actor="seat"):
        self.now += 1
        outcome = super().attempt(command, actor)
        if isinstance(outcome, Commit):
            if isinstance(command, Act):
                self.sent[len(self.states)] = command
            self.states.append(self.state)
        return outcome
