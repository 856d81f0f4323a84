"""Work that grows with a table or a document, done so that it holds up nobody's move.

Short work is done here, a few requests at a time. Long work goes to a child process of low
priority, one at a time, which takes its memory with it when it ends.

It is no RQ job, because a job's arguments and result pass through Redis. A 32 MB record there
would hold up every move while it is synced, and a caller's token would be stored.
"""

import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from inspect import ismethod
from typing import Any, TypeVar

from cachetools import TTLCache

from service.errors import RefusedError, Unavailable
from service.ops.limits import Limits
from service.settings import Settings

T = TypeVar("T")

MOST_SHORT_EVENTS = 2500
MOST_SHORT_BYTES = 256 * 1024
SHORT_AT_ONCE = 8
SHORT_WAIT_SECONDS = 5
# This counts the long work that is running and all that waits for it.
MOST_LONG = 4
CACHE_BYTES = 48 * 2**20
CACHE_SECONDS = 3600
# With -P, a folder named `service` in the working directory is not taken for ours.
CHILD = ["nice", sys.executable, "-P", "-m", "service.long_work_child"]


class LongWork:
    """`work` is a function, or a method of one of the service's parts."""

    def __init__(self, settings: Settings, limits: Limits) -> None:
        self._settings, self._limits = settings, limits
        self._short_slots = threading.BoundedSemaphore(SHORT_AT_ONCE)
        self._long_slots = threading.BoundedSemaphore(MOST_LONG)
        self._one_child, self._lock = threading.Lock(), threading.Lock()
        self._under_way: dict[Hashable, Future[bytes]] = {}
        self._answers: TTLCache[Hashable, bytes] = TTLCache(
            CACHE_BYTES, CACHE_SECONDS, getsizeof=len
        )

    def on_table(
        self, address: str, events: int, version: Hashable, work: Callable[..., T], *args: Hashable
    ) -> T | bytes:
        """Return `work(*args)`, or for long work its JSON, made once for each `version`."""
        if events <= MOST_SHORT_EVENTS:
            return self._in_process(work, args)
        key, mine = (work, args, version), Future[bytes]()
        with self._lock:
            if answer := self._answers.get(key):
                return answer
            shared = self._under_way.setdefault(key, mine)
        if shared is not mine:
            return shared.result()
        try:
            self._limits.charge_for_events(address, events)
            mine.set_result(answer := self._in_child(work, args))
            if len(answer) <= CACHE_BYTES:
                with self._lock:
                    self._answers[key] = answer
            return answer
        except BaseException as error:
            # Those who were waiting are not the ones at their limit.
            is_limited = isinstance(error, RefusedError) and "rate" in error.refusal.facts
            mine.set_exception(_busy() if is_limited else error)
            raise
        finally:
            del self._under_way[key]

    def on_document(self, work: Callable[..., T], raw: bytes, *more: object) -> T | bytes:
        """Parsing cannot pause for other requests, so a large document goes to the child."""
        run = self._in_process if len(raw) <= MOST_SHORT_BYTES else self._in_child
        return run(work, (raw, *more))

    def _in_process(self, work: Callable[..., T], args: tuple[object, ...]) -> T:
        if not self._short_slots.acquire(timeout=SHORT_WAIT_SECONDS):
            raise _busy()
        try:
            return work(*args)
        finally:
            self._short_slots.release()

    def _in_child(self, work: Any, args: tuple[object, ...]) -> bytes:
        if not self._long_slots.acquire(blocking=False):
            raise _busy()
        part, function = (type(work.__self__), work.__func__) if ismethod(work) else (None, work)
        try:
            with self._one_child:
                task = pickle.dumps((self._settings, part, function, args))
                child = subprocess.run(CHILD, input=task, stdout=subprocess.PIPE, check=True)
        finally:
            self._long_slots.release()
        outcome: bytes | Exception = pickle.loads(child.stdout)
        if isinstance(outcome, Exception):
            raise outcome
        return outcome


def _busy() -> RefusedError:
    return RefusedError(Unavailable.SERVER_BUSY(seconds=5))
