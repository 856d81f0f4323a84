"""`tapete audit`: check a game without trusting its server."""

import json
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from typing import NoReturn

import click

from cli.client import Client, Problem, server_option
from cli.disputes_receipt import keep_disputes_receipt
from cli.files.evidence import Unread, keys_in, reading, receipts_in, saved_receipts
from cli.files.player_file import reader_token, with_saved_token
from cli.files.receipts import find_doubted, find_receipts, table_named_by
from cli.files.record_lines import Lines, opened_records
from cli.player_statistics import StatisticsByPlayer
from cli.terminal.audit_report import one_line, print_report
from cli.terminal.common import Failure, Unusable, language_option, warn
from cli.terminal.drawing.screen import Screen
from cli.terminal.statistics_table import print_statistics
from cli.tournament_audit import TournamentAudit
from domain.disputes.receipts import AnyReceipt
from domain.language import Language, Phrase, Refusal, Translator
from service.audit import report as auditor
from service.audit.inputs import Evidence, read_evidence
from service.audit.integrity import sealing_key
from service.audit.report import Report
from service.errors import Conflict, RefusedError
from service.settings import MOST_RECORD_BYTES
from service.signing import PublicKey

# Exit statuses, the gravest first.
_STATUSES = {"unread": 2, "failed": 1, "unproved": 3, "held": 0}

_NO_CASE_FILE = Phrase(
    "The server would not give the case file, so no signature or ruling was checked.",
    "El servidor no dio el expediente, así que no se comprobó ninguna firma ni resolución.",
)
_SOME_UNPROVED = Phrase(
    "Records that hold, but with commands that are unproved: {unproved}.",
    "Actas válidas, pero con órdenes sin probar: {unproved}.",
)
_ANOTHER_TABLE = Phrase(
    "The server was asked for the record of table {table}, and sent that of {sent:quoted}.",
    "Se pidió al servidor el acta de la mesa {table}, y envió la de {sent:quoted}.",
)
_USING_SAVED = Phrase(
    "Using the receipts that were kept in {file}", "Se usan los recibos guardados en {file}"
)
_SUMMARY = Phrase(
    "Records that hold: {held}. That do NOT hold: {failed}. Lines that cannot be read: {unread}.",
    "Actas válidas: {held}. NO válidas: {failed}. Líneas que no se pueden leer: {unread}.",
)
_NO_KEY_GIVEN = Phrase(
    "The seals were checked against keys in the file. Give the server's with --key.",
    "Los sellos se compararon con claves del propio archivo. Indica la del servidor con --key.",
)
_RECEIPTS_UNUSED = Phrase(
    "You gave receipts for table {table:quoted}, whose record was not found in the file.",
    "Indicaste recibos de la mesa {table:quoted}, cuya acta no se encontró en el archivo.",
)


@click.command()
@click.argument("source", metavar="ID|FILE")
@click.option(
    "--receipt",
    "--notice",
    "receipt_files",
    metavar="FILE",
    multiple=True,
    help="Receipts or notices to hold the record to, beside any that `tapete play` kept.",
)
@click.option(
    "--key",
    "typed_keys",
    metavar="KEY",
    multiple=True,
    help="The server's public key as you know it: in hexadecimal, or a file.",
)
@click.option(
    "--tournament",
    "is_tournament",
    is_flag=True,
    help="ID is a tournament's. Audit all its games, who won each, and its draw.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the report as one line of JSON.")
@server_option
@language_option
def audit(
    source: str,
    receipt_files: Sequence[str],
    typed_keys: Sequence[str],
    is_tournament: bool,
    as_json: bool,
    server: str,
    language: Language,
) -> None:
    """Check the deals, moves and points of table ID, or of the record or case file in FILE.

    The checks run on this machine. A FILE, or - for standard input, needs no server. It may hold
    many records, one a line, and be gzipped; the audit then ends with each player's statistics.
    Exits with 0 if every record holds, 1 if one does not, 2 if one cannot be read, and 3 if they
    hold but some commands are unproved.
    """
    translator = Translator(language)
    if [source, *receipt_files, *typed_keys].count("-") > 1:
        raise click.UsageError("Only one of the files can be -, the standard input.")
    receipts = [each for file in receipt_files for each in receipts_in(file, translator)]
    keys = [each for typed in typed_keys for each in keys_in(typed, translator)]

    def check(found: Evidence, given: Sequence[AnyReceipt]) -> Report:
        table = found.record.get("table")
        saved = _saved(find_receipts, table, translator)
        # A forger can put any receipt or key beside a record. The receipts therefore vouch for
        # nothing, and the key is ignored when --key is given.
        filed = [*found.filed, *found.receipts, *_saved(find_doubted, table, translator)]
        evidence = replace(found, receipts=[*given, *saved], filed=filed, keys=keys or found.keys)
        return auditor.audit(replace(evidence, are_keys_bundled=not keys), language)

    if is_tournament:
        client = Client(server, translator, warn)
        status = _audit_tournament(client, source, check, receipts, translator, as_json=as_json)
        _exit_after_many(status, keys, translator)
    with ExitStack() as stack:
        found: Evidence | Report | Lines
        if table := table_named_by(source):
            client = Client(server, translator, warn)
            found = _from_server(client, table, translator)
        else:
            with reading(source, translator):
                found = stack.enter_context(opened_records(source))
        if not isinstance(found, Evidence | Report):
            statistics = stack.enter_context(closing(StatisticsByPlayer()))
            status = _audit_lines(found, check, receipts, statistics, translator, as_json=as_json)
            _exit_after_many(status, keys, translator)
    report = found if isinstance(found, Report) else check(found, receipts)
    if as_json:
        click.echo(json.dumps(report.model_dump(mode="json")))
    else:
        print_report(report, translator, is_key_bundled=not keys)
    if table and report.valid:
        keep_disputes_receipt(client, table, translator)
        if isinstance(found, Evidence) and found.signatures is None:
            raise Unusable(translator.say(_NO_CASE_FILE, {}))
    sys.exit(_STATUSES[_grade(report)])


def _exit_after_many(status: int, keys: Sequence[PublicKey], translator: Translator) -> NoReturn:
    if not keys and not status:
        warn(translator.say(_NO_KEY_GIVEN, {}))
    sys.exit(status)


def _grade(report: Report) -> str:
    return "failed" if not report.valid else "unproved" if report.unproved else "held"


def _audit_tournament(
    client: Client,
    id: str,
    check: Callable[[Evidence, Sequence[AnyReceipt]], Report],
    receipts: Sequence[AnyReceipt],
    translator: Translator,
    *,
    as_json: bool,
) -> int:
    client.token = reader_token(client, translator)
    try:
        tournament = TournamentAudit(client, id)
    except Failure as failure:
        raise Unusable(failure.message) from None

    def case_of(table: str) -> Evidence | Refusal:
        try:
            found = _from_server(client, table, translator)
        except Unusable as failure:
            # A table that is refused spoils no other, but a server that is down ends the audit.
            if not isinstance(failure.__context__, Problem):
                raise
            return Unread.NOT_GIVEN(table=table, why=failure.message)
        if isinstance(found, Evidence) and found.case:
            return found
        return Unread.NOT_GIVEN(table=table, why=translator.say(_NO_CASE_FILE, {}))

    def noting(found: Evidence, given: Sequence[AnyReceipt]) -> Report:
        tournament.compare(report := check(found, given))
        return report

    with closing(StatisticsByPlayer()) as statistics:
        lines = enumerate(map(case_of, tournament.games), start=1)
        status = _audit_lines(lines, noting, receipts, statistics, translator, as_json=as_json)
    holds = tournament.conclude(translator, warn if as_json else Screen().say)
    return status if holds or status == _STATUSES["unread"] else _STATUSES["failed"]


def _audit_lines(
    lines: Lines,
    check: Callable[[Evidence, Sequence[AnyReceipt]], Report],
    receipts: Sequence[AnyReceipt],
    statistics: StatisticsByPlayer,
    translator: Translator,
    *,
    as_json: bool,
) -> int:
    screen, tally = Screen(), Counter(dict.fromkeys(_STATUSES, 0))
    unused = {each.table for each in receipts}
    # The statistics go in the last line, since programs take every line for a record's.
    last: dict[str, object] = {}
    for number, found in lines:
        if last:
            click.echo(json.dumps(last))
        outcome: Report | Refusal
        if isinstance(found, Refusal):
            outcome, fields = found, {"valid": False, "error": found.detail(translator)}
            tally["unread"] += 1
        else:
            own = [each for each in receipts if each.table == found.record.get("table")]
            unused -= {each.table for each in own}
            outcome = check(found, own)
            fields = outcome.model_dump(mode="json")
            tally[_grade(outcome)] += 1
            statistics.add(found.record, outcome)
        if as_json:
            last = {"line": number} | fields
        else:
            screen.say(*one_line(number, outcome, translator))
    if last:
        click.echo(json.dumps(last | {"statistics": statistics.as_json()}))
    else:
        print_statistics(statistics, translator)
    tell = warn if as_json else screen.say
    tell(translator.say(_SUMMARY, tally))
    if tally["unproved"]:
        tell(translator.say(_SOME_UNPROVED, tally))
    for table in sorted(unused):
        warn(translator.say(_RECEIPTS_UNUSED, {"table": table}))
    return 2 if unused else next((_STATUSES[each] for each in _STATUSES if tally[each]), 0)


def _from_server(client: Client, table: str, translator: Translator) -> Evidence | Report:
    """The case file; or, while there is none, what the server says of the table."""
    try:
        try:
            raw = with_saved_token(client, table, translator, lambda: _download(client, table))
        except Problem as problem:
            if problem.code != Conflict.NOT_ENDED.code:
                raise
            body = client.call("GET", f"/tables/{table}/audit")
            with client.parsing():
                report = Report.model_validate(body, extra="ignore")
            if report.live:
                return report
            raw = _download(client, table)
    except Failure as failure:
        # Status 1 would say that the game failed its audit.
        raise Unusable(failure.message) from None
    with reading(client.server, translator):
        if len(raw) > MOST_RECORD_BYTES:
            raise RefusedError(Unread.TOO_LARGE(most=MOST_RECORD_BYTES))
        found = read_evidence(raw)
    if (sent := found.record.get("table")) != table:
        raise Unusable(translator.say(_ANOTHER_TABLE, {"table": table, "sent": sent}))
    # After a key rotation, a newer key signs the case file, and --key would wrongly fail it.
    sealer = sealing_key(found.record)
    is_same_key = found.case and sealer and found.case.get("key_id") == sealer.id
    return replace(found, keys=(), is_case_by_newer_key=not is_same_key)


def _download(client: Client, table: str) -> bytes:
    """The case file, or the bare record if the server cannot fold this table."""
    try:
        return client.download(table, "case", MOST_RECORD_BYTES)
    except Problem as problem:
        if problem.code != "table_unreadable":
            raise
    return client.download(table, "record", MOST_RECORD_BYTES)


def _saved(
    find: Callable[[str], list[Path]], table: object, translator: Translator
) -> list[AnyReceipt]:
    saved = []
    for file in find(table) if isinstance(table, str) else ():
        warn(translator.say(_USING_SAVED, {"file": file}))
        saved += saved_receipts(file, translator, warn)
    return saved
