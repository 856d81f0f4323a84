"""More of HTTP's tests of commands and streams, with those taken over the socket."""

from tests.quick.socket.conftest import club, no_lingering, strict_club  # noqa: F401
from tests.support.collecting import quick_tests

TOPICS = ("notices", "signed_commands", "operators_tokens")
globals().update(quick_tests(*(f"disputes/test_{topic}.py" for topic in TOPICS)))
