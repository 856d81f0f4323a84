"""Ports that stay free until a test's server binds them, and while it restarts."""

import socket
from contextlib import suppress

# The system hands out ports from 32768 up, to outgoing connections too, so these stay below.
_candidates = iter(range(20_000, 32_768))
_claims = []


def free_port():
    """Holding the UDP port of the same number keeps other test processes from choosing it."""
    for port in _candidates:
        claim = socket.socket(type=socket.SOCK_DGRAM)
        with suppress(OSError):
            claim.bind(("127.0.0.1", port))
            socket.create_server(("127.0.0.1", port)).close()
            _claims.append(claim)
            return port
        claim.close()
    raise OSError("No port is free")


def free_ports(count):
    return [free_port() for _ in range(count)]
