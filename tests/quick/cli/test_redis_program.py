import time
from concurrent.futures import ThreadPoolExecutor

import click
import pytest

from cli.server import redis_program
from cli.server.redis_program import find_redis


def put_program(path, version):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\necho 'Server v={version} sha=00000000:0'\n")
    path.chmod(0o755)
    return path


@pytest.fixture
def downloads(tmp_path, monkeypatch):
    """A machine with no Redis, whose downloads are counted."""
    made = []

    def download(scratch, home, lock):
        made.append(home)
        time.sleep(0.1)
        return put_program(scratch / "redis/bin/redis-server", "8.0.0").parent.parent

    monkeypatch.setenv("PATH", f"{tmp_path / 'first'}:{tmp_path / 'second'}")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setattr(redis_program, "_download", download)
    return made


@pytest.mark.parametrize("name", ["redis-server", "valkey-server"])
def test_a_server_on_the_path_is_used_unless_it_is_too_old(tmp_path, downloads, name):
    put_program(tmp_path / "first/redis-server", "6.2.14")
    recent = put_program(tmp_path / "second" / name, "10.0.1")
    assert find_redis() == recent
    assert not downloads


def test_callers_at_once_share_one_install_and_are_told_of_it(tmp_path, downloads, capsys):
    with ThreadPoolExecutor(3) as pool:
        found = set(pool.map(lambda _: find_redis(), range(3)))
    assert found == {tmp_path / "cache/tapete/redis/bin/redis-server"}
    assert len(downloads) == 1
    assert capsys.readouterr().err.count("Installing conda-forge's") == 1


def test_an_interrupted_install_is_never_used(downloads, monkeypatch):
    def break_off(scratch, home, lock):
        put_program(scratch / "redis/bin/redis-server", "8.0.0")
        (scratch / "redis/half").touch()
        raise ConnectionResetError("connection reset")

    with monkeypatch.context() as patch:
        patch.setattr(redis_program, "_download", break_off)
        with pytest.raises(click.ClickException, match="connection reset"):
            find_redis()
    program = find_redis()
    assert len(downloads) == 1
    assert not (program.parent.parent / "half").exists()


def test_a_damaged_install_is_made_again(downloads):
    find_redis().write_bytes(b"\0")
    find_redis()
    assert len(downloads) == 2
