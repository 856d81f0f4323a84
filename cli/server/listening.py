"""The API's listening socket."""

import errno
import socket

import click

LOOPBACK = "127.0.0.1"
BACKLOG = 2048

port_option = click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="PORT",
    default=8000,
    envvar="PORT",
    show_default=True,
    show_envvar=True,
    help="Port to listen on; 0 takes any free one.",
)


def listen(host: str, port: int) -> socket.socket:
    try:
        found = socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM)
        family, *_, address = min(found, key=lambda entry: entry[0] != socket.AF_INET)
        listener = socket.create_server(address, family=family, backlog=BACKLOG)
        # gunicorn sets it too late for those who connect while it loads: each of their answers
        # would wait 40 ms for an acknowledgement.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return listener
    except UnicodeError:
        raise click.ClickException(f"{host!r} is not a host name or an address.") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            message = f"Port {port} is in use. Choose another with --port or PORT."
        else:
            message = f"Cannot listen on {host!r}, port {port}: {error.strerror}"
        raise click.ClickException(message) from None


def local_address(listener: socket.socket) -> str:
    """The host and port at which this machine reaches the listener."""
    host, port, *_ = listener.getsockname()
    host = {"0.0.0.0": LOOPBACK, "::": "::1"}.get(host, host)
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
