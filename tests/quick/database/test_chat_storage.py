"""Chat lasts as long as its table and its author, and no longer."""

import pytest

from service.players.callers import Caller
from service.projections.scrubber import Scrubber
from tests.quick.database.club import Club
from tests.quick.database.test_chat import heard, say
from tests.support.cli import run
from tests.support.client import Viewer, ok, refusal


def ended_with_chat(club, player):
    table = club.client.open()
    seats = player.join(table), table.join("Beto")
    ok(say(seats[0], "Quetzal"))
    ok(say(seats[1], "Hola"))
    ok(seats[1].post("/resignation"))
    return seats


def before_next(part, method, do):
    """Have `do` happen just before the method's next call."""
    real = getattr(part, method)

    def interrupted(*arguments):
        setattr(part, method, real)
        do()
        return real(*arguments)

    setattr(part, method, interrupted)


def test_no_message_is_lost_to_archiving_or_a_rebuild(club):
    ana, beto = ended_with_chat(club, club.member())
    before_next(club.service.archiving, "remove", lambda: ok(say(ana, "As it leaves")))
    club.later()
    club.service.rebuilder.rebuild()
    before_next(club.service.chat_store, "append", club.later)
    sent = ok(say(beto, "As it has left", key="k"))
    assert club.redis.keys("*chat*") == []
    club.service.rebuilder.rebuild()
    assert ok(say(beto, "As it has left", key="k")) == sent
    texts = ["Quetzal", "Hola", "As it leaves", "As it has left"]
    assert heard(ana, "id", "text") == list(enumerate(texts, 1))
    assert heard(ana, after=3) == texts[3:]


def test_a_deleted_table_takes_its_chat_along(club):
    player = club.member()
    archived, _ = ended_with_chat(club, player)
    club.later()
    for seat in (archived, ended_with_chat(club, player)[0]):
        club.operator.delete(f"/v1/admin/tables/{seat.id}").raise_for_status()
        assert refusal(say(seat)) == (410, "table_deleted")
    assert "Quetzal" not in club.all_that_is_stored()
    assert club.redis.keys("*chat*") == []


def test_an_erased_player_s_messages_leave_both_stores_and_their_files(club, tmp_path):
    gone = club.member()
    _, archived = ended_with_chat(club, gone)
    club.later()
    _, ended = ended_with_chat(club, gone)
    club.work()
    passing = gone.join(club.client.open())
    ok(say(passing, "Quetzal"))
    ok(passing.leave())
    club.service.accounts.erase(Caller(gone.token))
    assert heard(archived, "id", "text") == heard(ended, "id", "text") == [(2, "Hola")]
    club.work()
    assert "Quetzal" not in club.all_that_is_stored()
    assert ok(say(ended))["id"] == 3
    club.service.make(Scrubber, stale_files=list).scrub_if_due()
    assert not any(b"Quetzal" in each.read_bytes() for each in tmp_path.glob("tapete.db*"))


@pytest.mark.parametrize("rival", ["a message", "archiving"])
def test_an_erasure_wins_its_race_with(club, rival):
    def erase():
        club.service.accounts.erase(Caller(gone.token))
        club.service.chat_log.erase_author(gone.id)

    seat, _ = ended_with_chat(club, gone := club.member())
    if rival == "a message":
        before_next(club.service.chat_store, "append", erase)
        assert say(seat, "Quetzal").status_code == 401
    else:
        ok(say(seat, "Quetzal"))
        before_next(club.service.database.required().chat, "extend", erase)
        club.service.archiver.archive_table(seat.id)
    assert "Quetzal" not in club.all_that_is_stored()


def test_an_export_carries_chat_but_revives_no_erased_message(club, redis_url, tmp_path):
    def tapete(*arguments):
        return run(
            *arguments, tmp_path / "out", REDIS_URL=redis_url, TAPETE_DATABASE_URL=url
        ).output

    url, gone = club.service.settings.database_url.get_secret_value(), club.member()
    _, archived = ended_with_chat(club, gone)
    club.later()
    ok(say(live := gone.join(club.client.open()), "Quetzal"))
    before = [ok(each.get("/chat")) for each in (archived, live)]
    tapete("export")
    club.redis.flushall()
    url = f"sqlite:///{tmp_path}/new.db"
    tapete("import", "--keep-live")
    assert "Unchanged: 2" in tapete("import", "--keep-live")
    new = Club(redis_url, database_url=url)
    seats = [Viewer(new.client, each.id, each.token) for each in (archived, live)]
    assert [ok(each.get("/chat")) for each in seats] == before

    gone.client = new.client
    gone.send("DELETE").raise_for_status()
    new.sql("DELETE FROM chat")
    new.redis.delete(*new.redis.keys("*chat*"))
    assert "Extended: 1" in tapete("import", "--keep-live")
    assert heard(seats[0]) == ["Hola"]
    assert "Quetzal" not in new.all_that_is_stored()
