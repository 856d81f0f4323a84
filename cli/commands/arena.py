"""`tapete arena`."""

import json
import os
from typing import get_args

import click

from cli.terminal.common import Unusable, options_option
from cli.terminal.progress import progress
from domain.games import GAMES, find_game
from domain.language import Refusal, Translator
from domain.options import Preset
from worker.arena.series import Series, Standing, play_series, standing
from worker.bots.levels import LEVELS

_LEVEL = click.Choice(list(LEVELS), case_sensitive=False)


@click.command(epilog=f"The games are {', '.join(GAMES)}; the levels are {', '.join(LEVELS)}.")
@click.argument("game_name", metavar="GAME")
@click.argument("a", type=_LEVEL, metavar="A")
@click.argument("b", type=_LEVEL, metavar="B")
@click.option(
    "--rules",
    type=click.Choice(get_args(Preset), case_sensitive=False),
    default="house",
    show_default=True,
    help="The preset of options.",
)
@click.option("--seats", type=int, default=2, show_default=True, help="The table's size.")
@options_option
@click.option(
    "--games",
    type=click.IntRange(1, 1_000_000),
    default=200,
    show_default=True,
    help="How many to play.",
)
@click.option("--seed", type=int, default=0, show_default=True, help="Fixes deals and bots alike.")
@click.option("--processes", type=click.IntRange(1, 256), help="[default: one for each core]")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def arena(
    game_name: str,
    a: str,
    b: str,
    rules: Preset,
    seats: int,
    option: dict[str, object] | None,
    games: int,
    seed: int,
    processes: int | None,
    as_json: bool,
) -> None:
    """Play bot level A against level B, with no server.

    Each deal is played once with A on each side. The win rate is A's, with a draw as half a win.
    """
    game = find_game(game_name)
    options = game if isinstance(game, Refusal) else game.resolve(rules, seats, option or {})
    if isinstance(options, Refusal):
        raise Unusable(options.detail(Translator()))
    assert not isinstance(game, Refusal)
    sides = options.count_sides(seats)
    series = Series(game.name, rules, seats, sides, options.model_dump(), a, b, seed)
    playing = play_series(series, games, min(games, processes or os.cpu_count() or 1))
    with progress("Playing", playing, games) as outcomes:
        result = standing(list(outcomes))
    click.echo(json.dumps(result.model_dump() | vars(series)) if as_json else _told(series, result))


def _told(series: Series, result: Standing) -> str:
    (low, high), cpu = result.interval, result.cpu_ms_per_move
    return (
        f"{series.a} against {series.b} in {result.games} games of {GAMES[series.game].title}:"
        f" {result.wins} won, {result.draws} drawn, {result.losses} lost\n"
        f"Win rate: {result.win_rate:.1%} (95% interval {low:.1%} to {high:.1%})\n"
        f"CPU a move: {series.a} {cpu['a']:.2f} ms, {series.b} {cpu['b']:.2f} ms"
    )
