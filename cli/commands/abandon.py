"""`tapete abandon`."""

from pathlib import Path

import click

from cli.server.store import data_option, opened_store
from cli.terminal.common import printable
from domain.game import Illegal
from domain.language import Translator
from domain.table.refusals import Refused
from service.commands.write import ABANDON
from service.errors import CorruptTableError, RefusedError

_ENDED = (Illegal.GAME_OVER, Refused.TABLE_ABANDONED)


@click.command()
@click.argument("tables", nargs=-1, required=True, metavar="TABLE...")
@data_option
def abandon(tables: tuple[str, ...], data: Path) -> None:
    """End live tables, by id, with no winner. Their records are sealed and kept.

    Needs the signing key. Safe to repeat, and while the service runs. Exits 1 if a table is
    missing or cannot be read.
    """
    abandoned = ended = failed = 0
    with opened_store(data, signs=True) as service:
        for table_id in tables:
            try:
                service.writer.by_table(table_id.strip().lower(), ABANDON)
                abandoned += 1
            except RefusedError as error:
                if error.refusal.rule in _ENDED:
                    ended += 1
                else:
                    click.echo(printable(error.refusal.detail(Translator())), err=True)
                    failed += 1
            except CorruptTableError as corruption:
                click.echo(printable(str(corruption)), err=True)
                failed += 1
    click.echo(f"Tables abandoned: {abandoned}. Already ended: {ended}. Failed: {failed}.")
    raise SystemExit(1 if failed else 0)
