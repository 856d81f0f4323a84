"""A whole table: its heading, its seats, the game's own board and the hands."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from rich.console import Group, RenderableType
from rich.rule import Rule
from rich.table import Table
from rich.text import Text

from cli.terminal.common import printable
from cli.terminal.drawing.base import DrawContext, Drawing, Row
from cli.terminal.drawing.brisca import BriscaDrawing
from cli.terminal.drawing.dedo_cagado import DedoCagadoDrawing
from cli.terminal.drawing.escoba import EscobaDrawing
from cli.terminal.drawing.truco import TrucoDrawing
from domain.events import CardsDealt, CardsDealtSeen, GameEnded
from domain.games import GAMES
from domain.language import Phrase, Translator
from domain.table.events import RemedyApplied
from domain.table.view import SeatView
from service.queries.narration import ToldEvent

# A game that is not here gets the plain drawing.
DRAWINGS = {
    "brisca": BriscaDrawing(),
    "dedo_cagado": DedoCagadoDrawing(),
    "escoba": EscobaDrawing(),
    "truco": TrucoDrawing(),
}
WIDEST_NAME = 24

_RULES = Phrase("{game}, {rules} rules", "{game}, reglas «{rules}»")
_TARGET = Phrase("to {target}", "a {target}")
_ROUND = Phrase("round {round}", "mano {round}")
_PRIVATE = Phrase("private", "privada")
_RATED = Phrase("rated", "puntuable")

_SEAT = Phrase("Seat", "Asiento")
_SIDE = Phrase("Side", "Bando")
_SCORE = Phrase("Score", "Puntos")
_CARDS = Phrase("Cards", "Cartas")
_FREE = Phrase("(free)", "(libre)")
_KEPT = Phrase("(kept)", "(reservado)")
_YOU = Phrase("you", "tú")
_BOT = Phrase("{level} bot", "bot {level}")
_AWAY = Phrase("held by a bot", "lo guarda un bot")
_DEALER = Phrase("dealer", "reparte")

_SEATS_FREE = Phrase("Waiting for players. Seats free: {count}", "Faltan jugadores: {count}")
_YOUR_TURN = Phrase("Your turn", "Te toca")
_WAITING = Phrase("Waiting for {seats:seats}", "Esperando a {seats:seats}")
_DEADLINE = Phrase(", until {time}", ", hasta las {time}")
_WON = Phrase("The game goes to {winners:sides}", "La partida es para {winners:sides}")
_DRAWN = Phrase("The game is a draw", "La partida acaba en empate")
_WON_BY_FORFEIT = Phrase(
    "The game goes to {winners:sides}: forfeit by {forfeited:sides}",
    "La partida es para {winners:sides}: abandono de {forfeited:sides}",
)
_ALL_FORFEITED = Phrase("Nobody wins: all forfeited", "Nadie gana: todos abandonaron")
_ANNULLED = Phrase("The game was annulled", "La partida se anuló")
_RULED = Phrase(
    "{result}, by the operator's ruling: {note}", "{result}, por resolución del operador: {note}"
)
_RULED_BY_ARBITER = Phrase("{result}. {who} ruled: {note}", "{result}. {who} resolvió: {note}")
_ABANDONED = Phrase("The table was abandoned", "La mesa fue abandonada")
_CANCELLED = Phrase("The table was cancelled", "La mesa fue cancelada")


def draw(context: DrawContext) -> RenderableType:
    heading = Rule(Text(title(context), "bold"), align="left", style="dim")
    board: list[RenderableType] = [_board(context), ""] if context.view.round else []
    return Group(heading, _seats(context), "", *board, Text(status_line(context), "bold"))


def title(context: DrawContext, *, with_round: bool = True) -> str:
    view = context.view
    parts = [context.say(_RULES, game=GAMES[view.game].title, rules=view.rules)]
    if target := getattr(view.options, "target", None):
        parts.append(context.say(_TARGET, target=target))
    parts += [context.say(_PRIVATE)] * view.private + [context.say(_RATED)] * view.rated
    if view.round and with_round:
        parts.append(context.say(_ROUND, round=view.round))
    return ", ".join(parts)


def status_line(context: DrawContext) -> str:
    """Whom the table waits for and until when, or how it ended and by what ruling."""
    status, ruling = _status(context), context.view.ruling
    if not ruling:
        return status
    phrase, who = (
        _RULED_BY_ARBITER if ruling.by else _RULED,
        ruling.who(Translator(context.language)),
    )
    return context.say(phrase, result=status, who=printable(who), note=printable(ruling.note))


def _status(context: DrawContext) -> str:
    view = context.view
    match view.status:
        case "waiting":
            return context.say(_SEATS_FREE, count=sum(seat.name is None for seat in view.seats))
        case _ if view.forfeited:
            phrase = _WON_BY_FORFEIT if view.winners else _ALL_FORFEITED
            return context.say(phrase, winners=view.winners, forfeited=view.forfeited)
        case _ if view.ending == "annulled":
            return context.say(_ANNULLED)
        case _ if len(view.winners) == len(view.scores):
            return context.say(_DRAWN)
        case _ if view.winners:
            return context.say(_WON, winners=view.winners)
        case "abandoned" | "finished":
            return context.say(_CANCELLED if view.ending == "cancelled" else _ABANDONED)
    is_own = context.is_player and view.seat in view.to_act
    whose = context.say(_YOUR_TURN if is_own else _WAITING, seats=view.to_act)
    if context.seconds_left is None:
        return whose
    due = datetime.now() + timedelta(seconds=context.seconds_left)
    return whose + context.say(_DEADLINE, time=f"{due:%H:%M:%S}")


def event_lines(context: DrawContext, event: ToldEvent) -> Iterator[str]:
    """The server's sentence, and then any cards that the viewer saw in it."""
    is_overridden = context.view.ruling or context.view.forfeited
    if is_overridden and isinstance(event.data, GameEnded | RemedyApplied):
        return  # The status line has the result that stands.
    yield event.sentence
    if isinstance(event.data, CardsDealt | CardsDealtSeen):
        yield from context.dealt(event.data.hands)
    yield from _drawing(context).private_lines(context, event.data)


def _drawing(context: DrawContext) -> Drawing:
    return DRAWINGS.get(context.view.game, Drawing())


def _seats(context: DrawContext) -> Table:
    view = context.view
    has_partners = len(view.scores) < len(view.seats)
    table = Table(box=None, pad_edge=False, header_style="dim")
    table.add_column(Text(f"  {context.say(_SEAT)}"), max_width=WIDEST_NAME + 4, no_wrap=True)
    for heading in [_SIDE] * has_partners + [_SCORE, _CARDS]:
        table.add_column(Text(context.say(heading)), justify="right")
    table.add_column(style="dim")
    for seat in view.seats:
        name = context.names[seat.seat] if seat.name else context.say(_KEPT if seat.kept else _FREE)
        is_to_act = seat.seat in view.to_act
        counts = [view.scores[seat.side], view.state.hand_sizes[seat.seat]]
        table.add_row(
            Text(f"{'>' if is_to_act else ' '} {seat.seat} {name}", "bold" if is_to_act else ""),
            *map(str, [seat.side] * has_partners + counts),
            _text(", ".join(_notes(context, seat))),
        )
    return table


def _notes(context: DrawContext, seat: SeatView) -> Iterator[str]:
    if context.is_player and seat.seat == context.view.seat:
        yield context.say(_YOU)
    if seat.bot:
        yield context.say(_AWAY if seat.seat in context.view.away else _BOT, level=seat.bot)
    if seat.seat == context.view.dealer:
        yield context.say(_DEALER)


def _board(context: DrawContext) -> Table:
    drawing = _drawing(context)
    rows: list[Row] = [*drawing.board(context)]
    rows += [(label, drawing.hand(hand)) for label, hand in context.hands()]
    grid = Table.grid(padding=(0, 0, 0, 2), pad_edge=True)
    grid.add_column(style="dim", max_width=WIDEST_NAME, no_wrap=True)
    grid.add_column(overflow="fold")
    for label, content in rows:
        if content:
            words = context.say(label) if isinstance(label, Phrase) else label
            grid.add_row(_text(words), _text(content))
    return grid


def _text(content: Text | str) -> Text:
    return content if isinstance(content, Text) else Text(printable(content))
