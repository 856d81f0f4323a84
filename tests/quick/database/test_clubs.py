"""Clubs: joining by link, roles and bans."""

from functools import partial

import pytest

from domain.club import decide
from service.commands import clubs
from tests.quick.database.clubhouse import Clubhouse, send
from tests.support.client import at_once, ok, refusal


@pytest.fixture
def house(club):
    return Clubhouse(club)


def own_clubs(player):
    return [(each["name"], each["role"]) for each in ok(player.send("GET", "/clubs"))["clubs"]]


def test_the_invitation_shows_the_club_and_lets_a_player_in_until_it_is_replaced(club, house):
    ana, late = club.member("Ana"), club.member("Beto")
    preview = ok(house.send(None, "POST", "/preview", {"invitation": house.invitation}))
    assert (preview["name"], "members" in preview) == ("Peña El Envido", False)
    assert ok(house.join(ana)) == ok(house.join(ana)) == house.view(ana)
    assert house.roles(ana) == {"Olga": "organiser", "Ana": "member"}
    assert (house.view()["invitation"], house.view(ana)["invitation"]) == (house.invitation, None)
    assert own_clubs(ana) == [("Peña El Envido", "member")]
    new = ok(house.send(house.founder, "POST", "/invitation"))["invitation"]
    assert refusal(house.join(late)) == (404, "no_such_club")
    changed = ok(house.send(house.founder, "PATCH", "", {"public": True}))
    assert (changed["name"], ok(house.send(None, "GET"))["role"]) == ("Peña El Envido", None)
    assert refusal(house.join(late)) == (403, "wrong_invitation")
    assert ok(house.join(late, new))["member_count"] == 3


def test_a_ban_holds_until_an_organiser_lifts_it_and_makes_nobody_a_member(club, house):
    ana, stranger = house.member("Ana", "banned"), club.member("Beto")
    assert refusal(house.remove(ana)) == (404, "no_such_club")
    assert (refusal(house.join(ana)), own_clubs(ana)) == ((403, "banned_from_club"), [])
    ok(house.set_role(stranger, "banned"))
    assert refusal(house.set_role(stranger, "member")) == (404, "no_such_member")
    ok(house.set_role(ana, "arbiter"))
    assert house.roles(ana) == {"Olga": "organiser", "Ana": "arbiter"}
    assert house.roles()["Beto"] == "banned"
    house.remove(stranger, by=house.founder).raise_for_status()
    ok(house.join(stranger))


def test_a_club_keeps_an_organiser_and_ends_with_its_last_member(house):
    olga, ana = house.founder, house.member("Ana", "organiser")
    answers = at_once([partial(house.set_role, each, "member", by=each) for each in (olga, ana)])
    assert sorted(each.status_code for each in answers) == [200, 409]
    other, last = (olga, ana) if answers[0].is_success else (ana, olga)
    assert refusal(house.remove(last)) == (409, "last_organiser")
    assert [house.remove(each).status_code for each in (other, other, last)] == [204] * 3
    assert refusal(house.join(other)) == (404, "no_such_club")


def test_an_arbiter_and_then_a_member_inherits_from_an_organiser_who_is_shut_out(club, house):
    ana, beto = house.member("Ana"), house.member("Beto", "arbiter")
    club.operator.put(f"/v1/admin/players/{house.founder.id}/ban").raise_for_status()
    club.archive()
    assert house.roles(ana) == {"Olga": "organiser", "Ana": "member", "Beto": "organiser"}
    assert refusal(house.remove(beto)) == (409, "last_organiser")
    beto.send("DELETE").raise_for_status()
    club.archive()
    assert (house.view(ana)["role"], house.view(ana)["member_count"]) == ("organiser", 2)


def test_the_first_to_join_inherits_a_club_whose_only_member_is_shut_out(club, house):
    club.operator.put(f"/v1/admin/players/{house.founder.id}/ban").raise_for_status()
    assert ok(house.join(club.member("Ana")))["role"] == "organiser"


def test_a_repeat_with_its_key_changes_nothing_again(club, house):
    found = partial(send, club, house.founder, "POST", "/v1/clubs", key="found")
    assert ok(found({"name": "Otra"})) == ok(found({"name": "Otra"}))
    assert refusal(found({"name": "Otra más"})) == (422, "key_reused")
    replace = partial(house.send, house.founder, "POST", "/invitation", key="replace")
    ana = house.member("Ana")
    assert ok(replace()) == ok(replace())
    ok(house.set_role(ana, "arbiter", key="promote"))
    ok(house.set_role(ana, "member"))
    ok(house.set_role(ana, "arbiter", key="promote"))
    assert house.roles()["Ana"] == "member"


def test_members_clubs_names_and_histories_are_bounded(club, house, monkeypatch):
    for name in ("MOST_MEMBERS", "MOST_JOINS_AN_INVITATION", "MOST_CHANGES"):
        monkeypatch.setattr(decide, name, 2)
    monkeypatch.setattr(clubs, "MOST_CLUBS_A_PLAYER", 1)
    ana, found = club.member("Ana"), partial(send, club, house.founder, "POST", "/v1/clubs")
    for _ in range(2):
        ok(house.join(ana))
        house.remove(ana).raise_for_status()
    assert refusal(house.join(ana)) == (409, "joined_too_often")
    beto = house.member("Beto", "arbiter")
    assert refusal(house.join(club.member("Cata"))) == (409, "club_full")
    assert refusal(found({"name": "Otra"})) == (409, "too_many_clubs")
    assert {found({"name": name}).status_code for name in (" ", "a\nb", "x" * 41)} == {422}
    ok(house.set_role(beto, "member"))
    assert refusal(house.set_role(beto, "arbiter")) == (409, "too_many_club_changes")
    ok(house.set_role(beto, "banned"))
