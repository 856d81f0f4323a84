"""`tapete serve`: Redis, the API and the workers on one machine."""

import http.client
import select
import time
from contextlib import ExitStack, closing
from pathlib import Path

import click

from cli.server.data_folder import DataFolder, folder_option
from cli.server.last_scrub import finish_scrub
from cli.server.listening import LOOPBACK, listen, local_address, port_option
from cli.server.processes import end_leftovers
from cli.server.programs import (
    REDIS_FOLDER,
    api_program,
    redis_program,
    wait_for_redis,
    worker_programs,
)
from cli.server.supervisor import Supervisor
from service.errors import REDIS_ERRORS
from service.ops.database_checks import check_database
from service.ops.redis_checks import check_redis
from service.settings import Settings, checked_settings
from service.signing import Signer
from service.store.redis.connection import clients_for
from service.store.redis.keyring import Keyring

SLOW_START_SECONDS = 10


@click.command()
@click.option(
    "--host", metavar="HOST", default=LOOPBACK, show_default=True, help="Address to listen on."
)
@port_option
@folder_option(help="Folder for the games and the signing key.")
def serve(host: str, port: int, data: Path) -> None:
    """Run everything on this machine.

    Starts the API, the workers and, unless REDIS_URL is set, a private Redis. Restarts any
    that dies, and stops them all on Ctrl-C or SIGTERM.
    """
    settings = checked_settings()
    check_redis(settings)
    env = {}
    with ExitStack() as stack:
        try:
            folder = DataFolder(data)
            stack.enter_context(folder.claimed())
            end_leftovers(folder.pid_folder)
            if not settings.signing_key:
                env["TAPETE_SIGNING_KEY"] = folder.signing_key()
            if not settings.redis_url:
                stack.enter_context(folder.redis.prepared())
                # It has no port, and so no replicas.
                env |= {"REDIS_URL": folder.redis.url, "TAPETE_WAIT_REPLICAS": "0"}
                env[REDIS_FOLDER] = str(folder.redis.folder)
                if not settings.database_url:
                    env["TAPETE_DATABASE_URL"] = folder.database_url
        except (OSError, RuntimeError) as error:  # RuntimeError is for an unknown ~user.
            raise click.ClickException(f"Cannot use the data folder: {error}") from None

        # This process holds the port, so connections queue while the API restarts.
        listener = stack.enter_context(listen(host, port))
        redis = None if settings.redis_url else redis_program(folder.redis)
        supervisor = stack.enter_context(Supervisor(folder.pid_folder))
        if redis:
            supervisor.add(redis)
            if not wait_for_redis(supervisor, folder.redis):
                return
        if not settings.redis_url:
            check_database(folder.completing(settings), adopt=not settings.database_url)
        else:
            check_database(settings)
        if not settings.signing_key:
            _report_new_key(folder, settings if settings.redis_url else folder.completing(settings))
        supervisor.add(api_program(listener, env), *worker_programs(settings, env))
        _announce_when_ready(supervisor, local_address(listener))
        supervisor.run()
        if redis:
            supervisor.stop_all_but_last()
            finish_scrub(folder, folder.completing(settings))


def _report_new_key(folder: DataFolder, settings: Settings) -> None:
    """Say so at each start until the folder's key has signed, if other keys have."""
    own = Signer(folder.signing_key()).public.public_key
    with closing(clients_for(settings)[0]) as redis:
        try:
            earlier = Keyring(redis, None).published()
        except REDIS_ERRORS:
            click.echo(f"Signing with {folder.key_file}, whose public key is {own}.", err=True)
            return
    if earlier and own not in earlier:
        click.echo(
            f"{folder.key_file} holds a new signing key, but these games were signed with the"
            f" public key {' and '.join(earlier)}. Their receipts still verify. To go on with the"
            " old key, stop the server, put the old signing.key in this one's place or set"
            " TAPETE_SIGNING_KEY, and start again.",
            err=True,
        )


def _announce_when_ready(supervisor: Supervisor, address: str) -> None:
    slow = time.monotonic() + SLOW_START_SECONDS
    if supervisor.run_until(lambda: _is_ready(supervisor, address) or time.monotonic() > slow):
        if time.monotonic() > slow:
            click.echo(f"Still waiting for http://{address}/readyz to answer 200.", err=True)
        if supervisor.run_until(lambda: _is_ready(supervisor, address)):
            click.echo(f"Tapete is ready at http://{address}")


def _has_answer(connection: http.client.HTTPConnection) -> bool:
    return any(select.select([connection.sock], [], [], 0))


def _is_ready(supervisor: Supervisor, address: str) -> bool:
    """The answer waits for Redis's replicas, and so may be slow. Keep supervising meanwhile."""
    give_up = time.monotonic() + SLOW_START_SECONDS
    with closing(http.client.HTTPConnection(address, timeout=0.5)) as connection:
        try:
            connection.request("GET", "/readyz")
            supervisor.run_until(lambda: _has_answer(connection) or time.monotonic() > give_up)
            return connection.getresponse().status == http.HTTPStatus.OK
        except (OSError, http.client.HTTPException):
            return False
