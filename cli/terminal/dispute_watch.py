"""Telling of a table's disputes, findings, looks and rulings while `tapete play` runs."""

from cli.live_table import LiveTable
from cli.seat import Seat
from cli.terminal.drawing.screen import Screen
from service.queries.dispute_news import DisputeNews


class DisputeWatch:
    def __init__(self, seat: Seat, live: LiveTable, screen: Screen) -> None:
        self._seat, self._live, self._screen = seat, live, screen
        self._told = 0

    def tell(self) -> list[DisputeNews]:
        """Print what has arrived since the last call, and return it."""
        if unheard := [each for each in self._live.news() if each.number > self._told]:
            self._seat.keep_disputes_receipt()
            self._print(unheard)
        return unheard

    def catch_up(self) -> None:
        """Ask now, since the table's end may overtake the news of the ruling that caused it."""
        news = self._seat.client.dispute_news(self._seat.table, self._told)
        self._seat.keep_disputes_receipt()
        self._print(news)

    def _print(self, news: list[DisputeNews]) -> None:
        for each in news:
            self._told = each.number
            self._screen.unpin()
            self._screen.say(". ".join(filter(None, [each.sentence, each.note])), "* ", "bold")
