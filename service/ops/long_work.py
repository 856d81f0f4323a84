"""Work that grows with a table or a document, done so that it holds up nobody's move.

Short work is done here, a few requests at a time. Long work goes to a child process of low
priority, one at a time, which takes its memory with it when it ends.
"""

import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from typing import Any, TypeVar

from cachetools import TTLCache
from pydantic_core import to_json

from service.errors import OUTAGES, CorruptTableError, RefusedError, Unavailable
from service.ops.limits import charge_for_events
from service.wiring import Service

T = TypeVar("T")

MOST_SHORT_EVENTS = 2500
MOST_SHORT_BYTES = 256 * 1024
SHORT_AT_ONCE = 8
SHORT_WAIT_SECONDS = 5
# The one that runs, and those that wait for it.
MOST_LONG = 4
CACHE_BYTES = 48 * 2**20
CACHE_SECONDS = 3600

_short_places = threading.BoundedSemaphore(SHORT_AT_ONCE)
_long_places = threading.BoundedSemaphore(MOST_LONG)
_one_child = threading.Lock()
_lock = threading.Lock()
_under_way: dict[Hashable, Future[bytes]] = {}
_answers: TTLCache[Hashable, bytes] = TTLCache(CACHE_BYTES, CACHE_SECONDS, getsizeof=len)


def on_table(
    service: Service,
    address: str,
    events: int,
    version: Hashable,
    work: Callable[..., T],
    *arguments: Hashable,
) -> T | bytes:
    """`work(service, *arguments)`, or for long work its JSON, made once for each `version`."""
    if events <= MOST_SHORT_EVENTS:
        return _here(service, work, arguments)
    key = (work, arguments, version)
    mine: Future[bytes] = Future()
    with _lock:
        if answer := _answers.get(key):
            return answer
        shared = _under_way.setdefault(key, mine)
    if shared is not mine:
        return shared.result()
    try:
        charge_for_events(service, address, events)
        mine.set_result(answer := _in_child(service, work, arguments))
        if len(answer) <= CACHE_BYTES:
            with _lock:
                _answers[key] = answer
        return answer
    except BaseException as error:
        # Those who were waiting are not the ones at their limit.
        is_limited = isinstance(error, RefusedError) and "rate" in error.refusal.facts
        mine.set_exception(_busy() if is_limited else error)
        raise
    finally:
        del _under_way[key]


def on_document(service: Service, work: Callable[..., T], raw: bytes, *more: object) -> T | bytes:
    """Parsing cannot pause for other requests, so a large document goes to the child."""
    run = _here if len(raw) <= MOST_SHORT_BYTES else _in_child
    return run(service, work, (raw, *more))


def _here(service: Service, work: Callable[..., T], arguments: tuple[object, ...]) -> T:
    if not _short_places.acquire(timeout=SHORT_WAIT_SECONDS):
        raise _busy()
    try:
        return work(service, *arguments)
    finally:
        _short_places.release()


def _in_child(service: Service, work: Callable[..., Any], arguments: tuple[object, ...]) -> bytes:
    if not _long_places.acquire(blocking=False):
        raise _busy()
    # With -P, a folder named `service` in the working directory is not taken for ours.
    command = ["nice", sys.executable, "-P", "-m", __name__]
    try:
        with _one_child:
            task = pickle.dumps((service.settings, work, arguments))
            child = subprocess.run(command, input=task, stdout=subprocess.PIPE, check=True)
    finally:
        _long_places.release()
    outcome: bytes | Exception = pickle.loads(child.stdout)
    if isinstance(outcome, Exception):
        raise outcome
    return outcome


def _busy() -> RefusedError:
    return RefusedError(Unavailable.SERVER_BUSY(seconds=5))


def _serve_parent() -> None:
    settings, work, arguments = pickle.load(sys.stdin.buffer)
    outcome: bytes | Exception
    try:
        outcome = to_json(work(Service.connect(settings), *arguments))
    except (RefusedError, CorruptTableError, *OUTAGES) as error:
        outcome = error
    pickle.dump(outcome, sys.stdout.buffer)


if __name__ == "__main__":
    _serve_parent()
