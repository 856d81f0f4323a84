"""`tapete audit --tournament`, against an honest server and one that lies about its history."""

from types import SimpleNamespace

import pytest

from cli.client import Client as Terminal
from tests.quick.database.club import Member
from tests.quick.database.cup import Cup
from tests.support.cli import run
from tests.support.client import Client, ok
from tests.support.servers import wait_until


@pytest.fixture(scope="module")
def cup(site):
    """Its only game is resigned by entry 2, and awarded to it."""
    with Client(site.url) as client:

        def member(name):
            return Member(client, **ok(client.post("/v1/players", json={"name": name})))

        cup = Cup(SimpleNamespace(client=client, member=member, work=lambda: None), 2).start()
        cup.dispute(game := cup.play("1-1", "1"))
        cup.rule(game, "2")
        wait_until(lambda: cup.view()["winner"] == "2")
        yield cup


def audit(site, cup, status):
    words = "audit", "--tournament", cup.id, "--server", site.url
    return run(*words, status=status, TAPETE_TOKEN=cup.organiser.token).stdout


def test_an_honest_tournament_holds_and_is_hidden_from_outsiders(site, cup):
    said = audit(site, cup, 0)
    assert "those of their records: 1 of 1" in said
    assert f"The draw follows from the commitment {cup.view()['commitment']}." in said
    run("audit", "--tournament", cup.id, "--server", site.url, status=2)


@pytest.mark.parametrize(
    ("type", "lie", "said"),
    [
        ("tournament_created", lambda data: {"commitment": "0" * 64}, "draw does NOT follow"),
        ("draw_made", lambda data: {"order": data["order"][::-1]}, "draw does NOT follow"),
        ("game_recorded", lambda data: {"winner": "1"}, "does NOT have the players or the winner"),
        ("game_called", lambda data: {"players": data["players"][::-1]}, "does NOT have"),
    ],
)
def test_a_history_that_departs_from_the_evidence_fails(site, cup, monkeypatch, type, lie, said):
    honest = Terminal.call

    def call(*arguments, **query):
        answer = honest(*arguments, **query)
        for event in (each for each in answer.get("events", ()) if each["type"] == type):
            event["data"] |= lie(event["data"])
        return answer

    monkeypatch.setattr(Terminal, "call", call)
    assert said in audit(site, cup, 1)
