"""A tournament's standings as CSV, for a spreadsheet."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from pydantic import Field

from domain.language import Phrase, Translator
from domain.model import Model
from service.players.callers import Caller
from service.players.club_policy import ClubPolicy
from service.queries.tournament_views import TournamentWithoutMatches
from service.queries.tournaments import TournamentReader

_HEADINGS = Phrase(
    "Place,Entry,Players,Played,Wins,Points for,Points against,Difference,Note",
    "Puesto,Participante,Jugadores,Jugados,Ganados,Puntos a favor,Puntos en contra,Diferencia,Nota",
)
_GROUP_HEADINGS = Phrase("Group,Place in group", "Grupo,Puesto en el grupo")
_NOTES = {
    "withdrawn": Phrase("Withdrawn", "Retirada"),
    "disqualified": Phrase("Disqualified", "Descalificación"),
}
_ERASED = Phrase("Erased player", "Jugador borrado")
_STANDINGS = Phrase("standings", "clasificación")

# A spreadsheet that expects another separator starts a cell after any of them.
_FORMULA = re.compile(r"""(?:^|(?<=[,;]))(?=[\s"]*[-+=@\uff0b\uff0d\uff1d\uff20])""")
_MONTH = "jan|ene|feb|mar|apr|abr|may|jun|jul|aug|ago|sep|set|oct|nov|dec|dic"
# What a spreadsheet would take for a number, a date, an error or a truth value.
_VALUE = re.compile(
    rf"\W*\d|#|({_MONTH})[a-z]*\W*\d|(true|false|verdadero|falso)$", flags=re.IGNORECASE
)


class SheetQuery(Model):
    separator: Literal[",", ";"] | None = Field(
        default=None, description="By default a comma, or in Spanish a semicolon, as Excel expects."
    )


class Sheet(NamedTuple):
    file_name: str
    content: bytes


@dataclass
class StandingsSheets:
    club_policy: ClubPolicy
    tournament_reader: TournamentReader

    def sheet(self, caller: Caller, id: str, query: SheetQuery) -> Sheet:
        reader, translator = self.tournament_reader, Translator(caller.language)
        view = reader.view(caller, *reader.find(id, self.club_policy.reader(caller)))
        separator = query.separator or (";" if caller.language == "es" else ",")
        text = io.StringIO()
        csv.writer(text, delimiter=separator).writerows(_rows(view, translator))
        name = _file_name(f"{view.name} {translator.say(_STANDINGS, {})}")
        # Without a byte order mark, Excel reads the file in a local encoding.
        return Sheet(name, text.getvalue().encode("utf-8-sig"))


def as_text(name: str) -> str:
    """Put an apostrophe wherever a spreadsheet would see anything but text."""
    name = _FORMULA.sub("'", name)
    return f"'{name}" if _VALUE.match(name) and not name.startswith("'") else name


def _rows(view: TournamentWithoutMatches, translator: Translator) -> Iterator[list[object]]:
    headings = [_HEADINGS, _GROUP_HEADINGS] if view.group_standings else [_HEADINGS]
    yield [word for each in headings for word in translator.say(each, {}).split(",")]
    entries = {entry.id: entry for entry in view.entries}
    in_group = {s.entry: (g.number, s.place) for g in view.group_standings for s in g.standings}
    for line in view.standings:
        entry = entries[line.entry]
        players = (name or translator.say(_ERASED, {}) for name in entry.player_names)
        yield [
            line.place,
            as_text(entry.name),
            as_text(" / ".join(players)),
            line.played,
            line.wins,
            line.points_for,
            line.points_against,
            line.points_for - line.points_against,
            translator.say(_NOTES[entry.status], {}) if entry.status in _NOTES else "",
            *in_group.get(entry.id, ()),
        ]


def _file_name(title: str) -> str:
    plain = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode()
    return "-".join(re.findall("[a-z0-9]+", plain.lower())) + ".csv"
