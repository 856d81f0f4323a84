"""Hearing of a table's disputes, findings, looks and rulings while `tapete play` runs."""

import threading
from contextlib import suppress
from queue import SimpleQueue

from cli.client import LONG_POLL_SECONDS
from cli.seat import Seat
from cli.terminal.common import Failure
from cli.terminal.drawing.screen import Screen
from service.queries.dispute_news import DisputeNews


class DisputeWatch:
    """A thread waits for the news, and the main thread prints it."""

    def __init__(self, seat: Seat, screen: Screen) -> None:
        self._seat, self._screen = seat, screen
        self._arrived: SimpleQueue[DisputeNews] = SimpleQueue()
        self._stopped = threading.Event()
        self._told = 0

    def start(self) -> None:
        threading.Thread(target=self._wait_for_news, daemon=True).start()

    def stop(self) -> None:
        self._stopped.set()

    def tell(self) -> list[DisputeNews]:
        """Print what has arrived, and return it."""
        return self._on_change([self._arrived.get() for _ in range(self._arrived.qsize())])

    def catch_up(self) -> list[DisputeNews]:
        """Ask now, since the table's end may overtake the news of the ruling that caused it."""
        news = self._seat.client.dispute_news(self._seat.table, self._told)
        self._seat.keep_disputes_receipt()
        return self._on_change(news)

    def _on_change(self, news: list[DisputeNews]) -> list[DisputeNews]:
        """Every change to the disputes passes here, once."""
        if unheard := [each for each in news if each.number > self._told]:
            self._told = unheard[-1].number
            self._screen.unpin()
            for each in unheard:
                self._screen.say(". ".join(filter(None, [each.sentence, each.note])), "* ", "bold")
        return unheard

    def _wait_for_news(self) -> None:
        heard, client = 0, self._seat.client
        # The thread that waits for moves meets the same failure, and reports it.
        with suppress(Failure):
            while not self._stopped.is_set():
                if news := client.dispute_news(self._seat.table, heard, LONG_POLL_SECONDS):
                    self._seat.keep_disputes_receipt()
                for each in news:
                    self._arrived.put(each)
                    heard = each.number
