"""`tapete api`."""

import os
import socket

import click

from cli.server.gunicorn_server import ApiServer
from cli.server.listening import LOOPBACK, listen, port_option
from cli.server.preflight import check_in_child
from service.settings import role_settings


@click.command()
@click.option(
    "--host",
    metavar="HOST",
    help=f"Address to listen on.  [default: {LOOPBACK}, or 0.0.0.0 when PORT is set]",
)
@port_option
@click.option("--inherited-socket", type=int, hidden=True)
def api(host: str | None, port: int, inherited_socket: int | None) -> None:
    """Run the HTTP API alone.

    Needs REDIS_URL and TAPETE_SIGNING_KEY, and a `tapete worker` on the same Redis.
    """
    settings = role_settings()
    if inherited_socket is None:
        check_in_child()
        host = host or ("0.0.0.0" if os.environ.get("PORT") else LOOPBACK)
        listener = listen(host, port)
        click.echo(f"The API listens on {host}, port {listener.getsockname()[1]}", err=True)
    else:
        listener = socket.socket(fileno=inherited_socket)
    ApiServer(settings, listener).run()
