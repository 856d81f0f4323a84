"""Saying in the lobby who has gone offline, and who has come back."""

from cli.client import Client
from cli.terminal.drawing.base import DrawContext
from cli.terminal.drawing.screen import Screen
from domain.language import Language, Phrase
from domain.table.view import View

_OFFLINE = Phrase("{name} is offline.", "{name} está sin conexión.")
_BACK = Phrase("{name} is online again.", "{name} vuelve a estar en línea.")


class PresenceWatch:
    def __init__(self, client: Client, screen: Screen, language: Language) -> None:
        self._client, self._screen, self._language = client, screen, language
        self._offline: set[tuple[int, str]] = set()

    def tell(self, view: View) -> bool:
        """Ask the server, print what has changed, and say if anything has."""
        sent = self._client.call("GET", f"/tables/{view.id}/presence")
        context = DrawContext(view, self._language)
        others = (each for each in view.seats if each.name and not each.bot)
        people = {
            (each.seat, context.names[each.seat]) for each in others if each.seat != view.seat
        }
        with self._client.parsing():
            offline = {(seat, name) for seat, name in people if not sent["seats"][seat]}
        changed, self._offline = (offline ^ self._offline) & people, offline
        for seat, name in sorted(changed):
            self._screen.unpin()
            self._screen.say(context.say(_OFFLINE if (seat, name) in offline else _BACK, name=name))
        return bool(changed)
