"""`tapete rebuild`."""

from pathlib import Path

import click

from cli.server.store import data_option, opened_store
from cli.terminal.common import printable


@click.command()
@data_option
@click.option(
    "--adopt-database",
    is_flag=True,
    help="Pair this Redis with this database, when the one that either belonged with is lost.",
)
def rebuild(data: Path, adopt_database: bool) -> None:
    """Remake listings, checkpoints, deadlines and indexes from the tables' events.

    Safe while the service runs, and a worker finishes it if it is interrupted. Exits 1 if a table,
    club or tournament could not be read.
    """
    rebuilt = unreadable = 0
    with opened_store(data, adopts=adopt_database) as service:
        for outcome in service.rebuilder.rebuild():
            if isinstance(outcome, Exception):
                click.echo(printable(str(outcome)), err=True)
                unreadable += 1
            else:
                rebuilt += 1
    click.echo(f"Tables rebuilt: {rebuilt}. Set aside: {unreadable}.")
    raise SystemExit(1 if unreadable else 0)
