"""Everyone at a table hears of a dispute, a finding, a look and a ruling as it is written."""

from concurrent.futures import ThreadPoolExecutor, wait
from itertools import islice

import pytest

from tests.quick.database.club import Club
from tests.slow.disputes.test_operators_tokens import issued_for
from tests.support.client import ok
from tests.support.parties import dispute, look, rule
from tests.support.sqlite import with_schema

SENTENCES = [
    "Ana disputes round 1",
    "Ana disputes round 1: the audit finds no fault",
    "The operator looked at the cards of round 1",
    "The dispute by Ana of round 1 is rejected",
]


@pytest.fixture
def club(rig, redis_url, database_url):
    """No heartbeat comes to make up for a missing wake-up."""
    club = Club(redis_url, database_url=with_schema(database_url), heartbeat_seconds=600)
    yield club
    club.service.close()


@pytest.fixture
def watched(club):
    table = club.client.open()
    table.join("Ana"), table.join("Beto")
    return table


def news_from(messages, count):
    return [*islice((each.data for each in messages if each.event == "dispute"), count)]


def news(viewer, **query):
    return ok(viewer.get("/disputes/news", names=True, **query))["news"]


def test_a_rival_and_a_watcher_hear_of_each_step_and_not_what_was_said(strict_club, watched):
    club = strict_club
    with watched.players[1].stream(names=True) as rival, watched.stream(names=True) as watcher:
        next(rival), next(watcher)
        heard = []
        for step, count in (
            (lambda: dispute(watched.players[0]), 2),
            (lambda: look(club, watched, round=1), 1),
            (lambda: rule(club, watched, outcome="rejected"), 1),
        ):
            ok(step())
            heard += news_from(rival, count)
            assert news_from(watcher, count) == heard[-count:]
    assert [each["sentence"] for each in heard] == SENTENCES
    assert [each["kind"] for each in heard] == ["dispute", "finding", "look", "ruling"]
    assert heard == news(watched)
    assert "Look again" not in str(heard)
    assert (heard[3]["note"], news(watched.players[0])[3]["note"]) == (None, "So it is")


def test_a_stream_that_resumes_hears_what_it_missed_and_one_from_now_does_not(club, watched):
    seq = watched.view()["seq"]
    ok(dispute(watched.players[0]))
    with watched.stream({"Last-Event-ID": str(seq)}) as resumed, watched.stream() as from_now:
        next(from_now)
        assert [each["number"] for each in news_from(resumed, 2)] == [1, 2]
        ok(look(club, watched))
        for messages in (resumed, from_now):
            assert [each["number"] for each in news_from(messages, 1)] == [3]


def test_a_long_poll_for_news_outlasts_a_move_and_is_answered_by_a_look(club, watched):
    with ThreadPoolExecutor() as pool:
        poll = pool.submit(news, watched, wait=30)
        watched.on_turn().move()
        assert not wait([poll], timeout=0.1).done
        ok(look(club, watched))
        (told,) = poll.result(timeout=20)
    assert told["sentence"] == "The operator looked at all the cards"
    assert news(watched, after=1, wait=0.01) == []


def test_an_archived_table_is_told_too(club):
    table = club.archived()
    with table.stream(rematch=True) as messages:
        next(messages)
        ok(dispute(table.players[1]))
        assert news_from(messages, 1)[0]["sentence"] == "Seat 1 disputes round 1"


def test_the_table_hears_when_a_token_from_the_operator_is_used(club):
    table, ana = club.client.open(), club.member("Ana")
    ana.join(table), table.join("Beto")
    with table.players[1].stream(names=True) as messages:
        next(messages)
        issued_for(club, ana).at(table).view()
        (told,) = news_from(messages, 1)
    assert (told["kind"], told["seat"], told["round"]) == ("look", 0, None)
    assert told["sentence"].startswith(
        "A token issued by the operator can now see the cards of Ana"
    )
