"""Ratings follow the results log."""

import pytest
from openskill.models import PlackettLuce

from tests.quick.database.club import DISPUTE
from tests.support.client import ok, refusal


def seated(club, members, game="brisca", **terms):
    table = club.client.open(game, len(members), rated=True, **terms)
    for member in members:
        member.join(table)
    return table


def members(club, count):
    return [club.member(f"player {number}") for number in range(count)]


def standings(club, game="brisca", **query):
    page = ok(club.client.get("/v1/leaderboard", params={"game": game, **query}))
    rest = standings(club, game, **query | {"cursor": page["next"]}) if page["next"] else []
    return page["players"] + rest


def test_partners_gain_and_lose_as_openskill_says(club):
    four = members(club, 4)
    ok(seated(club, four, "truco").players[1].post("/resignation"))
    model = PlackettLuce()
    (won, _), (lost, _) = model.rate([[model.rating(), model.rating()] for _ in range(2)])
    expected = [round(each.ordinal(), 3) for each in (won, lost, won, lost)]
    assert [each.rating("truco")["rating"] for each in four] == expected
    assert [each.rating("truco")["wins"] for each in four] == [1, 0, 1, 0]
    assert four[0].rating("brisca") is None
    assert standings(club, "truco", limit=1) == standings(club, "truco")
    assert {each["id"] for each in standings(club, "truco")[:2]} == {four[0].id, four[2].id}


def test_a_table_of_three_is_ranked_by_its_result(club):
    three = members(club, 3)
    ended = seated(club, three, "escoba").play_out()
    ratings = [each.rating("escoba")["rating"] for each in three]
    assert ratings.index(max(ratings)) in ended["winners"]
    for one, other in ((0, 1), (1, 2), (2, 0), (1, 0), (2, 1), (0, 2)):
        if ended["scores"][one] > ended["scores"][other]:
            assert ratings[one] > ratings[other]


def test_only_rated_games_that_were_played_count(club):
    ana, beto = members(club, 2)
    friendly, cancelled = club.client.open(), club.hosted(rated=True)
    ana.join(cancelled)
    assert refusal(cancelled.post("/seats", {"name": "guest"})) == (409, "players_only")
    assert refusal(cancelled.host.put("/seats/1", {"bot": "basic"})) == (409, "players_only")
    ok(cancelled.host.delete())
    ana.join(friendly)
    ok(beto.join(friendly).post("/resignation"))
    assert standings(club) == []
    terms = {"game": "brisca", "seats": 2, "rated": True, "bots": {"1": "basic"}}
    assert club.client.post("/v1/tables", json=terms).status_code == 422


@pytest.fixture
def league(club):
    three = members(club, 3)
    tables = [seated(club, [three[n % 3], three[(n + 1) % 3]]) for n in range(5)]
    for table in tables:
        ok(table.players[0].post("/resignation"))
    return three, tables


def test_a_rebuild_gives_the_same_figures_even_after_a_table_is_deleted(club, league):
    before = standings(club)
    assert sum(each["games"] for each in before) == 10
    club.operator.delete(f"/v1/admin/tables/{league[1][1].id}").raise_for_status()
    club.sql("UPDATE ratings SET rating = 0, mu = 1")
    assert len([*club.service.rebuilder.rebuild()]) == 4
    assert standings(club) == before


def test_a_corrected_result_gives_the_figures_of_a_log_that_was_right_all_along(club, league):
    three, tables = league
    ok(tables[0].players[0].post("/disputes", DISPUTE))
    ruling = {"outcome": "upheld", "note": "So it was", "remedy": {"type": "award", "side": 0}}
    ok(club.operator.post(f"/v1/admin/tables/{tables[0].id}/disputes/1/ruling", json=ruling))
    fresh = members(club, 3)
    for n in range(5):
        table = seated(club, [fresh[n % 3], fresh[(n + 1) % 3]])
        ok(table.players[0 if n else 1].post("/resignation"))
    assert [each.rating() for each in three] == [each.rating() for each in fresh]
