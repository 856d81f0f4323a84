"""Reaching a server's stores from the commands that work on it directly."""

import signal
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import click
from pydantic import SecretStr

from cli.server.data_folder import DataFolder, folder_option
from cli.server.processes import end_leftovers
from cli.server.programs import redis_program, wait_for_redis
from cli.server.supervisor import Supervisor
from service.errors import REDIS_ERRORS, DatabaseError, redis_trouble
from service.ops.redis_checks import check_cluster, check_durability
from service.settings import Settings, SettingsError, checked_settings
from service.wiring import Service

data_option = folder_option(
    help="The folder of `tapete serve`, running or not. Ignored if REDIS_URL is set."
)


@contextmanager
def opened_store(
    data: Path,
    *,
    create: bool = False,
    signs: bool = False,
    adopts: bool = False,
    only_reads: bool = False,
) -> Iterator[Service]:
    """With `adopts`, Redis and the database are paired whatever they were paired with before."""
    settings = checked_settings()
    if only_reads:  # Its user may have no right to the write that a wait for replicas needs.
        settings = settings.model_copy(update={"wait_replicas": 0})
    check_cluster(settings)
    if create:
        check_durability(settings)
    has_no_database = not settings.database_url
    if signs and not settings.signing_key:
        key = _folders_key(settings, DataFolder(data))
        settings = settings.model_copy(update={"signing_key": SecretStr(key)})
    with ExitStack() as stack:
        if is_folders := not settings.redis_url:
            stack.enter_context(_folders_redis(folder := DataFolder(data), create))
            settings = folder.completing(settings)
        service = Service(settings)
        stack.callback(service.database.close)
        try:
            if adopts and settings.database_url:
                service.archiving.forget_database()
            is_restore = create and not any(service.streams.table_ids())
            service.database.checked(adopt=adopts or is_restore or (is_folders and has_no_database))
            yield service
        except DatabaseError as outage:
            raise click.ClickException(f"The database is not available: {outage}") from None
        except REDIS_ERRORS as outage:
            raise click.ClickException(f"{redis_trouble(outage)}: {outage}") from None


def signing_key_in_use(data: Path) -> str | None:
    """Return the key that a server here would sign with, if it has one already."""
    settings = checked_settings()
    if settings.signing_key:
        return settings.signing_key.get_secret_value()
    with suppress(SettingsError, click.ClickException, OSError):
        return _folders_key(settings, DataFolder(data))
    return None


def _folders_key(settings: Settings, folder: DataFolder) -> str:
    """Never generate a key here, since players check a seal against the one they know."""
    if settings.redis_url or not folder.key_file.exists():
        restore = "" if settings.redis_url else f", or put that key in {folder.key_file}"
        raise SettingsError(
            f"Abandoning a table seals its record. Set TAPETE_SIGNING_KEY to the server's{restore}."
        )
    return folder.signing_key()


@contextmanager
def _folders_redis(folder: DataFolder, create: bool) -> Iterator[None]:
    """Run the folder's Redis during the block, unless it is running already."""
    if not create and not folder.redis.folder.is_dir():
        raise click.ClickException(
            f"{folder.path} holds no games. Name the server's folder with --data, or set REDIS_URL."
        )
    with ExitStack() as stack:
        if not folder.redis.answers():
            stack.enter_context(folder.claimed())
            end_leftovers(folder.pid_folder)
            stack.enter_context(folder.redis.prepared())
            supervisor = stack.enter_context(Supervisor(folder.pid_folder))
            supervisor.add(redis_program(folder.redis))
            if not wait_for_redis(supervisor, folder.redis):
                raise click.Abort
            # The supervisor's handlers only set a flag that nothing here reads, so replace them.
            for number in (signal.SIGINT, signal.SIGTERM):
                signal.signal(number, signal.default_int_handler)
        yield
