"""Telling a torn last write from a damaged length, which Redis takes for one."""

import click
import pytest

from cli.server.append_only_file import refuse_false_tear

WRITE = (
    b"*1\r\n$5\r\nMULTI\r\n*3\r\n$3\r\nSET\r\n$1\r\nk\r\n$10\r\n0123456789\r\n*1\r\n$4\r\nEXEC\r\n"
)


@pytest.fixture
def check(tmp_path):
    (folder := tmp_path / "appendonlydir").mkdir()
    (folder / "appendonly.aof.manifest").write_text("file log seq 1 type i\n")

    def check(content):
        (folder / "log").write_bytes(content)
        refuse_false_tear(tmp_path)

    return check


def test_a_log_that_is_torn_at_any_byte_is_left_for_redis_to_heal(check):
    for end in range(2 * len(WRITE) + 1):
        check((WRITE * 2)[:end])


@pytest.mark.parametrize(("before", "after"), [(0, 0), (2, 0), (1, 3)])
@pytest.mark.parametrize("length", [b"$910", b"$9999999999"])
def test_a_length_that_swallows_later_commands_is_refused(check, before, after, length):
    said = f"command {3 * before + 2} has a wrong length.* the {3 * after + 1} after it"
    with pytest.raises(click.ClickException, match=said):
        check(WRITE * before + WRITE.replace(b"$10", length) + WRITE * after)
