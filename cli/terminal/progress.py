"""A progress bar on standard error."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from rich.console import Console
from rich.progress import (
    BarColumn,
    MofNCompleteColumn,
    Progress,
    TimeElapsedColumn,
    TimeRemainingColumn,
)

T = TypeVar("T")


@contextmanager
def progress(label: str, items: Iterable[T], total: int | None = None) -> Iterator[Iterable[T]]:
    """With no `total`, the bar shows the count so far and the time taken."""
    count: str | MofNCompleteColumn = "{task.completed}" if total is None else MofNCompleteColumn()
    time = TimeElapsedColumn() if total is None else TimeRemainingColumn()
    console = Console(stderr=True, soft_wrap=True)
    with Progress(label, BarColumn(), count, time, console=console, redirect_stdout=False) as bar:
        yield bar.track(items, total)
