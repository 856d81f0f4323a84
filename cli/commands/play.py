"""`tapete play`: create or join a table, play, and print how to resume."""

import re
import shlex
from contextlib import suppress
from typing import Any, TypeVar, get_args

import click
from pydantic import TypeAdapter

from cli.client import TOKEN_FORM, Client, Problem, is_loopback, server_flag, server_option
from cli.files.player_file import PlayerFile
from cli.files.receipts import check_writable, read_table_id
from cli.seat import Seat
from cli.seat_finder import SeatFinder
from cli.terminal.common import Failure, language_option, options_option
from cli.terminal.drawing.screen import Screen
from cli.terminal.play_help import WELCOME
from cli.terminal.play_loop import PlayLoop
from cli.terminal.rematch_prompt import ask_about_rematch
from domain.game import AnyGame
from domain.games import GAMES, find_game
from domain.language import Language, Phrase, Refusal, Translator
from domain.malformed import not_a_choice, read
from domain.options import Preset
from domain.table.view import View
from service.commands.requests import NewSeat, NewTable

T = TypeVar("T")

EVENTS_ON_RESUME = 12

_NAME = Phrase("NAME", "NOMBRE")
_INVITE = Phrase("Friends join with:", "Tus amigos se unen con:")
_INVITE_BY_LINK = Phrase("Or in a browser:", "O en un navegador:")
_INVITE_PLAYERS = Phrase("Players join with:", "Los jugadores se unen con:")
_INVITE_BACK = Phrase("The others accept the rematch with:", "Los demás aceptan la revancha con:")
_LOOPBACK_HINT = Phrase(
    "From another machine they need this one's address, and `tapete serve --host 0.0.0.0`.",
    "Desde otra máquina necesitan la dirección de esta, y `tapete serve --host 0.0.0.0`.",
)
_RESUME = Phrase("Your seat is kept. Come back with:", "Tu asiento queda guardado. Vuelve con:")
_REPLAY = Phrase("Go over the game with:", "Repasa la partida con:")
_AUDIT = Phrase("Check that it was fair with:", "Comprueba que fue limpia con:")
_LEFT = Phrase("You have left the table.", "Has dejado la mesa.")
_REMATCH = Phrase("Play a rematch with:", "Juega la revancha con:")
_DECLINED = Phrase("You have declined the seat.", "Has rechazado el asiento.")
_UNSEATED = Phrase("That seat is no longer yours.", "Ese asiento ya no es tuyo.")
_TOO_MANY_FRIENDS = Phrase(
    "A table of {seats} has no room for you and {friends} more.",
    "En una mesa de {seats} no hay sitio para ti y {friends} más.",
)


def _read_invitation(ctx: click.Context, param: click.Parameter, typed: str | None) -> str | None:
    if typed is not None and not re.fullmatch(TOKEN_FORM, typed := typed.strip()):
        raise click.BadParameter(f"{typed!r} is not an invitation.")
    return typed


@click.command(epilog=f"The games are {', '.join(GAMES)}.")
@click.argument("game_name", metavar="[GAME]", required=False)
@click.option(
    "--rules",
    type=click.Choice(get_args(Preset), case_sensitive=False),
    help="The preset of options.  [default: house]",
)
@options_option
@click.option("--seats", type=int, metavar="N", help="The table's size.  [default: the smallest]")
@click.option("--bots", metavar="LEVEL", help="The level of the bots.  [default: basic]")
@click.option("--anyone", is_flag=True, help="Play whoever else wants this game and size.")
@click.option("--friends", type=click.IntRange(0), metavar="N", help="Leave N seats open.")
@click.option("--keep", metavar="PLAYER", multiple=True, help="Keep a seat for this player's id.")
@click.option("--private", is_flag=True, help="Hide the table from all who are not invited.")
@click.option("--rated", is_flag=True, help="Play for ratings: players only, and no bots.")
@click.option("--club", metavar="ID", help="Open the table, or seek one, in this club of yours.")
@click.option("--turn-seconds", type=float, metavar="S", help="The time for a person's turn.")
@click.option("--bot-delay", type=float, metavar="S", help="How long a bot waits to take a turn.")
@click.option("--table", metavar="ID", help="Join this table, or resume your seat at it.")
@click.option(
    "--invitation",
    metavar="TEXT",
    callback=_read_invitation,
    help="What lets you into a private --table.",
)
@click.option("--rematch", is_flag=True, help="Ask for a rematch of --table, or accept one.")
@click.option("--decline", is_flag=True, help="Turn down your seat at --table, or its rematch.")
@click.option("--seat", type=click.IntRange(0), metavar="N", help="The seat to take or resume.")
@click.option("--name", help="Your name as a guest.  [default: your player, or Guest]")
@server_option
@language_option
def play(
    game_name: str | None,
    table: str | None,
    invitation: str | None,
    rematch: bool,
    decline: bool,
    seat: int | None,
    name: str | None,
    server: str,
    language: Language,
    **settings: Any,
) -> None:
    """Play GAME against bots, friends or anyone, or join a table.

    Type a move, such as `play 7o` or just `7o`, or its number in the list. Moves can be piped in.

    \b
    tapete play brisca --option target=1
    tapete play escoba --anyone
    tapete play truco --seats 4 --friends 1 --name Ana
    """
    translator, screen = Translator(language), Screen()
    settings = {flag: value for flag, value in settings.items() if _is_given(value)}
    _check_flags(table, settings, invitation=invitation, rematch=rematch, decline=decline)
    game = None if game_name is None else _or_raise(find_game(game_name), translator)
    if name is not None:
        name = _or_raise(read(TypeAdapter(NewSeat), {"name": name}), translator).name
    check_writable(translator)
    client = Client(server, translator, screen.say)
    finder = SeatFinder(client, translator, seat, name, invitation)
    if table is None:
        if game is None:
            raise click.UsageError(f"Name a game ({', '.join(GAMES)}), or a table with --table.")
        if settings.pop("anyone", False):
            taken = finder.seek(_seek_terms(game, seat, settings), screen.say)
        else:
            taken = finder.open(_new_table(game, seat or 0, translator, **settings))
    elif decline:
        finder.decline(read_table_id(table, translator), game)
        screen.say(translator.say(_DECLINED, {}))
        return
    else:
        taken = finder.find(read_table_id(table, translator), game, may_join=not rematch)
        taken = taken.rematch() if rematch else taken
    try:
        while _run_table(taken, screen, translator):
            taken = taken.rematch()
    except Problem:
        if taken.saved.player:
            PlayerFile(client, translator).raise_if_signed_out()
        raise
    finally:
        if taken.live:
            taken.live.close()


def _is_given(value: object) -> bool:
    return value is not False and value not in (None, ())


def _check_flags(table: str | None, settings: dict[str, Any], **joining: object) -> None:
    if table is not None and settings:
        flag = next(iter(settings)).replace("_", "-")
        raise click.UsageError(f"--{flag} is for a new table, and --table joins one that exists.")
    given = [flag for flag, value in joining.items() if value]
    if given and table is None:
        raise click.UsageError(f"--{given[0]} needs --table.")
    if len(given) > 1:
        raise click.UsageError(f"--{given[0]} and --{given[1]} do not go together.")


def _seek_terms(game: AnyGame, seat: int | None, settings: dict[str, Any]) -> dict[str, object]:
    given = [*settings] if seat is None else [*settings, "seat"]
    if others := [flag for flag in given if flag not in ("seats", "rules", "rated", "club")]:
        flag = others[0].replace("_", "-")
        raise click.UsageError(
            f"--anyone takes --seats, --rules, --rated and --club, but not --{flag}."
        )
    return {"game": game.name, "seats": game.seat_counts[0]} | settings


def _new_table(
    game: AnyGame,
    own: int,
    translator: Translator,
    *,
    seats: int | None = None,
    friends: int = 0,
    keep: tuple[str, ...] = (),
    bots: str | None = None,
    option: dict[str, object] | None = None,
    **settings: object,
) -> dict[str, object]:
    friends += len(keep)
    if seats is None:
        large_enough = (count for count in game.seat_counts if count > max(friends, own))
        seats = next(large_enough, game.seat_counts[-1])
    request = {"game": game.name, "seats": seats, "options": option or {}, **settings}
    # Anybody could take the open seats of a listed table.
    request["listed"] = not friends
    asked = _or_raise(read(TypeAdapter(NewTable), request), translator)
    _or_raise(game.resolve(asked.rules, seats, asked.options), translator)
    if friends >= seats:
        raise Failure(translator.say(_TOO_MANY_FRIENDS, {"seats": seats, "friends": friends}))
    if own >= seats:
        raise Failure(not_a_choice("--seat", own, range(seats)).detail(translator))
    # The level is left to the server, which may know more of them.
    others = [str((own + step) % seats) for step in range(1, seats)]
    if bots is not None or not asked.rated:
        request["bots"] = dict.fromkeys(others[friends:], "basic" if bots is None else bots)
    if keep:
        request["reserved"] = {others[n]: each.strip().lower() for n, each in enumerate(keep)}
    return request


def _run_table(seat: Seat, screen: Screen, translator: Translator) -> bool:
    """Whether a rematch is to follow."""
    loop, answer = None, None
    try:
        view = seat.client.view(seat.table)
        live = seat.follow(max(view.seq - EVENTS_ON_RESUME, 0) if view.turn > 1 else 0)
        view = _resume(seat, view)
        if view.status == "waiting":
            _say_how_to_join(seat, view, screen, translator)
        if not view.has_ended:
            screen.say(translator.say(WELCOME, {}))
        loop = PlayLoop(seat, live, view, screen, translator)
        loop.run()
    except KeyboardInterrupt:
        return False
    except Problem as problem:
        # The host has freed the seat, and so a private table is hidden again.
        is_hidden = loop and loop.view.private and loop.view.status == "waiting"
        if problem.code == "wrong_token" or (is_hidden and problem.code == "no_such_table"):
            if seat.saved.player:
                PlayerFile(seat.client, translator).raise_if_signed_out()
            seat.forget()
            raise Failure(translator.say(_UNSEATED, {})) from None
        raise
    finally:
        _say_what_next(seat, loop.view if loop else None, screen, translator)
    if seat.client.token and not view.has_ended:
        with suppress(KeyboardInterrupt):
            answer = ask_about_rematch(live, loop, screen, translator)
    if answer == "decline":
        seat.decline_rematch()
        screen.say(translator.say(_DECLINED, {}))
    return answer == "rematch"


def _say_how_to_join(seat: Seat, view: View, screen: Screen, translator: Translator) -> None:
    def say(phrase: Phrase, table: str, flags: str = "") -> None:
        screen.say(translator.say(phrase, {}))
        screen.command(f"tapete play --table {table}{server_flag(seat.client.server)}{flags}")

    if view.kept and view.rematch_of:
        say(_INVITE_BACK, read_table_id(view.rematch_of, translator), " --rematch")
    elif view.kept:
        say(_INVITE_PLAYERS, seat.table)
    is_open = any(each.name is None and not each.kept for each in view.seats)
    invitation = seat.saved.invitation if view.private else None
    # A host may later release a kept seat, and will then need the invitation.
    if invitation or (is_open and not view.private):
        flags = f" --invitation {shlex.quote(invitation)}" if invitation else ""
        name = "" if view.rated or view.club else f" --name {translator.say(_NAME, {})}"
        say(_INVITE, seat.table, flags + name)
        fragment = f"#/table/{seat.table}?invitation={invitation}" if invitation else ""
        screen.say(translator.say(_INVITE_BY_LINK, {}))
        screen.command(f"{seat.client.server}/table-{seat.table}{fragment}")
    if is_loopback(seat.client.server):
        screen.say(translator.say(_LOOPBACK_HINT, {}))


def _say_what_next(seat: Seat, view: View | None, screen: Screen, translator: Translator) -> None:
    at_server = server_flag(seat.client.server)
    resume = f"tapete play --table {seat.table} --seat {seat.number}{at_server}"
    screen.say("")
    if seat.client.token is None:
        screen.say(translator.say(_LEFT, {}))
    elif view is None or not view.has_ended:
        screen.say(translator.say(_RESUME, {}))
        screen.command(resume)
    elif view.ending != "cancelled":
        screen.say(translator.say(_REMATCH, {}))
        screen.command(f"{resume} --rematch")
        screen.say(translator.say(_REPLAY, {}))
        screen.command(f"tapete replay {seat.table}{at_server}")
        screen.say(translator.say(_AUDIT, {}))
        screen.command(f"tapete audit {seat.table}{at_server}")


def _resume(seat: Seat, view: View) -> View:
    if seat.number in view.away and not view.has_ended:
        # The bot may finish the game first, which the next view will show.
        with suppress(Problem):
            return seat.take_back()
    return view


def _or_raise(outcome: T | Refusal, translator: Translator) -> T:
    if isinstance(outcome, Refusal):
        raise Failure(outcome.detail(translator))
    return outcome
