"""A command that cannot start says why, and starts nothing."""

import socket
import subprocess
import sys

import pytest

from tests.support.servers import TAPETE, clean_env

KEY = "ab" * 32


@pytest.fixture
def refusal(tmp_path):
    def run(*arguments, status, **env):
        result = subprocess.run(
            [TAPETE, *arguments],
            env=clean_env(**{"PORT": 0} | env),
            cwd=tmp_path,
            capture_output=True,
            text=True,
            timeout=60,
        )
        assert result.returncode == status, result.stderr
        assert "Traceback" not in result.stderr
        return result.stderr

    return run


@pytest.mark.parametrize("role", ["api", "worker"])
def test_a_role_needs_redis_and_a_key_and_says_how_to_make_one(refusal, role):
    message = refusal(role, status=2)
    assert "REDIS_URL is not set" in message
    assert "TAPETE_SIGNING_KEY is not set" in message
    assert "secrets.token_hex(32)" in message


@pytest.mark.parametrize("command", ["serve", "api"])
def test_a_port_in_use_is_an_error(refusal, redis_url, command):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        env = {"PORT": port, "REDIS_URL": redis_url, "TAPETE_SIGNING_KEY": KEY}
        message = refusal(command, "--host", "127.0.0.1", status=1, **env)
    assert f"Port {port} is in use" in message


def test_a_redis_that_cannot_load_its_files_gives_its_reason(refusal, tmp_path):
    manifest = tmp_path / ".tapete/redis/appendonlydir/appendonly.aof.manifest"
    manifest.parent.mkdir(parents=True)
    manifest.write_text("nonsense\n")
    message = refusal("serve", status=1)
    assert "Redis cannot start" in message
    assert "manifest" in message


@pytest.mark.parametrize("module", ["cli.main", "cli.commands.api"])
def test_neither_flask_nor_redis_is_imported_before_it_is_needed(module):
    probe = f"import sys, {module}; print(*sys.modules)"
    stored = subprocess.check_output([sys.executable, "-P", "-c", probe], text=True).split()
    assert module in stored
    assert not {"flask", "redis", "rq"} & set(stored)


def test_serve_offline_and_without_redis_says_what_to_do(tmp_path):
    with socket.socket() as dead_proxy:
        dead_proxy.bind(("127.0.0.1", 0))
        proxy = f"http://127.0.0.1:{dead_proxy.getsockname()[1]}"
        env = {name: value for name, value in clean_env().items() if "proxy" not in name.lower()}
        env |= {"PATH": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path), "HTTPS_PROXY": proxy}
        command = [TAPETE, "serve", "--port", "0"]
        result = subprocess.run(
            command, env=env, cwd=tmp_path, capture_output=True, text=True, timeout=60
        )
    assert result.returncode == 1
    assert "Could not install Redis" in result.stderr
    assert "set REDIS_URL" in result.stderr
    assert "Traceback" not in result.stderr
