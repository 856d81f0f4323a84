import subprocess

from tests.support.servers import clean_env


def run(*command, cwd=None, **variables):
    """All that a command prints. It must succeed, and warn of nothing."""
    env = clean_env(no_proxy="127.0.0.1", **variables)
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True, timeout=180)
    printed = done.stdout + done.stderr
    assert done.returncode == 0, printed
    assert not done.stderr, printed
    assert "warn" not in printed.lower(), printed
    return printed
