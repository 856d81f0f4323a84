"""Asking the database a question without hanging when it is silent."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import Generic, TypeVar

from service.errors import DatabaseError
from service.settings import SettingsError

T = TypeVar("T")

PATIENCE_SECONDS = 1.0


class Probe(Generic[T]):
    """One question is under way at a time, so a silent database holds one thread and no request."""

    def __init__(self, ask: Callable[[], T]) -> None:
        self._ask, self._lock = ask, threading.Lock()
        self._answer: Future[T] | None = None
        self._give_up = 0.0

    def answer(self) -> T | None:
        """Return None if the database fails, or has not answered in time."""
        with self._lock:
            if self._answer is None or self._answer.done():
                self._answer, self._give_up = Future(), time.monotonic() + PATIENCE_SECONDS
                threading.Thread(target=self._run, args=[self._answer], daemon=True).start()
            answer, seconds = self._answer, self._give_up - time.monotonic()
        with suppress(TimeoutError, DatabaseError, SettingsError):
            return answer.result(max(0, seconds))
        return None

    def _run(self, answer: Future[T]) -> None:
        try:
            answer.set_result(self._ask())
        except Exception as error:
            answer.set_exception(error)
