"""`tapete arena`."""

import json
import os
from concurrent.futures.process import BrokenProcessPool
from typing import get_args

import click

from cli.terminal.common import Unusable, options_option
from cli.terminal.progress import progress
from domain.games import GAMES, find_game
from domain.language import Refusal, Translator
from domain.options import Preset
from worker.arena.own_bot import BotError, is_own_bot, load_function
from worker.arena.series import Series, Standing, play_series, standing
from worker.bots.levels import LEVELS


def _read_bot(ctx: click.Context, param: click.Parameter, typed: str) -> str:
    if not is_own_bot(typed):
        if typed.lower() not in LEVELS:
            levels = ", ".join(LEVELS)
            raise click.BadParameter(f"{typed!r} is neither module:function nor one of {levels}.")
        return typed.lower()
    try:
        load_function(typed)
    except BotError as error:
        raise click.BadParameter(str(error)) from None
    return typed


@click.command(epilog=f"The games are {', '.join(GAMES)}; the levels are {', '.join(LEVELS)}.")
@click.argument("game_name", metavar="GAME")
@click.argument("a", callback=_read_bot, metavar="A")
@click.argument("b", callback=_read_bot, metavar="B")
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
    """Play bot A against bot B, with no server.

    Each is a level, or your own module:function, which is imported from the working directory.
    It is called with a seat's view and the round's events as JSON, and returns an action.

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
    try:
        with progress("Playing", playing, games) as outcomes:
            result = standing(list(outcomes))
    except BotError as error:
        raise click.ClickException(str(error)) from None
    except BrokenProcessPool:
        raise click.ClickException("A process that was playing games has died.") from None
    click.echo(json.dumps(result.model_dump() | vars(series)) if as_json else _text(series, result))


def _text(series: Series, result: Standing) -> str:
    (low, high), cpu = result.interval, result.cpu_ms_per_move
    return (
        f"{series.a} against {series.b} in {result.games} games of {GAMES[series.game].title}:"
        f" {result.wins} won, {result.draws} drawn, {result.losses} lost\n"
        f"Win rate: {result.win_rate:.1%} (95% interval {low:.1%} to {high:.1%})\n"
        f"CPU a move: {series.a} {cpu['a']:.2f} ms, {series.b} {cpu['b']:.2f} ms"
    )
