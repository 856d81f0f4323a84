"""What a chat or a search engine shows for a link to a table or to its replay."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from domain.language import Language, Phrase, Translator
from domain.table.view import View
from service.errors import OUTAGES, CorruptTableError, RefusedError
from service.players.callers import Caller
from service.players.policy import Policy
from service.queries.views import Views

Screen = Literal["table", "replay"]

_ABOUT = Phrase(
    "Play Truco, La Brisca, La Escoba and Dedo Cagado, with friends or against a bot.",
    "Juega al Truco, La Brisca, La Escoba y Dedo Cagado, con amigos o contra un bot.",
)
_TITLES = {
    "table": Phrase("{game}: {who}", "{game}: {who}"),
    "replay": Phrase("Replay of {game}: {who}", "Repetición de {game}: {who}"),
}
_AGAINST = Phrase(" vs ", " contra ")
_EMPTY_TABLE = Phrase("a table for {seats}", "mesa para {seats}")
_TABLE_WITH = Phrase("a table with {seated:seats}", "mesa con {seated:seats}")
_RULES = Phrase(
    "{rules:Rules} rules, {seats} players. ", "Reglas {rules:rules}, {seats} jugadores. "
)
_WAITING = Phrase("Waiting for players.", "Esperando jugadores.")
_PLAYING = Phrase("Watch the game as it is played.", "Mira la partida en directo.")
_WON = Phrase(
    "Won by {winners:sides}. See it move by move.",
    "Victoria de {winners:sides}. Repásala jugada a jugada.",
)
_NOT_WON = Phrase("It ended with no winner.", "Terminó sin ganador.")


@dataclass(frozen=True)
class Preview:
    title: str
    description: str


def general_preview(language: Language) -> Preview:
    return Preview("Tapete", Translator(language).say(_ABOUT, {}))


@dataclass
class Previews:
    policy: Policy
    views: Views

    def of(self, screen: Screen, table_id: str, language: Language) -> Preview:
        """Tell only what a stranger may see. The page must load even if nothing can be read."""
        with suppress(RefusedError, CorruptTableError, *OUTAGES):
            access = self.policy.access(table_id, Caller(language=language))
            club = access.stored.table.charter.club
            if club and self.policy.reach_in(club, access.caller) == "none":
                return general_preview(language)
            view, translator = self.views.present_to(access), self.views.translator(access)
            facts = {"game": access.stored.table.game.title, "who": _who(view, translator)}
            return Preview(translator.say(_TITLES[screen], facts), _description(view, translator))
        return general_preview(language)


def _who(view: View, translator: Translator) -> str:
    if view.round:
        sides = (translator.form_of(side, "side") for side in range(len(view.scores)))
        return translator.say(_AGAINST, {}).join(sides)
    seated = tuple(each.seat for each in view.seats if each.name is not None)
    facts = {"seated": seated, "seats": len(view.seats)}
    return translator.say(_TABLE_WITH if seated else _EMPTY_TABLE, facts)


def _description(view: View, translator: Translator) -> str:
    ending = _WON if view.winners else _NOT_WON
    status = {"waiting": _WAITING, "playing": _PLAYING}.get(view.status, ending)
    facts = {"rules": view.rules, "seats": len(view.seats), "winners": view.winners}
    return translator.say(_RULES, facts) + translator.say(status, facts)
