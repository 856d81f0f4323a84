"""Checks the stores in a child process, since the API may import no client until gevent patches."""

import subprocess
import sys

from service.settings import SettingsError, role_settings


def check_in_child() -> None:
    command = [sys.executable, "-P", "-m", __name__]
    # In a session of its own, Ctrl-C does not reach it. `run` then kills it.
    child = subprocess.run(command, stdout=subprocess.PIPE, text=True, start_new_session=True)
    if problem := child.stdout.strip():
        raise SettingsError(problem)


if __name__ == "__main__":
    from service import logs
    from service.ops.database_checks import check_database
    from service.ops.redis_checks import check_durability

    try:
        logs.configure(settings := role_settings())
        check_durability(settings)
        check_database(settings)
    except SettingsError as error:
        print(error)
