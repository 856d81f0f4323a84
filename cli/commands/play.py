"""`tapete play`: create or join a table, play, and print how to resume."""

import shlex
from contextlib import suppress
from typing import Any, TypeVar, get_args

import click
from pydantic import TypeAdapter

from cli.client import DEFAULT_SERVER, Client, Problem, has_ended, is_loopback, server_option
from cli.files.receipts import SavedSeat, SeatFiles, check_writable, read_table_id
from cli.seat import Seat
from cli.terminal.common import Failure, language_option, options_option
from cli.terminal.drawing.screen import Screen
from cli.terminal.play_help import WELCOME
from cli.terminal.play_loop import PlayLoop
from domain.game import AnyGame
from domain.games import GAMES, find_game
from domain.language import Language, Phrase, Refusal, Translator
from domain.malformed import not_a_choice, read
from domain.options import Preset
from domain.table.view import View
from service.commands.requests import NewSeat, NewTable

T = TypeVar("T")

_GUEST = Phrase("Guest", "Invitado")
_NAME = Phrase("NAME", "NOMBRE")
_INVITE = Phrase("Friends join with:", "Tus amigos se unen con:")
_LOOPBACK_HINT = Phrase(
    "From another machine they need this one's address, and `tapete serve --host 0.0.0.0`.",
    "Desde otra máquina necesitan la dirección de esta, y `tapete serve --host 0.0.0.0`.",
)
_RESUME = Phrase("Your seat is kept. Come back with:", "Tu asiento queda guardado. Vuelve con:")
_REPLAY = Phrase("Go over the game with:", "Repasa la partida con:")
_AUDIT = Phrase("Check that it was fair with:", "Comprueba que fue limpia con:")
_LEFT = Phrase("You have left the table.", "Has dejado la mesa.")
_TOO_MANY_FRIENDS = Phrase(
    "A table of {seats} has no room for you and {friends} more.",
    "En una mesa de {seats} no hay sitio para ti y {friends} más.",
)
_ANOTHER_GAME = Phrase(
    "That table plays {game}, not {asked}.", "En esa mesa se juega a {game}, no a {asked}."
)
_WHICH_SEAT = Phrase(
    "Seats {seats:list} of this table are saved here: choose one with --seat.",
    "Aquí están guardados los asientos {seats:list} de esta mesa: elige uno con --seat.",
)
_OTHER_SERVER = Phrase(
    "Your seat at this table was taken at {server}, and its token is sent nowhere else."
    " Give that address with --server.",
    "Tu asiento en esta mesa se ocupó en {server}, y su token no se envía a ningún otro sitio."
    " Indica esa dirección con --server.",
)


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
@click.option("--friends", type=click.IntRange(0), metavar="N", help="Leave N seats open.")
@click.option("--turn-seconds", type=float, metavar="S", help="The time for a person's turn.")
@click.option("--bot-delay", type=float, metavar="S", help="How long a bot waits to take a turn.")
@click.option("--table", metavar="ID", help="Join this table, or resume your seat at it.")
@click.option("--seat", type=click.IntRange(0), metavar="N", help="The seat to take or resume.")
@click.option("--name", help="Your name at the table.  [default: Guest]")
@server_option
@language_option
def play(
    game_name: str | None,
    table: str | None,
    seat: int | None,
    name: str | None,
    server: str,
    language: Language,
    **settings: Any,
) -> None:
    """Play GAME against bots or friends, or join a table.

    Type a move, such as `play 7o` or just `7o`, or its number in the list. Moves can be piped in.

    \b
    tapete play brisca --option target=1
    tapete play truco --seats 4 --friends 1 --name Ana
    """
    translator, screen = Translator(language), Screen()
    settings = {flag: value for flag, value in settings.items() if value is not None}
    if table is not None and settings:
        flag = next(iter(settings)).replace("_", "-")
        raise click.UsageError(f"--{flag} is for a new table, and --table joins one that exists.")
    game = None if game_name is None else _or_raise(find_game(game_name), translator)
    if name is not None:
        name = _or_raise(read(TypeAdapter(NewSeat), {"name": name}), translator).name
    check_writable(translator)
    client = Client(server, translator, screen.say)
    if table is not None:
        taken = _find_seat(client, read_table_id(table, translator), game, seat, name, translator)
    elif game is not None:
        view = client.create(_new_table(game, seat or 0, translator, **settings))
        taken = Seat.take(client, view, name or translator.say(_GUEST, {}), seat or 0, translator)
    else:
        raise click.UsageError(f"Name a game ({', '.join(GAMES)}), or a table with --table.")
    _run_table(taken, screen, translator)


def _new_table(
    game: AnyGame,
    own: int,
    translator: Translator,
    *,
    seats: int | None = None,
    friends: int = 0,
    bots: str = "basic",
    option: dict[str, object] | None = None,
    **settings: object,
) -> dict[str, object]:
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
    levels = {str((own + step) % seats): bots for step in range(1 + friends, seats)}
    return {**request, "bots": levels}


def _find_seat(
    client: Client,
    table: str,
    game: AnyGame | None,
    number: int | None,
    name: str | None,
    translator: Translator,
) -> Seat:
    """The saved seat that fits `number` and `name`, or else a free one."""
    saved = [each for each in SeatFiles(table, translator).seats() if _matches(each, number, name)]
    if len(saved) > 1:
        raise Failure(translator.say(_WHICH_SEAT, {"seats": [each.seat for each in saved]}))
    if saved and not saved[0].is_at(client.server):
        raise Failure(translator.say(_OTHER_SERVER, {"server": saved[0].server}))
    view = client.view(table)
    if game and game.name != view.game:
        titles = {"game": GAMES[view.game].title, "asked": game.title}
        raise Failure(translator.say(_ANOTHER_GAME, titles))
    if saved:
        return Seat(client, saved[0], translator)
    return Seat.take(client, view, name or translator.say(_GUEST, {}), number, translator)


def _matches(saved: SavedSeat, number: int | None, name: str | None) -> bool:
    if number is not None:
        return saved.seat == number
    return name is None or name.casefold() == saved.name.casefold()


def _run_table(seat: Seat, screen: Screen, translator: Translator) -> None:
    server = seat.client.server
    at_server = "" if server == DEFAULT_SERVER else f" --server {shlex.quote(server)}"
    loop = None
    try:
        view = _resume(seat)
        if view.status == "waiting":
            screen.say(translator.say(_INVITE, {}))
            name = translator.say(_NAME, {})
            screen.command(f"tapete play --table {seat.table}{at_server} --name {name}")
            if is_loopback(server):
                screen.say(translator.say(_LOOPBACK_HINT, {}))
        if not has_ended(view):
            screen.say(translator.say(WELCOME, {}))
        loop = PlayLoop(seat, view, screen, translator)
        loop.run()
    except KeyboardInterrupt:
        pass
    finally:
        screen.say("")
        if seat.client.token is None:
            screen.say(translator.say(_LEFT, {}))
        elif loop and has_ended(loop.view):
            screen.say(translator.say(_REPLAY, {}))
            screen.command(f"tapete replay {seat.table}{at_server}")
            screen.say(translator.say(_AUDIT, {}))
            screen.command(f"tapete audit {seat.table}{at_server}")
        else:
            screen.say(translator.say(_RESUME, {}))
            screen.command(f"tapete play --table {seat.table} --seat {seat.number}{at_server}")


def _resume(seat: Seat) -> View:
    try:
        view = seat.client.view(seat.table)
    except Problem as problem:
        if problem.code == "wrong_token":
            seat.forget()
        raise
    if seat.number in view.away and not has_ended(view):
        # The bot may finish the game first, which the next view will show.
        with suppress(Problem):
            return seat.take_back()
    return view


def _or_raise(outcome: T | Refusal, translator: Translator) -> T:
    if isinstance(outcome, Refusal):
        raise Failure(outcome.detail(translator))
    return outcome
