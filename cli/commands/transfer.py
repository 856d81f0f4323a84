"""`tapete export` and `tapete import`."""

import signal
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

import click

from cli.files.export_file import ExportFile
from cli.server.store import data_option, opened_store
from cli.terminal.common import Unusable, warn
from cli.terminal.progress import progress
from service.errors import CorruptTableError
from service.settings import checked_settings
from service.store.entries import TableData
from service.transfer.export_reader import BadLine, Export, UnreadableExportError
from service.transfer.importing import LiveTables, Refused
from service.transfer.lines import DatabaseLine
from service.wiring import Service

_ANOTHER_NAMING_KEY = (
    "This server has a naming key of its own, and keeps it: a request that created one of these"
    " tables will create another if it is repeated here. All other idempotency keys still hold."
)
_WHY_REVIVAL_MATTERS = (
    "If one was played on after this export, its players have seen cards that are hidden again."
    " If it ended, its secret is public, so its deals can be predicted. Unless the old server"
    " stopped before the export, end them, as --abandon-live would have. With the same --data or"
    " REDIS_URL, run:"
)

_file_argument = click.argument(
    "file", type=click.Path(readable=False, allow_dash=True), default="-"
)


@click.command()
@_file_argument
@data_option
def export(file: str, data: Path) -> None:
    """Write every table, live or ended, to FILE or to standard output.

    Safe while the service runs. A name that ends in .gz is compressed. The export holds the
    secrets of live games, so keep it private. Exits 1 if a table could not be read.
    """
    # SIGTERM raises as Ctrl-C does, so that the partial file is deleted.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    destination, exported, left_out = ExportFile(file), 0, 0
    try:
        with destination.opened() as write, opened_store(data) as service:
            ids = service.log.table_ids()
            with progress("Exporting", service.exporter.export(ids, write), len(ids)) as steps:
                for outcome in steps:
                    if isinstance(outcome, CorruptTableError):
                        warn(str(outcome))
                        destination.keep_earlier()
                        left_out += 1
                    else:
                        exported += 1
    except BrokenPipeError:
        raise
    except OSError as error:
        raise Unusable(f"The export cannot be written to {file}: {error.strerror}.") from None
    warn(f"Tables exported: {exported}. Left out: {left_out}.")
    if destination.earlier:
        warn(f"The earlier file may hold what was left out, and is now {destination.earlier}")
    sys.exit(1 if left_out else 0)


@click.command("import")
@_file_argument
@data_option
@click.option(
    "--abandon-live",
    is_flag=True,
    help="Bring unfinished tables in as abandoned. Needs the signing key.",
)
def import_(file: str, data: Path, abandon_live: bool) -> None:
    """Bring in the tables of an export, from FILE or from standard input.

    Safe to repeat, and while the service runs: nothing that is here is overwritten. Exits 1 if a
    table was refused, and 2 if the file, or part of it, is unreadable.
    """
    with ExitStack() as stack:
        try:
            stream = stack.enter_context(click.open_file(file, "rb"))
        except OSError as error:
            raise Unusable(f"{file} cannot be read: {error.strerror}.") from None
        if stream.isatty():
            raise click.UsageError("Name the FILE to import, or pipe it in.")
        try:
            source = Export(stream, checked_settings().max_events)
            service = stack.enter_context(opened_store(data, create=True, signs=abandon_live))
            status = _import_all(service, source, LiveTables(abandon_live))
        except UnreadableExportError as error:
            name = "Standard input" if file == "-" else file
            raise Unusable(f"{name} cannot be read: {error}.") from None
    sys.exit(status)


def _import_all(service: Service, source: Export, live: LiveTables) -> int:
    if not service.importer.adopt_keys(source.header):
        warn(_ANOTHER_NAMING_KEY)
    tally: Counter[str] = Counter()
    status = 0
    try:
        total = source.header.expected_tables
        with progress("Importing", _tables(service, source), total) as tables:
            for table in tables:
                outcome = (
                    table
                    if isinstance(table, BadLine)
                    else service.importer.import_table(table, live)
                )
                if isinstance(outcome, BadLine | Refused):
                    warn(f"{outcome.problem}.")
                    is_unreadable = isinstance(outcome, BadLine) and not outcome.is_json
                    status = max(status, 2 if is_unreadable else 1)
                tally[outcome if isinstance(outcome, str) else "refused"] += 1
    finally:
        for table_id in source.left_out:
            warn(f"Table {table_id} is not in this export: it could not be read at the time.")
        click.echo(
            f"Tables added: {tally['added']}. Extended: {tally['extended']}."
            f" Unchanged: {tally['unchanged']}. Further on here: {tally['ahead']}."
            f" Refused: {tally['refused']}."
        )
        _report_live(live)
    return status


def _tables(service: Service, source: Export) -> Iterator[TableData | BadLine]:
    """Yield the tables. Import the other lines on the way, and then update the ratings."""
    has_database, players = service.database.checked() is not None, 0
    for line in source.lines():
        if not isinstance(line, DatabaseLine):
            yield line
            continue
        players += line.player is not None
        if has_database:
            service.importer.import_database_line(line)
    if has_database:
        service.ratings.catch_up()
    elif players:
        yield BadLine(f"Its {players} players are left out, because TAPETE_DATABASE_URL is not set")


def _report_live(live: LiveTables) -> None:
    if live.abandons:
        warn(f"Live tables abandoned: {len(live.written)}.")
        if live.untouched:
            warn(f"Live here already, and left so: {len(live.untouched)}. To end them too:")
            warn(f"  tapete abandon {' '.join(live.untouched)}")
    elif live.written:
        warn(f"Live tables revived: {len(live.written)}. {_WHY_REVIVAL_MATTERS}")
        warn(f"  tapete abandon {' '.join(live.written)}")
