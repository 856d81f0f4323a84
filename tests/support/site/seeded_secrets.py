"""Replaces the random bytes behind a table's id, deals and bots with seeded ones."""

import hashlib
import secrets
import sys
from mmap import ACCESS_READ, mmap

# The terminal's idempotency key goes into its table's id, and so into the deal. Tokens stay random.
SEEDED_MODULES = {"service.commands.new_table", "cli.client", "cli.seat"}


def last_line(file):
    with file.open("rb") as opened, mmap(opened.fileno(), 0, access=ACCESS_READ) as lines:
        return lines[lines.rfind(b"\n") + 1 :]


def install(folder):
    """The seed is the last line of `folder/seed`. Processes that share the folder draw in turn."""
    random_bytes = secrets.token_bytes

    def draw(size):
        frame = sys._getframe(2)
        # The keyring draws on behalf of both tables and players.
        frame = frame.f_back if frame.f_code.co_name == "secret_for" else frame
        caller = frame.f_globals["__name__"]
        if caller not in SEEDED_MODULES:
            return random_bytes(size)
        seed = caller.encode() + last_line(folder / "seed")
        with (folder / hashlib.sha256(seed).hexdigest()).open("ab", buffering=0) as counter:
            counter.write(b".")
            return hashlib.shake_256(b"%s %d" % (seed, counter.tell())).digest(size)

    secrets.token_bytes = lambda size=32: draw(size)
    secrets.token_hex = lambda size=32: draw(size).hex()
