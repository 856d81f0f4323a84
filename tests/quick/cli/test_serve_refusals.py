"""`tapete serve` says why it cannot start, before it starts anything."""

import pytest

from tests.support.cli import run


@pytest.fixture
def refusal(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *arguments, **options: run(*arguments, PORT=0, **options).stderr


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        ("TAPETE_SHARDS", "hunter2"),
        ("TAPETE_SIGNING_KEY", "hunter2"),
        ("REDIS_URL", "user:hunter2@localhost"),
        ("REDIS_URL", "redis://localhost:hunter2"),
        ("TAPETE_QUEUE_URL", "hunter2"),
    ],
)
def test_a_bad_setting_is_named_and_its_value_is_not_shown(refusal, tmp_path, variable, value):
    message = refusal("serve", status=2, **{variable: value})
    assert variable in message
    assert "hunter2" not in message
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("data", ["file/data", "~no-such-user/data"])
def test_a_data_folder_that_cannot_be_made_is_an_error(refusal, tmp_path, data):
    (tmp_path / "file").touch()
    assert "Cannot use the data folder" in refusal("serve", "--data", data, status=1)


def test_a_damaged_key_is_reported_and_left_alone(refusal, tmp_path):
    (tmp_path / "signing.key").write_bytes(b"abc\xff")
    assert "signing.key should hold 64 hex digits" in refusal("serve", "--data", ".", status=1)
    assert (tmp_path / "signing.key").read_bytes() == b"abc\xff"
