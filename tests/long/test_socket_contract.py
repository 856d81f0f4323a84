"""More of HTTP's tests of commands and streams, with those taken over the socket."""

from tests.quick.socket.conftest import club, no_lingering, strict_club  # noqa: F401
from tests.support.collecting import collected

TOPICS = ("notices", "signed_commands", "operators_tokens")
globals().update(collected(*(f"slow/disputes/test_{topic}.py" for topic in TOPICS)))
