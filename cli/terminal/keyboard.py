"""Lines from standard input, read without blocking."""

import codecs
import os
import re
import select
import signal
import sys
import termios
import time
import tty
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

STDIN = 0
LONGEST_LINE = 400

_KEY = re.compile(r"\x1b(?:\[[0-9;]*.|O.)?|.", re.DOTALL)
_BACKSPACES = ("\x7f", "\b")
_CTRL_D, _CTRL_U, _CTRL_W = "\x04", "\x15", "\x17"


class Line(NamedTuple):
    """`text` is None at the end of input. `started_at` is when its first key was seen."""

    text: str | None
    started_at: float


class Keyboard:
    """Buffers the half-typed line, so that the table can be redrawn above it."""

    def __init__(self) -> None:
        self.is_tty = os.isatty(STDIN)
        self.typed = ""
        self._started_at = 0.0
        self._lines: deque[Line] = deque()
        self._decoder = codecs.getincrementaldecoder("utf-8-sig")("replace")
        if sys.stdin is None:
            # Standard input was closed, and its descriptor may now be our connection to the server.
            self._press(_CTRL_D)

    @contextmanager
    def cbreak_mode(self) -> Iterator[None]:
        before = termios.tcgetattr(STDIN)
        tty.setcbreak(STDIN, termios.TCSANOW)
        # The shell puts its own mode back when Ctrl-Z stops us.
        handler = signal.signal(signal.SIGCONT, lambda *_: tty.setcbreak(STDIN, termios.TCSANOW))
        try:
            yield
        finally:
            signal.signal(signal.SIGCONT, handler)
            termios.tcsetattr(STDIN, termios.TCSAFLUSH, before)

    def read(self, seconds: float) -> Line | None:
        if not self._lines:
            self.poll(seconds)
        return self._lines.popleft() if self._lines else None

    def poll(self, seconds: float = 0) -> None:
        """Read whatever has been typed so far."""
        try:
            if not select.select([STDIN], [], [], seconds)[0]:
                return
            chunk = os.read(STDIN, 4096)
        except OSError:
            chunk = b""
        for key in _KEY.findall(self._decoder.decode(chunk)):
            self._press(key)
        if not chunk:
            self._press("\n" if self.typed else _CTRL_D)

    def _press(self, key: str) -> None:
        if not self.typed:
            self._started_at = time.monotonic()
        if key == "\n":
            self._lines.append(Line(self.typed, self._started_at))
            self.typed = ""
        elif key == _CTRL_D and not self.typed:
            self._lines.append(Line(None, self._started_at))
        elif key in _BACKSPACES:
            self.typed = self.typed[:-1]
        elif key == _CTRL_U:
            self.typed = ""
        elif key == _CTRL_W:
            self.typed = re.sub(r"\S*\s*$", "", self.typed)
        elif (key.isprintable() or key.isspace()) and len(self.typed) < LONGEST_LINE:
            self.typed += key if key.isprintable() else " "
