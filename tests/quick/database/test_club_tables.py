"""A club's tables: who sits and watches there, where they are found, and who arbitrates."""

import pytest
from pydantic import SecretStr

from service.errors import DatabaseError, RefusedError
from service.players.callers import Caller
from service.players.club_tables import RECENT_MS
from service.queries.waiting import StreamQuery
from tests.quick.database.circle import TERMS, Circle, ask
from tests.quick.database.club import DISPUTE
from tests.support.client import Viewer, ok, refusal

RULING = {"outcome": "upheld", "note": "Seen", "remedy": {"type": "award", "side": 0}}
MEMBERS_ONLY = (403, "members_only")


@pytest.fixture
def circle(club):
    return Circle(club)


def found(player, path="tables", **query):
    rows = ok(ask(player, "GET", f"/{path}", **query))[path]
    return [each.get("id") or each["table"] for each in rows]


def act(player, table, what, body=None):
    return ask(player, "POST", f"/admin/tables/{table.id}/{what}", body)


def test_only_members_open_sit_seek_or_have_a_seat_kept(club, circle):
    stranger, table = club.member("Eva"), circle.open()
    seek = {"game": "brisca", "seats": 2, "club": circle.id}
    assert refusal(circle.try_to_open(stranger)) == MEMBERS_ONLY
    assert refusal(circle.try_to_open(circle.ana, club="no\0club")) == MEMBERS_ONLY
    assert refusal(ask(stranger, "POST", "/seeks", seek)) == MEMBERS_ONLY
    assert refusal(stranger.at(table).post("/seats", {})) == MEMBERS_ONLY
    assert refusal(table.invited.post("/seats", {"name": "Guest"})) == MEMBERS_ONLY
    kept = circle.try_to_open(circle.ana, reserved={"1": stranger.id})
    changed = ask(circle.ana, "PUT", f"/tables/{table.id}/seats/1", {"reserved": stranger.id})
    assert refusal(kept) == refusal(changed) == (403, "invitee_not_a_member")


def test_a_clubs_seeks_meet_only_its_members(club, circle):
    terms, banned = {"game": "brisca", "seats": 2}, circle.member("Fede")
    lapsed = ok(ask(banned, "POST", "/seeks", terms | {"club": circle.id}))
    circle.set_role(banned, "banned")
    assert ok(ask(banned, "GET", f"/seeks/{lapsed['id']}"))["status"] == "expired"
    ok(ask(club.member("Eva"), "POST", "/seeks", terms))
    for player in (circle.ana, circle.beto):
        seek = ok(ask(player, "POST", "/seeks", terms | {"club": circle.id}))
    club.work()
    seek = ok(ask(circle.beto, "GET", f"/seeks/{seek['id']}"))
    table = club.table(seek["table"])
    assert circle.beto.join(table, invitation=seek["invitation"]).view()["club"] == circle.id


@pytest.mark.parametrize("public", [False, True])
def test_members_find_all_of_a_clubs_tables_and_others_what_it_makes_public(club, public):
    circle, stranger = Circle(club, public=public), club.member("Eva")
    hidden, plain = circle.started(private=True, rated=True), circle.open()
    circle.ana.join(plain)
    ok(circle.ana.at(hidden).post("/resignation"))
    club.archived()
    circle.ana.at(plain).view()  # An open table is offered only while somebody is there.
    member, id = circle.founder, circle.id
    assert {*found(member, club=id)} == {hidden.id, plain.id}
    assert found(member, club=id, open=True) == [plain.id]
    assert found(member, "results", club=id) == [hidden.id]
    assert ask(member, "GET", "/records", club=id).json()["events"][0]["data"]["club"] == id
    assert ok(member.at(hidden).get("/audit"))["valid"]
    assert found(stranger, club=id) == found(stranger, status="waiting") == [plain.id] * public
    assert found(stranger, open=True) == found(stranger, "results", club=id) == []

    def ranked(reader):
        board = ok(ask(reader, "GET", "/leaderboard", game="brisca", club=id))
        return [each["name"] for each in board["players"]]

    assert (ranked(member), ranked(stranger)) == (["Beto", "Ana"], ["Beto", "Ana"] * public)
    circle.remove(circle.beto)
    assert ranked(member) == ["Ana"]


def test_a_stream_reads_no_club_for_a_move_and_ends_soon_after_a_ban(club, circle, monkeypatch):
    table, watcher = circle.started(private=True), circle.member("Cata")
    query = StreamQuery(ticket=ok(watcher.at(table).post("/tickets"))["ticket"])
    process = club.another_process(heartbeat_seconds=0.01)
    stream = process.waiting.follow(Caller(), table.id, query)
    next(stream)

    def down(*_):
        raise DatabaseError

    with monkeypatch.context() as patched:
        patched.setattr(type(process.clubs), "_read", down)
        mover = next(each for each in table.players.values() if each.view()["legal"])
        ok(mover.post("/actions", mover.view()["legal"][0]))
        assert next(each for each in stream if each.events).view.seat is None
    circle.set_role(watcher, "banned")
    assert refusal(watcher.at(table).get("")) == (404, "no_such_table")
    club.wait(RECENT_MS / 1000)
    with pytest.raises(RefusedError, match="no_such_table"):
        [next(stream) for _ in range(3)]
    process.close()


def test_a_matchs_seats_stay_its_players_and_its_rematch_is_no_match(club, circle):
    table, ana, other = circle.match(), circle.ana, circle.founder
    assert found(other, tournament="cup") == [table.id] == [circle.match().id]
    assert found(club.member("Eva"), tournament="cup") == []
    assert [each["id"] for each in ok(ana.send("GET", "/tables"))["tables"]] == [table.id]
    ok(ana.at(table).delete("/seats/0"))
    ok(ana.join(table).delete("/seats/0"))
    assert refusal(other.at(table).post("/seats", {"seat": 0})) == (409, "seat_kept")
    for host in (ana.at(table), club.as_operator(table)):
        assert ok(host.get("/lobby"))["may"] == []
    assert (ana.join(table).seat, circle.beto.join(table).seat) == (0, 1)
    ok(ana.at(table).post("/resignation"))
    circle.set_role(circle.beto, "banned")
    assert refusal(circle.beto.at(table).post("/rematch")) == MEMBERS_ONLY
    rematch = ok(ana.at(table).post("/rematch"))
    assert (rematch["club"], rematch["tournament"], rematch["kept"]) == (circle.id, None, [0])


def test_a_side_that_leaves_a_match_forfeits_whatever_its_bot_does(club, circle):
    table = circle.match()
    ana, beto = circle.ana.join(table), circle.beto.join(table)
    ok(ana.delete("/seats/0"))
    ok(beto.post("/resignation"))
    assert (beto.view()["winners"], beto.view()["forfeited"]) == ([1], [0])


def test_an_arbiter_rules_with_no_operator_and_is_named_until_erased(club, circle):
    club.service.operator.settings = club.service.settings.model_copy(
        update={"admin_token": SecretStr("")}
    )
    table, arbiter = circle.disputed(private=True, turn_seconds=3600), circle.member("Cata")
    ana = circle.ana.at(table)
    circle.set_role(arbiter, "arbiter")
    ok(ana.post("/chat", {"text": "Look at this"}))
    assert ok(ana.get("/disputes"))["may_pause"]
    assert "Look at this" in arbiter.at(table).get("/chat").text
    (dispute,) = ok(ask(arbiter, "GET", "/admin/disputes"))["disputes"]
    assert dispute["reason"] == DISPUTE["reason"]
    ok(act(arbiter, table, "looks"))
    assert ok(act(arbiter, table, "disputes/1/ruling", RULING))["ruling"]["by"] == arbiter.id
    assert [each["sentence"] for each in ok(ana.get("/disputes/news"))["news"][2:]] == [
        "Cata (arbiter) looked at all the cards",
        "Cata (arbiter) upholds the dispute by seat 0 of round 1",
    ]
    receipt, case = ok(ana.get("/disputes/receipt")), ok(ana.get("/case"))
    report = ok(club.client.post("/v1/audits", json=case | {"receipts": [receipt]}))
    assert (report["valid"], report["looks"][0]["by_name"]) == (True, "Cata")
    assert ana.view()["ruling"]["by_name"] == "Cata"
    arbiter.send("DELETE").raise_for_status()
    club.work()
    for path in ("", "/disputes", "/disputes/news", "/case", "/audit"):
        assert arbiter.id in (told := ana.get(path).text)
        assert "Cata" not in told


def test_an_arbiter_has_no_power_where_it_plays_or_beyond_its_club(club, circle):
    table, elsewhere, organiser = circle.disputed(), Circle(club).disputed(), circle.founder
    circle.set_role(circle.ana, "arbiter")
    for what, body in (("looks", {}), ("disputes/1/ruling", RULING), ("closing", None)):
        assert refusal(act(circle.ana, table, what, body)) == (403, "plays_here")
        assert refusal(act(circle.beto, table, what, body)) == (403, "not_an_arbiter")
        assert act(organiser, elsewhere, what, body).status_code == 401
    assert ask(organiser, "DELETE", f"/admin/tables/{table.id}").status_code == 401
    assert ask(organiser, "PUT", f"/admin/players/{circle.ana.id}/ban").status_code == 401
    for _ in ("live", "archived"):
        docket = ok(ask(organiser, "GET", "/admin/disputes"))
        assert [each["table"] for each in docket["disputes"]] == [table.id]
        assert ok(ask(circle.ana, "GET", "/admin/disputes"))["disputes"] == []
        club.later(2 * 86_400)
        club.later()
    waiting = circle.open()
    ok(act(organiser, waiting, "looks"))
    assert refusal(organiser.at(waiting).post("/seats", {})) == (403, "has_looked")


def test_an_arbiter_has_no_power_at_any_table_of_its_own_tournament(club, circle):
    olga, entrant = circle.founder, circle.member("Cata", "arbiter")
    terms = {"club": circle.id, "name": "Cup", "format": "knockout", "table": TERMS}
    path = f"/tournaments/{ok(ask(olga, 'POST', '/tournaments', terms))['id']}"
    for each in (circle.ana, circle.beto, entrant, circle.member("Dani")):
        ok(ask(olga, "POST", f"{path}/entries", {"name": each.name, "players": [each.id]}))
    ok(ask(olga, "POST", f"{path}/start"))
    club.work()
    tables = [club.table(id) for id in found(olga, club=circle.id)]
    assert [refusal(act(entrant, each, "looks")) for each in tables] == [(403, "plays_here")] * 2
    ok(act(olga, tables[0], "looks"))


def test_a_closing_says_who_acted_and_whether_the_operator_issued_its_token(club, circle):
    table, id = circle.started(), circle.founder.id
    token = ok(club.operator.post(f"/v1/admin/players/{id}/tokens"))["token"]
    for _ in range(2):
        assert ok(act(Viewer(club.client, "", token), table, "closing"))["status"] == "abandoned"
    (news,) = ok(table.get("/disputes/news"))["news"]
    assert news["sentence"] == "The operator's token for Olga (arbiter) closes the table"
    receipt, case = ok(table.get("/disputes/receipt")), ok(table.get("/case"))
    assert (receipt["closing"]["by"], case["closing"]["by_issued_token"]) == (id, True)

    def checks():
        report = ok(club.client.post("/v1/audits", json=case | {"receipts": [receipt]}))
        return {each["code"] for each in report["checks"] if each["ok"] is False}

    assert checks() == set()
    del case["closing"], case["signature"]
    case["signature"] = club.service.keyring.signer.sign("case", case, 2)
    assert checks() == {"closing_altered"}


@pytest.mark.parametrize("public", [False, True])
def test_a_link_to_a_clubs_table_has_a_preview_only_if_the_club_is_public(club, public):
    table = Circle(club, public=public).open()
    shown, of_none = (club.client.get(f"/table-{id}").text for id in (table.id, "0" * 24))
    assert (shown != of_none) == public
