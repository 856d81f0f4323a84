"""A whole table: its heading, its seats, the game's own board and the hands."""

from collections.abc import Iterator
from datetime import datetime

from rich.console import Group, RenderableType
from rich.rule import Rule
from rich.table import Table
from rich.text import Text

from cli.terminal.common import printable
from cli.terminal.drawing.brisca import BriscaDrawing
from cli.terminal.drawing.dedo_cagado import DedoCagadoDrawing
from cli.terminal.drawing.escoba import EscobaDrawing
from cli.terminal.drawing.parts import Drawing, Row, Scene
from cli.terminal.drawing.truco import TrucoDrawing
from domain.events import CardsDealt, CardsDealtSeen
from domain.games import GAMES
from domain.language import Phrase
from domain.table.view import SeatView
from domain.times import moment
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
_ROUND = Phrase("round {round}", "ronda {round}")

_SEAT = Phrase("Seat", "Asiento")
_SIDE = Phrase("Side", "Bando")
_SCORE = Phrase("Score", "Puntos")
_CARDS = Phrase("Cards", "Cartas")
_FREE = Phrase("(free)", "(libre)")
_YOU = Phrase("you", "tú")
_BOT = Phrase("{level} bot", "bot {level}")
_AWAY = Phrase("held by a bot", "lo guarda un bot")
_DEALER = Phrase("dealer", "reparte")

_SEATS_FREE = Phrase("Waiting for players. Seats free: {count}", "Faltan jugadores: {count}")
_YOUR_TURN = Phrase("Your turn", "Te toca")
_WAITING = Phrase("Waiting for {seats:seats}", "Esperando a {seats:seats}")
_DEADLINE = Phrase(", until {time}", ", hasta las {time}")
_WON = Phrase("The game goes to {winners:sides}", "La partida es para {winners:sides}")
_ABANDONED = Phrase("The table was abandoned", "La mesa fue abandonada")
_BY_THE_CLOCK = Phrase("{sentence} (out of time)", "{sentence} (tiempo agotado)")


def draw(scene: Scene) -> RenderableType:
    heading = Rule(Text(title(scene), "bold"), align="left", style="dim")
    board: list[RenderableType] = [_board(scene), ""] if scene.view.round else []
    return Group(heading, _seats(scene), "", *board, Text(standing(scene), "bold"))


def title(scene: Scene, *, with_round: bool = True) -> str:
    view = scene.view
    parts = [scene.say(_RULES, game=GAMES[view.game].title, rules=view.rules)]
    if target := getattr(view.options, "target", None):
        parts.append(scene.say(_TARGET, target=target))
    if view.round and with_round:
        parts.append(scene.say(_ROUND, round=view.round))
    return ", ".join(parts)


def standing(scene: Scene) -> str:
    """Whom the table waits for and until when, or how it ended."""
    view = scene.view
    match view.status:
        case "waiting":
            return scene.say(_SEATS_FREE, count=sum(seat.name is None for seat in view.seats))
        case "finished":
            return scene.say(_WON, winners=view.winners)
        case "abandoned":
            return scene.say(_ABANDONED)
    is_own = scene.is_player and view.seat in view.to_act
    whose = scene.say(_YOUR_TURN if is_own else _WAITING, seats=view.to_act)
    if not (view.deadline and scene.is_player):
        return whose
    due = datetime.fromtimestamp(moment(view.deadline) / 1000)
    return whose + scene.say(_DEADLINE, time=f"{due:%H:%M:%S}")


def tell(scene: Scene, event: ToldEvent) -> Iterator[str]:
    """The server's sentence, and then any cards that the viewer saw in it."""
    is_late = event.actor == "clock"
    yield scene.say(_BY_THE_CLOCK, sentence=event.sentence) if is_late else event.sentence
    if isinstance(event.data, CardsDealt | CardsDealtSeen):
        yield from scene.dealt(event.data.hands)
    yield from _drawing(scene).glimpses(scene, event.data)


def _drawing(scene: Scene) -> Drawing:
    return DRAWINGS.get(scene.view.game, Drawing())


def _seats(scene: Scene) -> Table:
    view = scene.view
    has_partners = len(view.scores) < len(view.seats)
    table = Table(box=None, pad_edge=False, header_style="dim")
    table.add_column(Text(f"  {scene.say(_SEAT)}"), max_width=WIDEST_NAME + 4, no_wrap=True)
    for heading in [_SIDE] * has_partners + [_SCORE, _CARDS]:
        table.add_column(Text(scene.say(heading)), justify="right")
    table.add_column(style="dim")
    for seat in view.seats:
        name = scene.names[seat.seat] if seat.name else scene.say(_FREE)
        is_due = seat.seat in view.to_act
        counts = [view.scores[seat.side], view.state.hand_sizes[seat.seat]]
        table.add_row(
            Text(f"{'>' if is_due else ' '} {seat.seat} {name}", "bold" if is_due else ""),
            *map(str, [seat.side] * has_partners + counts),
            _text(", ".join(_notes(scene, seat))),
        )
    return table


def _notes(scene: Scene, seat: SeatView) -> Iterator[str]:
    if scene.is_player and seat.seat == scene.view.seat:
        yield scene.say(_YOU)
    if seat.bot:
        yield scene.say(_AWAY if seat.seat in scene.view.away else _BOT, level=seat.bot)
    if seat.seat == scene.view.dealer:
        yield scene.say(_DEALER)


def _board(scene: Scene) -> Table:
    drawing = _drawing(scene)
    rows: list[Row] = [*drawing.board(scene)]
    rows += [(label, drawing.hand(hand)) for label, hand in scene.hands()]
    grid = Table.grid(padding=(0, 0, 0, 2), pad_edge=True)
    grid.add_column(style="dim", max_width=WIDEST_NAME, no_wrap=True)
    grid.add_column(overflow="fold")
    for label, content in rows:
        if content:
            words = scene.say(label) if isinstance(label, Phrase) else label
            grid.add_row(_text(words), _text(content))
    return grid


def _text(content: Text | str) -> Text:
    return content if isinstance(content, Text) else Text(printable(content))
