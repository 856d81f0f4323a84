"""Standard output, where the latest table stays below the sentences that lead up to it."""

import io
import sys
import threading

from rich.console import Console, RenderableType
from rich.text import Text

from cli.terminal.common import printable

WIDEST = 100
_ERASE_FROM_LINE_START = "\r\x1b[J"


class Screen:
    """Text reaches rich only as text: nothing in it is markup, an emoji code or an escape."""

    def __init__(self) -> None:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")
        self._console = Console(markup=False, emoji=False, highlight=False)
        self.can_redraw = sys.stdout.isatty() and not self._console.is_dumb_terminal
        # An outage is announced from the thread that watches the table.
        self._lock = threading.RLock()
        self._pinned_rows = 0
        self._prompt: str | None = None

    def say(self, sentence: str, prefix: str = "", style: str = "") -> None:
        """One sentence, wrapped under its `prefix` on a terminal, and unwrapped in a pipe."""
        text = Text(printable(sentence), style)
        width = max(self._width() - len(prefix), 10)
        lines = text.wrap(self._console, width) if self.can_redraw else [text]
        for row, line in enumerate(lines):
            self._print(Text.assemble(" " * len(prefix) if row else prefix, line), soft_wrap=True)

    def command(self, line: str) -> None:
        """A command to copy, which is never broken."""
        self._print(Text(f"  {printable(line)}", "bold"), soft_wrap=True)

    def draw(self, drawing: RenderableType) -> None:
        self._print(drawing)

    def pin(self, drawing: RenderableType) -> None:
        """Draw something that `unpin` can erase, if nothing is printed below it."""
        with self._lock:
            self._pinned_rows = self._print(drawing)

    def unpin(self) -> None:
        with self._lock:
            if self.can_redraw and self._pinned_rows:
                _write(f"\x1b[{self._pinned_rows}A{_ERASE_FROM_LINE_START}")
                self._pinned_rows, self._prompt = 0, None

    def prompt(self, prefix: str, typed: str) -> None:
        """The last line. Only the end of a long one is shown, so that it never wraps."""
        line = prefix + printable(typed)[-max((self._console.width - len(prefix)) // 2, 1) :]
        with self._lock:
            if self.can_redraw and line != self._prompt:
                _write(_ERASE_FROM_LINE_START + line)
                self._prompt = line

    def _print(self, drawing: RenderableType, *, soft_wrap: bool = False) -> int:
        with self._lock:
            with self._console.capture() as captured:
                self._console.print(drawing, width=self._width(), soft_wrap=soft_wrap)
            lines = [line.rstrip() + "\n" for line in captured.get().splitlines()]
            _write(_ERASE_FROM_LINE_START * (self._prompt is not None) + "".join(lines))
            self._pinned_rows, self._prompt = 0, None
            return len(lines)

    def _width(self) -> int:
        return min(self._console.width, WIDEST)


def _write(text: str) -> None:
    sys.stdout.write(text)
    sys.stdout.flush()
