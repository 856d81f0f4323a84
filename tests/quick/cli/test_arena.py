import json
from dataclasses import replace

import pytest

from domain.games import GAMES
from tests.support.cli import run
from tests.support.grids import grid
from worker.arena import bot_game
from worker.arena.bot_game import CpuTime
from worker.arena.own_bot import BotError
from worker.arena.series import Outcome, Series, play_game, standing

SHORT = ("--option", "target=1", "--games", 12)
ONE_ROUND = GAMES["brisca"].resolve("house", 2, {"target": 1}).model_dump()
MIRROR = Series("brisca", "house", 2, 2, ONE_ROUND, "basic", "basic", seed=1)


def results(*arguments):
    result = json.loads(run("arena", *arguments, "--json").stdout)
    return {name: value for name, value in result.items() if "_ms" not in name}


@grid("level", ["basic", "expert"], lambda level: level == "basic")
def test_a_seed_gives_the_same_result_on_any_number_of_processes(level):
    one, two = (results("brisca", level, "random", *SHORT, "--processes", n) for n in (1, 2))
    assert one == two
    assert one["wins"] + one["draws"] + one["losses"] == one["games"] == 12
    assert one["interval"][0] < one["win_rate"] <= one["interval"][1]


def test_the_result_is_told_in_words():
    said = run("arena", "Dedo Cagado", "BASIC", "random", "--seats", 3, "--games", 6).stdout
    assert said.startswith("basic against random in 6 games of Dedo Cagado: ")
    assert "95% interval" in said
    assert "CPU a move: basic " in said


def test_each_deal_is_played_from_both_sides_and_the_seed_chooses_the_deals():
    scores = [play_game(MIRROR, number).score for number in range(24)]
    assert {first + second for first, second in zip(scores[::2], scores[1::2], strict=True)} == {1}
    assert scores != [play_game(replace(MIRROR, seed=2), number).score for number in range(24)]


def test_an_illegal_move_stops_the_series_instead_of_being_replaced(monkeypatch):
    monkeypatch.setattr(bot_game, "bot_for", lambda game, level: lambda observation, rng: None)
    with pytest.raises(BotError, match="basic chose None"):
        play_game(MIRROR, 0)


def interval(scores, games_a_deal):
    outcomes = [
        Outcome(number // games_a_deal, score, CpuTime(), CpuTime())
        for number, score in enumerate(scores)
    ]
    return standing(outcomes).interval


def test_the_interval_is_wilson_s_for_independent_games():
    assert interval([1] * 70 + [0] * 30, games_a_deal=1) == (0.6041, 0.7811)


def test_the_interval_counts_games_that_go_together_as_one():
    assert interval([1] * 140 + [0] * 60, games_a_deal=2) == (0.6041, 0.7811)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("mus basic basic", "mus"),
        ("truco basic genius", "genius"),
        ("truco basic basic --seats 5", "5"),
        ("truco basic basic --option colour=red", "colour"),
        ("truco basic basic --games 0", "--games"),
    ],
)
def test_a_mistake_is_named(arguments, cause):
    assert cause in run("arena", *arguments.split(), status=2).output
