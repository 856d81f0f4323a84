"""`tapete` in this process, which spares each case the start of an interpreter."""

import os
import signal

from click.testing import CliRunner

from cli.main import tapete


def run(*arguments, status=0, typed=None, **env):
    unset = {name: None for name in os.environ if name.startswith(("TAPETE_", "REDIS_URL"))}
    env = unset | {"XDG_STATE_HOME": os.devnull} | {name: str(each) for name, each in env.items()}
    handler = signal.getsignal(signal.SIGTERM)
    try:
        words = [str(each) for each in arguments]
        result = CliRunner().invoke(tapete, words, typed, env, catch_exceptions=False)
    finally:
        signal.signal(signal.SIGTERM, handler)
    assert result.exit_code == status, result.output
    return result
