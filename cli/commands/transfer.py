"""`tapete export` and `tapete import`."""

import signal
import sys
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing
from pathlib import Path

import click

from cli.files.export_file import ExportFile
from cli.server.store import data_option, opened_store, signing_key_in_use
from cli.terminal.common import Unusable, printable, warn
from cli.terminal.progress import progress
from service.settings import checked_settings
from service.signing import Signer
from service.transfer.export_reader import BadLine, Export, UnreadableExportError
from service.transfer.importing import LiveTables, Outcome, Refused
from service.transfer.lines import ExportedTable, StreamLine
from service.transfer.spool import SpoolError
from service.transfer.staging import StagedImport
from service.wiring import Service

_ANOTHER_NAMING_KEY = (
    "This server has a naming key of its own, and keeps it: a request that created one of these"
    " tables will create another if it is repeated here. All other idempotency keys still hold."
)
_WHY_LEFT_OUT = (
    "If one was played on after this export, its players have seen cards that are hidden again."
    " If it ended, its secret is public, so its deals can be predicted. If the old server stopped"
    " before the export, import again with --keep-live. Otherwise use --abandon-live."
)

_file_argument = click.argument(
    "file", type=click.Path(readable=False, allow_dash=True), default="-"
)


@click.command()
@_file_argument
@data_option
def export(file: str, data: Path) -> None:
    """Write every table, player, club and tournament to FILE or to standard output.

    Safe while the service runs. A name that ends in .gz is compressed. The export holds the
    secrets of live games, so keep it private. Exits 1 if anything could not be read.
    """
    # SIGTERM raises as Ctrl-C does, so that the partial file is deleted.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    destination, exported, left_out = ExportFile(file), 0, 0
    try:
        with destination.opened() as write, opened_store(data, only_reads=True) as service:
            ids = service.log.table_ids()
            with progress("Exporting", service.exporter.export(ids, write), len(ids)) as steps:
                for outcome in steps:
                    if isinstance(outcome, Exception):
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
@click.option(
    "--keep-live",
    is_flag=True,
    help="Let unfinished tables play on. Only if the old server stopped before the export.",
)
def import_(file: str, data: Path, abandon_live: bool, keep_live: bool) -> None:
    """Bring in an export, from FILE or from standard input.

    Safe to repeat, and while the service runs: nothing that is here is overwritten. Exits 1 if
    anything was left out, and 2 if the file, or part of it, is unreadable.
    """
    if abandon_live and keep_live:
        raise click.UsageError("Give --keep-live or --abandon-live, not both.")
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
            _report_signing_key(source.header.public_keys, signing_key_in_use(data))
            staging = service.make(StagedImport, live=LiveTables(abandon_live, keep_live))
            status = _import_all(service, source, stack.enter_context(closing(staging)))
        except UnreadableExportError as error:
            name = "Standard input" if file == "-" else file
            raise Unusable(f"{name} cannot be read: {error}.") from None
        except SpoolError as error:
            raise Unusable(
                f"The import's temporary file cannot be used: {error}. Set TMPDIR to a folder with"
                " room for the export."
            ) from None
    sys.exit(status)


def _import_all(service: Service, source: Export, staging: StagedImport) -> int:
    if not service.importer.adopt_keys(source.header):
        warn(_ANOTHER_NAMING_KEY)
    service.importer.stop_clocks(source.header, staging.live)
    tally: Counter[str] = Counter()
    status = 0
    try:
        for outcome in _outcomes(service, source, staging):
            if isinstance(outcome, BadLine | Refused):
                warn(f"{outcome.problem}.")
                is_unreadable = isinstance(outcome, BadLine) and not outcome.is_json
                status = max(status, 2 if is_unreadable else 1)
            tally[outcome if isinstance(outcome, str) else "refused"] += 1
        service.importer.stop_clocks(source.header, staging.live)  # The import took time too.
    finally:
        for kind, id in source.left_out:
            named = printable(f"{kind.capitalize()} {id}")
            warn(f"{named} is not in this export: it could not be read at the time.")
        _report_tally("Tables", tally)
        status = max(status, _report_streams(staging.stream_outcomes))
        _report_live(staging.live)
    return status


def _report_streams(outcomes: list[Outcome | Refused]) -> int:
    for each in outcomes:
        if isinstance(each, Refused):
            warn(f"{printable(each.problem)}.")
    if tally := Counter(each if isinstance(each, str) else "refused" for each in outcomes):
        _report_tally("Clubs and tournaments", tally)
    return 1 if tally["refused"] else 0


def _report_tally(what: str, tally: Mapping[str, int]) -> None:
    click.echo(
        f"{what} added: {tally['added']}. Extended: {tally['extended']}."
        f" Unchanged: {tally['unchanged']}. Further on here: {tally['ahead']}."
        f" Refused: {tally['refused']}."
    )


def _outcomes(
    service: Service, source: Export, staging: StagedImport
) -> Iterator[Outcome | Refused | BadLine]:
    """A file that is cut short still gives the tables before the cut."""
    cut, total = None, source.header.expected_tables
    try:
        with progress("Checking", _tables(service, source, staging), total) as tables:
            for table in tables:
                if problem := table if isinstance(table, BadLine) else staging.stage_table(table):
                    yield problem
    except UnreadableExportError as error:
        cut = error
    with progress("Importing", staging.write(), len(staging.staged)) as outcomes:
        yield from outcomes
    if service.database.checked():
        service.ratings.catch_up()
    if cut:
        raise cut


def _tables(
    service: Service, source: Export, staging: StagedImport
) -> Iterator[ExportedTable | BadLine]:
    """Yield the tables, and stage the other lines on the way."""
    has_database, lost = service.database.checked() is not None, Counter[str]()
    for line in source.lines():
        if isinstance(line, ExportedTable | BadLine):
            yield line
        elif isinstance(line, StreamLine):
            if has_database:
                staging.stage_stream(line)
            else:
                lost[f"{line.stream}s"] += 1
        elif has_database:
            staging.stage_database_line(line)
        elif line.player:
            lost["players"] += 1
    for what, count in lost.items():
        yield BadLine(f"Its {count} {what} are left out, because TAPETE_DATABASE_URL is not set")


def _report_signing_key(old_public_keys: list[str], key: str | None) -> None:
    if old_public_keys and not (key and Signer(key).public.public_key in old_public_keys):
        warn(
            "An export holds no signing key. The old server's public key was"
            f" {' or '.join(old_public_keys)}. To go on signing with it, put its signing.key in"
            " the data folder, or set its TAPETE_SIGNING_KEY, before you start the server."
        )


def _report_live(live: LiveTables) -> None:
    if live.left_out:
        warn(f"Live tables left out: {len(live.left_out)}. {_WHY_LEFT_OUT}")
    if live.abandons:
        warn(f"Live tables abandoned: {len(live.written)}.")
        if live.untouched:
            warn(f"Live here already, and left so: {len(live.untouched)}. To end them too:")
            warn(f"  tapete abandon {' '.join(live.untouched)}")
    elif live.written:
        warn(f"Live tables that play on from the export: {len(live.written)}. To end them:")
        warn(f"  tapete abandon {' '.join(live.written)}")
