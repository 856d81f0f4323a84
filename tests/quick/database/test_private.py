"""A private table is, to everyone but its own people, one that does not exist."""

import pytest

from api.openapi.examples import example
from tests.quick.database.circle import Circle, ask
from tests.quick.database.club import DISPUTE
from tests.quick.database.clubhouse import Clubhouse
from tests.support.client import Viewer, ok, refusal

REFERENCE = "the private one"
SAID = "said in private"


def operations(club):
    """Each route in the OpenAPI document, with its path to fill and a body that it accepts."""
    document = ok(club.client.get("/openapi.json"))
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            content = operation.get("requestBody", {}).get("content", {}).get("application/json")
            yield method, path, content and example(document, content["schema"])


@pytest.fixture
def stage():
    """The long tier has the stages before it too."""
    return "archived"


@pytest.fixture
def scene(stage, club):
    """A private table, and the tokens of those who may and may not know of it."""
    ana, beto, stranger, revoked = (club.member(name) for name in ("Ana", "Beto", "Cata", "Dani"))
    table = club.hosted(private=True, reference=REFERENCE, reserved={"1": beto.id})
    freed = table.join("freed", table.invited.token)
    ok(table.host.delete("/seats/0"))
    lost_device = ana.other_device()
    lost_seat = lost_device.join(table, invitation=table.invited.token)
    seat = ana.join(table)
    _, lost = ok(ana.send("GET", "/tokens"))["tokens"]
    ana.send("DELETE", f"/tokens/{lost['id']}").raise_for_status()
    revoked.send("DELETE").raise_for_status()
    ok(seat.post("/chat", {"text": SAID}))
    if stage != "waiting":
        beto.join(table)
        ok(seat.post("/disputes", DISPUTE))
    if stage in ("ended", "archived"):
        ok(seat.post("/resignation"))
    if stage == "archived":
        club.later()
    other, banned = club.hosted(), club.member("Eva")
    club.operator.put(f"/v1/admin/players/{banned.id}/ban").raise_for_status()
    seek, _ = (ok(club.client.post("/v1/seeks", json={"game": "truco", "seats": 2})) for _ in "ab")
    club.service.matchmaker.run()
    matched = ok(club.client.get(f"/v1/seeks/{seek['id']}"))["invitation"]
    insiders = [seat, ana, beto, table.host, table.invited]
    outsiders = [table, freed, lost_device, lost_seat, stranger, revoked]
    outsiders += [other.host, other.invited, other.join(), Viewer(None, "", "x" * 40)]
    outsiders += [banned, Viewer(None, "", matched), Viewer(None, "", seek["id"])]
    return table, [each.token for each in insiders], [each.token for each in outsiders]


def test_every_route_gives_an_outsider_what_it_gives_for_no_table(club, scene):
    table, _, outsiders = scene
    missing, seq = table.id[:2] + "0" * 22, table.host.view()["seq"]
    routes = [each for each in operations(club) if "/tables/{id}" in each[1]]
    # The socket is refused after its hello, which the socket's own tests send.
    routes = [each for each in routes if not each[1].endswith("/socket")]
    assert {"chat", "presence", "lobby", "move"} < {path.split("/")[-1] for _, path, _ in routes}
    for token in outsiders:
        headers = Viewer(None, "", token).headers()
        for method, path, body in routes:
            real, absent = (
                club.client.request(
                    method,
                    path.format(id=id, seat=0, seq=1, dispute=1, n=1),
                    json=body,
                    headers=headers,
                )
                for id in (table.id, missing)
            )
            if refusal(real) != (403, "banned"):
                assert real.status_code == (401 if "/admin/" in path else 404), (path, token)
            assert real.text.replace(table.id, missing) == absent.text, (method, path, token)
    assert table.host.view()["seq"] == seq


def test_no_other_route_mentions_it_to_an_outsider(club, scene):
    table, _, outsiders = scene
    player = table.host.view()["seats"][0]["player"]
    paths = [path for method, path, _ in operations(club) if method == "get"]
    paths = [path.format(id=player, match="1-1") for path in paths if "/tables/{id}" not in path]
    paths.remove("/v1/me/stream")  # It has no end, and its rows are those of `/v1/me/tables`.
    paths += [f"/v1/{each}?player_id={player}" for each in ("tables", "records")]
    paths += ["/v1/tables?player=Ana", "/v1/tables?open=true", f"/v1/tables?reference={REFERENCE}"]
    for token in (None, *outsiders[4:7], *outsiders[10:12]):
        for path in paths:
            text = club.client.get(path, headers=Viewer(None, "", token).headers()).text
            assert table.id not in text, (path, token)
            assert SAID not in text, (path, token)
    assert table.id in club.operator.get(f"/v1/tables?player_id={player}").text


def test_a_players_routes_and_the_operators_open_to_no_other_token(club, scene):
    table, insiders, outsiders = scene
    player = table.host.view()["seats"][0]["player"]
    routes = [each for each in operations(club) if each[1].startswith(("/v1/me", "/v1/admin/pl"))]
    assert {"/v1/me/stream", "/v1/me/blocks/{player}"} < {path for _, path, _ in routes}
    stranger = outsiders[4]
    for token in {insiders[0], *insiders[3:], *outsiders}:
        for method, path, body in routes:
            if token != stranger or "/admin/" in path:
                address, headers = (
                    path.format(id=player, player=player),
                    Viewer(None, "", token).headers(),
                )
                answer = club.client.request(method, address, json=body, headers=headers)
                assert answer.status_code in (401, 403), (method, path, token)


def test_its_own_people_and_the_operator_can_read_it(club, scene):
    table, insiders, _ = scene
    viewers = [Viewer(club.client, table.id, token) for token in insiders]
    has_ended = table.host.view()["status"] == "finished"
    paths = ["", "/events", "/moves", "/rounds", "/replay/1", "/disputes", "/audit"]
    paths += ["/disputes/news", "/presence", "/lobby"]
    for viewer in (*viewers, club.as_operator(table)):
        for path in paths + ["/record", "/rounds/1/script"] * has_ended:
            ok(viewer.get(path))
    assert [viewer.view()["seat"] for viewer in (table.host, table.invited)] == [None, None]


def test_a_clubs_private_table_is_as_hidden_from_its_outsiders(club):
    circle = Circle(club)
    rival, banned = circle.member("Eva", "organiser"), circle.member("Fede", "banned")
    circle.remove(rival)
    Clubhouse(club, founder=rival)
    table = circle.disputed(private=True)
    missing = table.id[:2] + "0" * 22
    routes = [each for each in operations(club) if "socket" not in each[1]]
    filtered = ["tables", "records", "results", "admin/disputes"]
    for outsider in (rival, banned):
        for method, path, body in (each for each in routes if "/tables/{id}" in each[1]):
            real, absent = (
                ask(outsider, method, path[3:].format(id=id, seat=0, seq=1, dispute=1, n=1), body)
                for id in (table.id, missing)
            )
            assert real.status_code == (401 if "/admin/" in path else 404), path
            assert real.text.replace(table.id, missing) == absent.text, (method, path)
        for path in filtered:
            for query in ({}, {"club": circle.id}):
                assert table.id not in ask(outsider, "GET", f"/{path}", **query).text, path
