"""The table of statistics by player, with which an audit of many records ends."""

from rich.cells import cell_len

from cli.player_statistics import StatisticsByPlayer, Who
from cli.terminal.common import printable
from cli.terminal.drawing.screen import Screen
from domain.language import Phrase, Translator

LONGEST_NAME = 28

_HEADINGS = (
    Phrase("Player", "Jugador"),
    Phrase("Games", "Partidas"),
    Phrase("Wins", "Ganadas"),
    Phrase("Seconds", "Segundos"),
    Phrase("By clock", "Reloj"),
    Phrase("Deals", "Manos"),
    Phrase("Luck", "Suerte"),
)
_GUEST = Phrase("guest {name}", "invitado {name}")
_LUCK = Phrase(
    "Luck is the percentile of the cards among as many fair deals. One player in 100 is above 99 by"
    " chance.",
    "La suerte es el percentil de las cartas entre otros tantos repartos limpios. Uno de cada 100"
    " jugadores pasa de 99 por azar.",
)
_REPEATS = Phrase(
    "Records that repeat an earlier table, and are left out of this table: {repeats}.",
    "Actas que repiten una mesa anterior, y no cuentan en esta tabla: {repeats}.",
)


def print_statistics(statistics: StatisticsByPlayer, translator: Translator) -> None:
    if not (found := statistics.luckiest_first()):
        return
    rows = [[translator.say(each, {}) for each in _HEADINGS]]
    for who, each in found:
        counts = each.games, each.wins, round(each.think_seconds), each.clock_moves, each.luck.deals
        rows.append([_name(who, translator), *map(str, counts), f"{each.luck.percentile:.2f}"])
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    screen = Screen()
    for number, (name, *cells) in enumerate(rows):
        figures = (cell.rjust(width) for cell, width in zip(cells, widths[1:], strict=True))
        line = "  ".join([name + " " * (widths[0] - cell_len(name)), *figures])
        screen.say(line, style="" if number else "bold")
    screen.say(translator.say(_LUCK, {}))
    if statistics.repeats:
        screen.say(translator.say(_REPEATS, {"repeats": statistics.repeats}))


def _name(who: Who, translator: Translator) -> str:
    other = f"bot {who.bot}" if who.bot else translator.say(_GUEST, {"name": who.guest})
    return printable(who.player or other)[:LONGEST_NAME]
