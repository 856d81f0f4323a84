"""The programs that a supervisor runs: Redis, the API and the workers."""

import socket
from collections.abc import Mapping

from cli.server.private_redis import PrivateRedis
from cli.server.processes import Program, tapete_command
from cli.server.supervisor import CannotStart, Supervisor
from service.settings import Settings

# By this, `tapete serve` tells its follower where the private Redis keeps its files.
REDIS_FOLDER = "_TAPETE_REDIS_FOLDER"


def worker_programs(settings: Settings, env: Mapping[str, str]) -> list[Program]:
    parts = {"feed": "feed", "findings": "findings"}
    parts |= {"webhooks": "webhooks"} if settings.webhook_url else {}
    parts |= {f"jobs-{number + 1}": "bots" for number in range(settings.bot_processes)}
    return [Program(name, tapete_command("worker", "--only", parts[name]), env) for name in parts]


def redis_program(redis: PrivateRedis) -> Program:
    return Program("redis", redis.command(), stops_last=True, check=redis.check_log)


def api_program(listener: socket.socket, env: dict[str, str]) -> Program:
    command = tapete_command("api", "--inherited-socket", str(listener.fileno()))
    return Program("api", command, {**env, "PORT": ""}, pass_fds=[listener.fileno()])


def wait_for_redis(supervisor: Supervisor, redis: PrivateRedis) -> bool:
    """Return False if a signal came first."""
    try:
        return supervisor.run_until(redis.answers)
    except CannotStart:
        words = redis.log_tail()
        if "append only file" in words or "AOF" in words:
            words += '\nBefore you mend it, read "Damaged files" in docs/operator/backup.md.'
        raise CannotStart(f"Redis cannot start. {redis.log} ends:\n{words}") from None
