"""What holds for the expert of every game."""

from pathlib import Path
from random import Random

import numpy as np

import worker.bots
from domain.games import GAMES
from domain.table.view import view
from tests.quick.domain.properties.card_swaps import RoundPrefix
from tests.quick.domain.properties.generators import draw_options
from tests.quick.domain.properties.samples import (
    PRESETS,
    all_samples,
    every_game,
    every_table,
    quick_sizes,
)
from tests.support.tables import SECRET, charter_for
from worker.arena.bot_game import BotGame
from worker.bots.levels import bot_for
from worker.bots.observation import Observation


@every_table
def test_the_expert_makes_no_illegal_move_under_any_options(name, seats):
    rng = Random(f"{name} {seats}")
    for rules in PRESETS:
        options = draw_options(GAMES[name], rules, seats, rng)
        bots = ("expert", "random", *("expert",) * (seats - 2))
        charter = charter_for(name, seats, rules, options, bots=bots, max_events=90)
        assert BotGame(charter, SECRET, "fouls").play().closing in ("finished", "event_limit")


def choice_after(steps, seat, seed):
    events = [event for commit, _ in steps for event in commit.events]
    start = max(at for at, event in enumerate(events) if event.type == "round_started")
    history = [event.seen_by(seat) for event in events[start:]]
    table = steps[-1][1]
    observation = Observation(view(table, seat), lambda: history, on_turn=True)
    return bot_for(table.game.name, "expert")(observation, Random(seed))


@every_game
def test_with_one_seed_the_move_is_the_same_whatever_the_hidden_cards(name):
    played = all_samples(name, quick_sizes(name))
    rng, compared = Random(name), 0
    # A flor can win a short game at the deal.
    for sample in rng.choices([each for each in played if each.positions(1, rng)], k=40):
        (at,) = sample.positions(1, rng)
        table = sample.states[at]
        seat = table.to_act[0]
        if pair := RoundPrefix(sample, table.match.round_number, at, seat).swapped_pair(rng):
            real, swapped = (choice_after(steps, seat, seed=at) for steps in pair)
            assert real == swapped, sample
            compared += 1
    assert compared >= 20


def test_the_trained_data_is_small_and_holds_no_code():
    files = list(Path(worker.bots.__file__).parent.rglob("*.npz"))
    assert 0 < sum(file.stat().st_size for file in files) <= 10_000_000
    for file in files:
        with np.load(file, allow_pickle=False) as arrays:
            assert not any(array.dtype.hasobject for array in arrays.values())
