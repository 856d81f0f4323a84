"""`python -m tests.benchmarks.luck`: what the statistics cost, and what they can detect."""

import tempfile
import time
from contextlib import ExitStack
from random import Random
from statistics import median

import click

from domain.games import GAMES
from domain.luck import UNIT, percentile
from service.queries.statistics import Statistics
from service.store.entries import FiguresRow
from service.store.sql import schema
from service.store.sql.store import SqlStore
from tests.support.luck import (
    crooked_truco,
    distance_from_uniform,
    figures_of_games,
    new_match,
    percentile_of_deals,
)

RULES = ("house", "traditional")
SHORT, LONG = 10, 100_000
WORST_RATIO = 2


@click.group()
def main():
    pass


def shares(found):
    above = (f"{sum(p > line for p in found) / len(found):.1%} above {line}" for line in (95, 99))
    return ", ".join(above)


@main.command()
@click.option("--players", default=2000)
def fair(players):
    """The percentiles of players who get fair deals."""
    for game in GAMES:
        for deals in (1, 3, 30):
            rng = Random(f"{game} {deals}")
            matches = [
                new_match(game, n, rules) for n in GAMES[game].seat_counts for rules in RULES
            ]
            found = [
                percentile_of_deals(game, rng.choice(matches), deals, rng) for _ in range(players)
            ]
            distance = distance_from_uniform(found)
            click.echo(f"{game}, {deals} deals: {shares(found)}, distance {distance:.2f}")


@main.command()
@click.option("--players", default=40)
@click.option("--top", default=4, help="The card that is given is any of this many highest.")
@click.option("--rules", type=click.Choice(RULES), default="house")
@click.option("--deals", type=int, help="Deal this many to each, and play none.")
def crooked(players, top, rules, deals):
    """The percentiles after 50 games of Truco, with a top card given in one deal of ten."""
    rng, match = Random(0), new_match("truco", rules=rules)
    with crooked_truco(top):
        if deals:
            found = [percentile_of_deals("truco", match, deals, rng) for _ in range(players)]
        else:
            totals = [figures_of_games("truco", rules, 50, rng) for _ in range(players)]
            found = [percentile(each.deals, each.luck) for each in totals]
            deals = median(each.deals for each in totals)
    click.echo(f"{players} players, {deals} deals: {shares(found)}")


@main.command()
def cost():
    """The median CPU time to read a player's statistics and to add a game, by its history."""
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        stores = [_history(f"sqlite:///{folder}/{games}", games) for games in (SHORT, LONG)]
        for sql in stores:
            stack.callback(sql.database.close)
        ratios = []
        for name, run in (("A read", _read), ("A new game", _add)):
            runs = [[_cpu_ms(run, sql, number) for sql in stores] for number in range(300)]
            short, long = map(median, zip(*runs, strict=True))
            ratios.append(long / short)
            times = f"{short:.3f} ms after {SHORT} games, {long:.3f} after {LONG}"
            click.echo(f"{name}: {times}, ratio {ratios[-1]:.2f}")
    if max(ratios) > WORST_RATIO:
        raise click.ClickException("The cost grows with the history")


def _rows(number):
    """The player meets each rival ten times."""
    figures = {"games": 1, "wins": 0, "think_ms": 1, "clock_moves": 0, "deals": 16}
    figures |= {"luck": 16 * UNIT, "game": "truco", "listed": True}
    seats = enumerate(("player", f"rival {number // 10}"))
    return [FiguresRow(player_id=id, side=side, **figures) for side, id in seats]


def _history(url, games):
    sql = SqlStore(url)
    sql.database.migrate()
    with sql.database.write() as connection:
        history = [dict(row, table_id=str(n)) for n in range(games) for row in _rows(n)]
        connection.execute(schema.player_figures.insert(), history)
    sql.statistics.recount()
    assert _read(sql, 0).games == games
    return sql


def _read(sql, _):
    return Statistics.of(sql.statistics.total("player", None, None, unlisted_too=True))


def _add(sql, number):
    sql.statistics.restore(f"new {number}", _rows(number))


def _cpu_ms(run, *arguments):
    began = time.process_time()
    run(*arguments)
    return (time.process_time() - began) * 1000


if __name__ == "__main__":
    main()
