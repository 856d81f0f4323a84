from contextlib import closing

import pytest

from service.players.callers import Caller
from service.queries.waiting import StreamQuery
from tests.support.cli import run
from tests.support.client import ok, refusal
from tests.support.parties import audit, dispute, failing, rule

ANNUL, TO_SIDE_0 = {"type": "annul"}, {"type": "award", "side": 0}


def outcomes(club):
    return [(each["ending"], each["winners"], each["corrects"]) for each in club.results()]


def rated_game(club):
    ana, beto = club.member("Ana"), club.member("Beto")
    table = club.hosted(rated=True)
    ana.join(table), beto.join(table)
    return table, ana, beto


@pytest.mark.parametrize(
    ("remedy", "status", "outcome"),
    [(ANNUL, "abandoned", ("annulled", [])), (TO_SIDE_0, "finished", ("awarded", [0]))],
)
def test_a_remedy_ends_a_live_game_with_one_result(strict_club, remedy, status, outcome):
    club, table = strict_club, strict_club.client.start()
    ok(dispute(table.players[0]))
    ruled = ok(rule(club, table, remedy=remedy, key="k"))
    assert ruled["ruling"]["remedy"] == remedy
    assert ok(rule(club, table, remedy=remedy, key="k")) == ruled
    view = table.view()
    assert (view["status"], view["ending"], view["winners"]) == (status, *outcome)
    assert view["ruling"]["note"] == "So it is"
    assert outcomes(club) == [(*outcome, False)]
    assert "The ruling on dispute 1" in table.events()[5]["sentence"]
    assert failing(audit(club, ok(table.get("/case")))) == {}


@pytest.mark.parametrize("is_archived", [False, True])
def test_a_remedy_corrects_an_ended_game_everywhere_but_in_its_record(club, is_archived):
    table = club.archived() if is_archived else club.resigned()
    record = ok(table.get("/record"))
    for number, remedy in enumerate((TO_SIDE_0, TO_SIDE_0, None, ANNUL), start=1):
        ok(dispute(table.players[0]))
        ok(rule(club, table, number, remedy))
    expected = [("resignation", [1], False), ("awarded", [0], True), ("annulled", [], True)]
    for step in (club.work, club.later, lambda: list(club.service.rebuilder.rebuild())):
        step()
        assert outcomes(club) == expected
        for shown in (table.view(), *club.client.listing()):
            assert (shown["ending"], shown["winners"]) == ("annulled", [])
        assert ok(table.get("/record")) == record


@pytest.mark.parametrize("is_archived", [False, True])
def test_the_end_of_a_replay_has_the_result_that_stands_and_why(strict_club, is_archived):
    club = strict_club
    table = club.archived() if is_archived else club.resigned()
    last, earlier = table.view()["seq"], table.replay(4)
    assert (table.replay(last)["winners"], "ruling" in table.replay(last)) == ([1], False)
    for number, remedy, winners in ((1, TO_SIDE_0, [0]), (2, None, [0]), (3, ANNUL, [])):
        ok(dispute(table.players[0]))
        ok(rule(club, table, number, remedy))
        view = table.view()
        assert table.replay(last) == table.replay(last - 1) == view
        assert (view["winners"], view["ruling"]["note"]) == (winners, "So it is")
        assert view["ruling"]["dispute"] == (number if remedy else 1)
        assert table.replay(4) == earlier


def test_the_replay_of_a_case_file_names_only_the_winner_that_stands(club):
    table = club.resigned()
    ok(dispute(table.players[0]))
    ok(rule(club, table, 1, TO_SIDE_0))
    results = {}
    for name in ("record", "case"):
        printed = run("replay", "-", typed=table.get(f"/{name}").text).stdout
        results[name] = [line.strip() for line in printed.splitlines() if "goes to" in line]
    assert results["case"] == ["The game goes to Ana, by the operator's ruling: So it is"]
    assert results["record"][-1] == "The game goes to Beto"


def test_ratings_are_as_if_the_game_had_ended_as_it_was_ruled(club):
    table, ana, beto = rated_game(club)
    ok(table.players[0].post("/resignation"))
    loser, winner = ana.rating(), beto.rating()
    ok(dispute(table.players[0]))
    ok(rule(club, table, 1, TO_SIDE_0))
    assert (ana.rating(), beto.rating()) == (winner, loser)
    ok(dispute(table.players[1]))
    ok(rule(club, table, 2, ANNUL))
    assert (ana.rating(), beto.rating()) == (None, None)


def test_an_award_is_a_win_even_for_a_player_who_had_left(club):
    table, ana, beto = rated_game(club)
    ok(dispute(table.players[0]))
    ok(table.players[0].leave())
    ok(rule(club, table, 1, TO_SIDE_0))
    assert (ana.rating()["wins"], beto.rating()["wins"]) == (1, 0)
    assert ana.rating()["rating"] > beto.rating()["rating"]


@pytest.mark.parametrize(
    ("remedy", "outcome", "code"),
    [
        (ANNUL, "rejected", "conflicting_options"),
        ({"type": "award", "side": 2}, "upheld", "not_a_choice"),
        ({"type": "award"}, "upheld", "missing_field"),
        ({"type": "annul", "side": 0}, "upheld", "unknown_field"),
        ({"type": "replay"}, "upheld", "not_a_choice"),
    ],
)
def test_a_remedy_that_makes_no_sense_leaves_the_dispute_open(club, remedy, outcome, code):
    table = club.client.start()
    ok(dispute(table.players[0]))
    assert refusal(rule(club, table, 1, remedy, outcome)) == (422, code)
    assert ok(table.get("/disputes"))["disputes"][0]["status"] == "open"


def test_a_stream_is_told_of_a_ruling_that_has_no_remedy(club):
    table = club.client.start()
    ok(table.players[0].post("/disputes", {"round": 1, "reason": "The deal"}))
    with closing(club.service.waiting.follow(Caller(), table.id, StreamQuery())) as stream:
        next(stream)
        ruling = {"outcome": "rejected", "note": "It was fair"}
        ok(club.operator.post(f"/v1/admin/tables/{table.id}/disputes/1/ruling", json=ruling))
        (news,) = next(batch.notes for batch in stream if batch.notes)
    assert (news.dispute, news.outcome, news.remedy) == (1, "rejected", None)
