"""`tapete replay`: go over a game, a move at a time or as a transcript."""

import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

import click

from cli.client import Client, Problem, server_option
from cli.disputes_receipt import keep_disputes_receipt
from cli.files.player_file import PlayerFile, with_saved_token
from cli.files.receipts import SeatFiles, table_named_by
from cli.terminal.common import Unusable, language_option, warn
from cli.terminal.drawing.screen import Screen
from cli.terminal.replay_steps import History, print_transcript, step_through
from cli.terminal.review_notes import fetch_review
from domain.language import Language, Phrase, Translator
from domain.table.view import View, Viewer
from service.queries.narration import ToldEvent

_REVIEW_NEEDS_SERVER = Phrase(
    "A server makes the review, so --review needs a table's id, not a file.",
    "El análisis lo hace un servidor, así que --review necesita el id de una mesa, no un archivo.",
)


@dataclass(frozen=True)
class RemoteHistory:
    client: Client
    table: str
    viewer: Viewer

    def events(self) -> Iterable[ToldEvent]:
        return self.client.events(self.table, viewer=self.viewer)

    def view_at(self, seq: int) -> View:
        return self.client.view_at(self.table, seq, self.viewer)


def _read_seat(ctx: click.Context, param: click.Parameter, typed: str | None) -> Viewer:
    if typed is None:
        return None
    if (word := typed.strip().lower()) == "all":
        return "all"
    if not word.isdecimal() or len(word) > 9:
        raise click.BadParameter(f"{typed!r} is neither a seat's number nor 'all'.")
    return int(word)


@click.command()
@click.argument("source", metavar="ID|FILE")
@click.option(
    "--seat",
    metavar="N|all",
    callback=_read_seat,
    help="Whose cards to show.  [default: all once the table has ended, else your own]",
)
@click.option("--transcript", is_flag=True, help="Print the whole game, as when piped.")
@click.option(
    "--review", is_flag=True, help="Have the expert judge your moves, or those of --seat."
)
@server_option
@language_option
def replay(
    source: str, seat: Viewer, transcript: bool, review: bool, server: str, language: Language
) -> None:
    """Step through the game at table ID, or print its transcript.

    A record in FILE, or - for standard input, needs no server.
    """
    translator, screen = Translator(language), Screen()
    is_interactive = os.isatty(0) and os.isatty(1)
    show = step_through if is_interactive and not transcript else print_transcript
    if table := table_named_by(source):
        client = Client(server, translator, warn)
        remote = _remote_history(client, table, seat, translator)
        keep_disputes_receipt(client, table, translator)
        notes = None
        if review:
            judged = seat if isinstance(seat, int) else _own_seat(client, table, translator)
            notes = fetch_review(client, table, judged, translator)
        show(remote, screen, language, notes)
        return
    if review:
        raise Unusable(translator.say(_REVIEW_NEEDS_SERVER, {}))
    # Imported late: it loads the audit, which only a file needs.
    from cli.files.recorded_history import recorded_history

    with recorded_history(source, "all" if seat is None else seat, translator) as history:
        show(history, screen, language)


def _own_seat(client: Client, table: str, translator: Translator) -> int | None:
    """The seat that was played from here, or by this player on another device."""
    for saved in SeatFiles(table, translator).seats():
        if saved.is_at(client.server):
            return saved.seat
    seat, token = None, client.token
    if player := PlayerFile(client, translator).read():
        client.token = player.token
        with suppress(Problem):
            seat = client.view(table).seat
        client.token = token
    return seat


def _remote_history(client: Client, table: str, asked: Viewer, translator: Translator) -> History:
    if with_saved_token(client, table, translator, lambda: client.view(table)).has_ended:
        return RemoteHistory(client, table, "all" if asked is None else asked)
    for saved in SeatFiles(table, translator).seats():
        if saved.is_at(client.server) and asked in (None, saved.seat):
            client.token = saved.token
            try:
                return RemoteHistory(client, table, client.view(table).seat)
            except Problem as problem:
                if problem.code != "wrong_token":
                    raise
                client.token = None
    return RemoteHistory(client, table, asked)
