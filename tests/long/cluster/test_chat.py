"""Chat on a Redis Cluster, while its table is archived and its author erased."""

from functools import partial

import pytest

from service.store.redis import keys
from service.store.redis.connection import connect
from tests.quick.database.club import Member
from tests.quick.database.test_chat import heard, say
from tests.support.client import at_once, ok
from tests.support.servers import wait_until


@pytest.fixture(scope="module")
def store_settings(cluster, tmp_path_factory):
    return cluster.settings | {
        "TAPETE_DATABASE_URL": f"sqlite:///{tmp_path_factory.mktemp('database')}/tapete.db",
        "TAPETE_ARCHIVE_AFTER_SECONDS": "0",
        "TAPETE_RATE_LIMIT": "off",
    }


def test_messages_sent_at_once_round_the_end_are_each_kept_once(client, cluster):
    def chatter(seat):
        return [ok(say(seat, f"{seat.seat}-{number}")) for number in range(60)]

    gone = Member(client, **ok(client.post("/v1/players", json={"name": "Quetzal"})))
    table = client.open("truco", 4)
    seats = [gone.join(table), *(table.join(name) for name in ("Beto", "Caro", "Dani"))]
    resign = partial(seats[1].post, "/resignation")
    *sent, resigned = at_once([*(partial(chatter, each) for each in seats), resign])
    ok(resigned)
    said = sorted((each["id"], each["text"]) for own in sent for each in own)
    assert [id for id, _ in said] == list(range(1, 241))
    with connect(cluster.settings["REDIS_URL"], cluster=True) as redis:
        wait_until(lambda: not redis.exists(keys.chat(table.id)))
    assert heard(seats[1], "id", "text", limit=1000) == said
    gone.send("DELETE").raise_for_status()
    assert heard(seats[1], "id", "text") == [each for each in said if each[1][0] != "0"]
