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
def progress(label: str, items: Iterable[T], total: int) -> Iterator[Iterable[T]]:
    columns = (label, BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    console = Console(stderr=True, soft_wrap=True)
    with Progress(*columns, console=console, redirect_stdout=False) as bar:
        yield bar.track(items, total)


@contextmanager
def counting(label: str, items: Iterable[T]) -> Iterator[Iterable[T]]:
    """For items whose number is not known."""
    columns = (label, BarColumn(), "{task.completed}", TimeElapsedColumn())
    console = Console(stderr=True, soft_wrap=True)
    with Progress(*columns, console=console, redirect_stdout=False) as bar:
        yield bar.track(items)
