"""Erased names leave SQLite's files, and a Redis that cannot be scrubbed is reported once."""

from unittest.mock import patch

from service.players.callers import Caller
from service.projections.scrubber import Scrubber
from service.store.redis import keys


def test_a_scrub_finishes_an_erasure_that_died_and_clears_sqlite_s_files(club, tmp_path):
    def bytes_on_disk():
        return b"".join(each.read_bytes() for each in tmp_path.glob("tapete.db*"))

    scrubber = club.service.make(Scrubber, stale_files=list)
    with patch("service.logs.warning") as warning:
        for name in ("Quetzal", "Xochitl"):
            gone = club.member(name)
            with patch.object(club.service.profiles, "publish"):
                club.service.accounts.erase(Caller(gone.token))
            assert name.encode() in bytes_on_disk()
            scrubber.rests_until = 0
            scrubber.scrub_if_due()
            assert name.encode() not in bytes_on_disk() + club.redis.hget(keys.PLAYERS, gone.id)
    assert warning.call_count == 1  # fakeredis has no append-only file to rewrite.
    assert not club.service.database.required().scrubbing.pending()
