"""The start of `tapete`, which imports nothing slow until Ctrl-C can end it quietly."""

import signal
import sys
from types import TracebackType


def main() -> None:
    sys.excepthook, sys.unraisablehook = _report_uncaught, _report_unraisable
    handler = signal.getsignal(signal.SIGINT)
    # Until a command begins there is nothing to clean up, so the signal may just end the process.
    if handler is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    from cli.main import tapete

    tapete(prog_name="tapete", obj=lambda: signal.signal(signal.SIGINT, handler))


def _report_uncaught(
    kind: type[BaseException], error: BaseException, traceback: TracebackType | None
) -> None:
    """An import that is interrupted may raise another error in the interrupt's place."""
    cause: BaseException | None = error
    while cause and not isinstance(cause, KeyboardInterrupt):
        cause = cause.__cause__ or cause.__context__
    if cause is None:
        sys.__excepthook__(kind, error, traceback)


def _report_unraisable(unraisable: "sys.UnraisableHookArgs") -> None:
    if unraisable.exc_type is not KeyboardInterrupt:
        sys.__unraisablehook__(unraisable)


if __name__ == "__main__":
    main()
