from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from domain.games import GAMES
from domain.table.commands import Act
from tests.quick.domain.properties.samples import PRESETS
from tests.support.grids import grid
from tests.support.tables import MemoryTable
from worker.bots.levels import LEVELS, bot_for

QUICK_TABLES = {(2, "house"), (4, "traditional")}

every_bot = pytest.mark.parametrize(
    ("game", "level"), [(game, level) for game in GAMES for level in LEVELS]
)


@pytest.mark.parametrize("level", LEVELS)
@grid(
    "game seats rules",
    [
        (game, seats, rules)
        for game in GAMES
        for seats in GAMES[game].seat_counts
        for rules in PRESETS
    ],
    lambda game, seats, rules: (seats, rules) in QUICK_TABLES,
)
def test_every_level_plays_legally_at_every_size_of_table(game, seats, rules, level):
    table = MemoryTable(game, seats, rules, bots=(level,) * seats, max_events=150)
    assert table.played_out(level).state.closing in ("finished", "event_limit")


@every_bot
def test_a_bot_takes_no_turn_before_its_delay_has_passed(game, level):
    table = MemoryTable(game, rules="traditional").filled()
    assert [table.choice(seat, level, on_turn=False) for seat in (0, 1)] == [None, None]


@pytest.mark.parametrize("level", ["random", "basic"])
@pytest.mark.parametrize("game", GAMES)
def test_the_simple_levels_never_pay_for_the_history(game, level):
    table = MemoryTable(game, max_events=80).filled()
    while not table.state.closing:
        observation = replace(
            table.observation(table.due), history=lambda: pytest.fail("History was read")
        )
        table.do(Act(table.due, bot_for(game, level)(observation, Random(0))))


@pytest.mark.parametrize(("game", "level"), [("brisca", "genius"), ("mus", "basic")])
def test_an_unknown_game_or_level_is_named(game, level):
    with pytest.raises(LookupError, match=f"'{game}' at the level '{level}'"):
        bot_for(game, level)


def test_random_chooses_uniformly_among_the_legal_actions():
    observation, rng = MemoryTable("truco").dealt("4o 5o 6o", "1c 5c 6c").observation(0), Random(1)
    legal = observation.view.legal
    counts = Counter(bot_for("truco", "random")(observation, rng) for _ in range(500 * len(legal)))
    assert set(counts) == set(legal)
    assert all(420 < count < 580 for count in counts.values())
