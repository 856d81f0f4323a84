"""Loading and changing the state of any decider: the cache, checkpoints and the one retry loop."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Generic, NamedTuple, Protocol, TypeVar

from cachetools import LRUCache

from domain.canonical import canonical
from domain.model import Model
from service.clock import yielding
from service.errors import DECODING_ERRORS, CorruptTableError, RefusedError, Unavailable
from service.store.log import PAGE, AppendOptions, E, Head, JsonEntry, Kind, Log

S = TypeVar("S")
T = TypeVar("T")

# A race is lost only to a command that succeeds, so this many losses mean a flood.
MOST_ATTEMPTS = 200
EVENTS_A_CHECKPOINT = 64
CACHED_PAST_STEPS = 2048


class Step(NamedTuple, Generic[S]):
    state: S
    head: Head


@dataclass(frozen=True)
class Append(Generic[S, E]):
    """A decision to write `entry`, which leads to `state`."""

    entry: E
    state: S
    options: AppendOptions = AppendOptions()  # noqa: RUF009


class Checkpoints(Protocol[S]):
    def latest(self, id: str, up_to: int | None, /) -> Step[S] | None: ...
    def add(self, id: str, step: Step[S], /) -> None: ...
    def discard(self, id: str, /) -> None: ...


def checkpoints_by(version: int) -> int:
    """Count the checkpoints due. The first comes late, so most one-round games have none."""
    return max(0, version // EVENTS_A_CHECKPOINT - 1)


def passes_checkpoint(before: int, after: int) -> bool:
    return checkpoints_by(before) < checkpoints_by(after)


def until_done(attempt: Callable[[int], T | None]) -> T:
    """Repeat an attempt, given its number from 0, for as long as it loses a race."""
    for number in range(MOST_ATTEMPTS):
        if (done := attempt(number)) is not None:
            return done
    raise RefusedError(Unavailable.TABLE_BUSY())


class Repository(ABC, Generic[S, E]):
    kind: Kind[E]
    # What an error calls one of its entries.
    noun = "entry"

    def __init__(self, log: Log, capacity: int, checkpoints: Checkpoints[S] | None = None) -> None:
        self._log, self._checkpoints = log, checkpoints
        self._latest: LRUCache[str, Step[S]] = LRUCache(capacity)
        self._past: LRUCache[tuple[str, Head, int], S] = LRUCache(CACHED_PAST_STEPS)
        self._lock = threading.RLock()

    @abstractmethod
    def fold(self, before: S | None, entry: E) -> S:
        """Apply an entry, or raise one of `DECODING_ERRORS` if it is damaged."""

    @abstractmethod
    def empty(self, id: str) -> S:
        """Return the state of a stream with no entries, or raise if there is none."""

    def reread(self, state: S) -> S:
        """Return what to keep of a state that has just been checked against the log."""
        return state

    def damaged(self, id: str, where: str, error: Exception) -> Exception:
        return CorruptTableError.at(id, where, error)

    def share_cache(self, other: "Repository[S, E]") -> None:
        """Share the states that another repository of the same streams has folded."""
        self._latest, self._lock = other._latest, other._lock

    def cached(self, id: str) -> Step[S] | None:
        """Return the step that this process last saw, which may be behind."""
        with self._lock:
            return self._latest.get(id)

    def load(self, id: str, reached: int | None = None, *, checkpointing: bool = False) -> S:
        """Return the current state, or a cached one that has `reached` this version."""
        known = self.cached(id)
        if known and reached is not None and known.head.version >= reached:
            return known.state
        return self._read(id, known, checkpointing=checkpointing).state

    def execute(self, id: str, decide: Callable[[Step[S], bool], Append[S, E] | Step[S]]) -> S:
        """Append what `decide` asks for. It answers a repeated command with a step instead.

        The cached state is tried first, with no read: a stale one fails the append's check. A
        refusal or a repeat counts only when `decide` was told that the state is fresh.
        """

        def attempt(number: int) -> S | None:
            cached = None if number else self.cached(id)
            step = cached or self._read(id, self.cached(id))
            try:
                decision = decide(step, not cached)
            except RefusedError:
                if cached:
                    return None
                raise
            if isinstance(decision, Append):
                return self.append(id, step.head, decision)
            return None if cached else decision.state

        return until_done(attempt)

    def append(self, id: str, after: Head, decision: Append[S, E]) -> S | None:
        if not self._log.append(self.kind, id, after, decision.entry, decision.options):
            return None
        return self.remember(id, Step(decision.state, decision.entry.head)).state

    def remember(self, id: str, step: Step[S]) -> Step[S]:
        with self._lock:
            if self._latest.get(id, step).head.version <= step.head.version:
                self._latest[id] = step
        return step

    def forget(self, id: str) -> None:
        with self._lock:
            self._latest.pop(id, None)

    def at(self, id: str, version: int) -> Step[S]:
        """Return the step just after the entry that holds `version`."""
        for step in self._from_checkpoint(id, version):
            if step.head.version >= version:
                return step
        raise CorruptTableError(id, f"event {version} is missing")

    def replay(self, id: str, now: Head, version: int) -> S:
        """Return a past state. If the stream has ended at `now`, cache its neighbours too."""
        key, ahead = (id, now, version), -version % EVENTS_A_CHECKPOINT
        if now.is_final and key not in self._past:
            steps = self._from_checkpoint(id, version, ahead)
            with suppress(CorruptTableError):  # Damage to a later entry must not hide this one.
                self._cache_past(id, now, steps, up_to=version + ahead)
        with self._lock:
            state = self._past.get(key)
        return self.at(id, version).state if state is None else state

    def folded(self, id: str, start: Step[S] | None, entries: Iterable[E]) -> Iterator[Step[S]]:
        state = start.state if start else None
        for entry in yielding(entries):
            try:
                state = self.fold(state, entry)
            except DECODING_ERRORS as error:
                raise self.damaged(id, f"{self.noun} {entry.head.version}", error) from error
            yield Step(state, entry.head)

    def write_checkpoints(self, id: str) -> None:
        """Write the checkpoints after the last one, which this process's appends leave out."""
        self._last_step(id, self._from_checkpoint(id), checkpointing=True)

    def _cache_past(self, id: str, now: Head, steps: Iterable[Step[S]], up_to: int) -> None:
        reached = None
        for state, head in steps:
            versions = range(reached + 1 if reached else head.version, head.version + 1)
            with self._lock:
                self._past.update({(id, now, each): state for each in versions})
            if (reached := head.version) >= up_to:
                return

    def _read(self, id: str, known: Step[S] | None, *, checkpointing: bool = False) -> Step[S]:
        step = None
        if known and known.head.is_final:
            last = self._log.last(self.kind, id)
            step = known if last and last.head == known.head else None
        elif known:
            step = self._last_step(id, self._onward(id, known), checkpointing)
        if step is None:
            self.forget(id)
            step = self._last_step(id, self._from_checkpoint(id), checkpointing)
        if step is None:
            return Step(self.empty(id), Head())
        return self.remember(id, Step(self.reread(step.state), step.head))

    def _last_step(self, id: str, steps: Iterator[Step[S]], checkpointing: bool) -> Step[S] | None:
        before = None
        for step in steps:
            is_due = before and passes_checkpoint(before.head.version, step.head.version)
            if is_due and checkpointing and self._checkpoints:
                self._checkpoints.add(id, step)
            before = step
        return before

    def _from_checkpoint(
        self, id: str, version: int | None = None, ahead: int = 0
    ) -> Iterator[Step[S]]:
        """Yield every step from the last checkpoint not past `version`, or from the start."""
        start = self._checkpoints.latest(id, version) if self._checkpoints else None
        wanted = version + ahead + 2 - (start.head.version if start else 0) if version else PAGE
        if start and self._checkpoints:
            steps = self._onward(id, start, min(PAGE, wanted))
            if next(steps, None):
                yield start
                yield from steps
                return
            self._checkpoints.discard(id)
        yield from self.folded(id, None, self._log.read(self.kind, id, 1, min(PAGE, wanted)))

    def _onward(self, id: str, start: Step[S], page: int = PAGE) -> Iterator[Step[S]]:
        """Yield `start` and every later step, or nothing if the stream no longer holds it."""
        entries = self._log.read(self.kind, id, start.head.version, page)
        if (anchor := next(entries, None)) and anchor.head == start.head:
            yield start
            yield from self.folded(id, start, entries)


class JsonRepository(Repository[S, JsonEntry]):
    def add(self, id: str, decide: Callable[[S], Model | None]) -> S:
        """Append the event that `decide` gives, if any."""

        def decision(step: Step[S], is_fresh: bool) -> Append[S, JsonEntry] | Step[S]:
            if (event := decide(step.state)) is None:
                return step
            entry = JsonEntry(step.head.version + 1, canonical(event.model_dump(mode="json")))
            return Append(entry, self.fold(step.state, entry))

        return self.execute(id, decision)
