"""A club runs a championship from its phones, on a server that has no operator."""

import pytest
from playwright.sync_api import expect
from redis import Redis

from service.store.redis.keys import OUTAGES
from tests.quick.database.circle import ask
from tests.slow.web.clubs import join_club, new_players, sign_in, submit_dialog
from tests.slow.web.layout import PHONE
from tests.support.client import Client, ok
from tests.support.servers import Server, wait_until
from tests.support.wall_clock import WallClock

CHECK_IN_SECONDS = 600


@pytest.fixture
def clock(tmp_path):
    return WallClock(tmp_path)


@pytest.fixture
def own_server(tmp_path, clock):
    with Server(tmp_path / "data", clock.env) as server:
        yield server


def skip_the_check_in(server, clock, has_ended):
    """Each process takes the clock's step for an outage, which would lengthen the check-in."""
    clock.step(CHECK_IN_SECONDS)
    with Redis.from_url(server.redis_url) as redis:
        wait_until(lambda: not redis.delete(OUTAGES) and has_ended())


def open_a_cup(organiser, players):
    """Found a club, and start a knockout of its members. Return the tournament's id."""
    organiser.visit("/#/clubs").find("[name=name]").fill("El Envido")
    organiser.press("Found a club")
    invitation = organiser.find(".invitation input").input_value().split("invitation=")[1]
    join_club(organiser.table_id, invitation, *players)
    organiser.press("Tournaments")
    organiser.press("New tournament", "link")
    organiser.find(".new-tournament [name=name]").fill("Spring Cup")
    organiser.find("[name=seats]").select_option(label="Singles")
    organiser.press("Open it for entries")
    for each in players:
        organiser.press("Enter others")
        submit_dialog(organiser, player_0=each.name)
    organiser.press("Start with 3 entries")
    submit_dialog(organiser)
    return organiser.table_id


def test_an_organiser_runs_a_championship_with_a_walkover_and_an_upheld_dispute(
    own_server, clock, new_user
):
    organiser, first, second = (new_user(own_server.url, viewport=PHONE) for _ in range(3))
    with Client(own_server.url) as client:
        olga, *players = new_players(client, "Olga", "Ana", "Beto", "Cris")
        assert client.get("/v1/admin/disputes").json()["code"] == "no_operator"
        cup = open_a_cup(sign_in(organiser, olga), players)
        drawn = ok(ask(olga, "GET", f"/tournaments/{cup}"))
    by_entry = {
        entry["id"]: player for entry, player in zip(drawn["entries"], players, strict=True)
    }
    present, _absent = map(by_entry.pop, drawn["matches"][0]["entries"])
    [seeded] = by_entry.values()
    semifinal, final = (organiser.find(f".match[data-key='{id}']") for id in ("1-1", "2-1"))

    sign_in(second, seeded).visit(f"/#/tournament/{cup}")
    expect(second.find(".next-match")).to_contain_text("Against Winner of #1.1")
    sign_in(first, present).visit(f"/#/tournament/{cup}").press("Sit down")
    expect(first.find(".lobby [role=status]")).to_be_visible()
    expect(first.find(".lobby .check-in")).to_contain_text("Time left to sit down")
    skip_the_check_in(own_server, clock, lambda: "Walkover" in semifinal.inner_text())
    expect(semifinal.locator(".won")).to_contain_text(present.name)
    expect(first.find(".ending")).to_contain_text(f"Match won by {present.name}. Walkover")

    first.press("Next match")
    second.press("Sit down")
    first.from_menu("Dispute")
    submit_dialog(first, reason="My rival was being coached")
    first.from_menu("Resign")
    second.press("To the tournament", "link")
    expect(final).to_contain_text("Held until a dispute is ruled on")
    expect(final.locator(".won")).to_contain_text(seeded.name)

    organiser.press("Disputes waiting: 1", "link")
    award = f"Uphold. The game is awarded to {present.name}"
    organiser.find("[name=ruling]").select_option(label=award)
    organiser.find("[name=note]").fill("Two members saw it")
    organiser.press("Rule, for good")
    expect(second.find(".champion")).to_contain_text(present.name)
    organiser.page.go_back()
    expect(organiser.find(".champion")).to_contain_text(present.name)
    expect(final).to_contain_text("by a ruling")
