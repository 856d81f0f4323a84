"""Every route of clubs and tournaments, as each kind of outsider and as a plain member."""

import json
from types import SimpleNamespace

import pytest

from tests.quick.database.clubhouse import Clubhouse, send
from tests.quick.database.cup import Cup
from tests.quick.database.test_private import operations
from tests.support.client import ok, refusal
from tests.support.collecting import collected
from tests.support.roles import ADMIN_TOKEN

globals().update(collected("quick/database/conftest.py"))

MISSING = "0" * 20
OPEN_TO_MEMBERS = "/v1/clubs/{id}/preview", "/v1/clubs/{id}/members"


@pytest.fixture
def gathering(club):
    house, other = Clubhouse(club), Clubhouse(club, club.member("Otto"))
    ana, plain = house.member("Ana"), house.member("Cata")
    former, banned, shut_out = (house.member(name, "organiser") for name in ("Fe", "Ba", "Sh"))
    house.remove(former).raise_for_status()
    ok(house.set_role(banned, "banned"))
    club.operator.put(f"/v1/admin/players/{shut_out.id}/ban").raise_for_status()
    revoked = house.founder.other_device()
    _, lost = ok(house.founder.send("GET", "/tokens"))["tokens"]
    house.founder.send("DELETE", f"/tokens/{lost['id']}").raise_for_status()
    cup = Cup(club, entries=2, house=house).start()
    drawn = cup.view()
    ids = {"clubs": house.id, "tournaments": cup.id, "player": ana.id}
    ids |= {"entry": drawn["entries"][0]["id"], "match": drawn["matches"][0]["id"]}
    seat = house.founder.join(club.hosted())
    tokens = (SimpleNamespace(token=each) for each in (house.invitation, ADMIN_TOKEN))
    outsiders = [None, club.member("Eva"), former, banned, shut_out, other.founder, revoked, seat]
    return SimpleNamespace(house=house, ids=ids, plain=plain, outsiders=[*outsiders, *tokens])


def requests(club, ids):
    """Each route's method and template, the id that it names, and a path and body to send."""
    for method, template, body in operations(club):
        if template == "/v1/tournaments":
            yield method, template, ids["clubs"], template, body | {"club": ids["clubs"]}
        elif "{id}" in template and (kind := template.split("/")[2]) in ids:
            yield method, template, ids[kind], template.format(id=ids[kind], **ids), body


def histories(club):
    return [club.sql(f"SELECT * FROM {kind}_events") for kind in ("club", "tournament")]


def test_every_route_gives_an_outsider_what_it_gives_for_no_club(club, gathering):
    routes, before = list(requests(club, gathering.ids)), histories(club)
    assert len(routes) >= 20
    for number, outsider in enumerate(gathering.outsiders):
        for method, template, id, path, body in routes:
            real = send(club, outsider, method, path, body)
            elsewhere = json.loads(json.dumps([path, body]).replace(id, MISSING))
            absent = send(club, outsider, method, *elsewhere)
            if refusal(real)[1] != "banned":
                assert real.status_code in (401, 404), (method, template, number)
            assert real.text.replace(id, MISSING) == absent.text, (method, template, number)
    assert histories(club) == before


def test_members_and_readers_of_a_public_club_read_no_secret_and_change_nothing(club, gathering):
    house = gathering.house
    ok(house.send(house.founder, "PATCH", "", {"public": True}))
    routes, before = list(requests(club, gathering.ids)), histories(club)
    for number, caller in enumerate([gathering.plain, *gathering.outsiders]):
        for method, template, _, path, body in routes:
            answer, where = send(club, caller, method, path, body), (method, template, number)
            assert house.invitation not in answer.text, where
            if method == "get" and caller in (gathering.plain, *gathering.outsiders[:4]):
                assert answer.is_success, where
            elif method != "get" and not (
                caller is gathering.plain and template in OPEN_TO_MEMBERS
            ):
                assert answer.status_code in (401, 403), where
    assert histories(club) == before
