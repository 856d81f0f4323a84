"""`tapete audit`: check a game without trusting its server."""

import json
import sys
from collections.abc import Sequence
from dataclasses import replace

import click

from cli.client import Client, Problem, server_option
from cli.files.evidence import Unread, evidence_in, keys_in, reading, receipts_in, saved_receipts
from cli.files.player_file import with_saved_token
from cli.files.receipts import find_receipts, table_named_by
from cli.terminal.audit_report import print_report
from cli.terminal.common import Failure, Unusable, language_option, printable
from domain.language import Language, Phrase, Translator
from domain.table.view import Receipt
from service.audit import report as auditor
from service.audit.inputs import MOST_NESTING, Evidence, read_record
from service.audit.report import Report
from service.errors import Conflict, RefusedError, or_raise
from service.json_input import read_json
from service.settings import MOST_RECORD_BYTES

_ANOTHER_TABLE = Phrase(
    "The server was asked for the record of table {table}, and sent that of {sent:quoted}.",
    "Se pidió al servidor el acta de la mesa {table}, y envió la de {sent:quoted}.",
)
_USING_SAVED = Phrase(
    "Using the receipts that were kept in {file}", "Se usan los recibos guardados en {file}"
)


@click.command()
@click.argument("source", metavar="ID|FILE")
@click.option(
    "--receipt",
    "receipt_files",
    metavar="FILE",
    multiple=True,
    help="Receipts to hold the record to, beside any that `tapete play` kept.",
)
@click.option(
    "--key",
    "typed_keys",
    metavar="KEY",
    multiple=True,
    help="The server's public key as you know it: in hexadecimal, or a file.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the report as one line of JSON.")
@server_option
@language_option
def audit(
    source: str,
    receipt_files: Sequence[str],
    typed_keys: Sequence[str],
    as_json: bool,
    server: str,
    language: Language,
) -> None:
    """Check the deals, moves and points of table ID, or of the record in FILE.

    The checks run on this machine. A FILE, or - for standard input, needs no server. Exits with
    0 if the record holds, 1 if it does not, and 2 if it cannot be read.
    """
    translator = Translator(language)
    if [source, *receipt_files, *typed_keys].count("-") > 1:
        raise click.UsageError("Only one of the files can be -, the standard input.")
    receipts = [each for file in receipt_files for each in receipts_in(file, translator)]
    keys = [each for typed in typed_keys for each in keys_in(typed, translator)]
    table = table_named_by(source)
    found = _from_server(server, table, translator) if table else evidence_in(source, translator)
    if isinstance(found, Report):
        report = found
    else:
        receipts += [*found.receipts, *_saved_receipts_for(found.record.get("table"), translator)]
        # A forger can put any key beside a record, so it is ignored when --key is given.
        report = auditor.audit(replace(found, receipts=receipts, keys=keys or found.keys), language)
    if as_json:
        click.echo(json.dumps(report.model_dump(mode="json")))
    else:
        print_report(report, translator, is_key_bundled=not keys)
    sys.exit(0 if report.valid else 1)


def _from_server(server: str, table: str, translator: Translator) -> Evidence | Report:
    """The record; or, while there is none, what the server says of the table."""
    client = Client(server, translator, _warn)
    try:
        try:
            raw = with_saved_token(
                client, table, translator, lambda: client.record(table, MOST_RECORD_BYTES)
            )
        except Problem as problem:
            if problem.code != Conflict.NOT_ENDED.code:
                raise
            body = client.audit(table)
            with client.parsing():
                report = Report.model_validate(body, extra="ignore")
            if report.live:
                return report
            raw = client.record(table, MOST_RECORD_BYTES)
    except Failure as failure:
        # Status 1 would say that the game failed its audit.
        raise Unusable(failure.message) from None
    with reading(server, translator):
        if len(raw) > MOST_RECORD_BYTES:
            raise RefusedError(Unread.TOO_LARGE(most=MOST_RECORD_BYTES))
        record = read_record(or_raise(read_json(raw, MOST_NESTING)))
    if record.get("table") != table:
        raise Unusable(
            translator.say(_ANOTHER_TABLE, {"table": table, "sent": record.get("table")})
        )
    return Evidence(record)


def _saved_receipts_for(table: object, translator: Translator) -> list[Receipt]:
    file = find_receipts(table) if isinstance(table, str) else None
    if file is None:
        return []
    _warn(translator.say(_USING_SAVED, {"file": file}))
    return saved_receipts(file, translator, _warn)


def _warn(sentence: str) -> None:
    click.echo(printable(sentence), err=True)
