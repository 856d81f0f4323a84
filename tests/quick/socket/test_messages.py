"""What the socket has of its own."""

import json
from contextlib import ExitStack

import jsonschema_rs
import pytest

from tests.quick.database.test_private import scene, stage  # noqa: F401
from tests.support.client import ok, refusal
from tests.support.parties import dispute, rule
from tests.support.roles import ADMIN_TOKEN
from tests.support.sockets import socket_into


@pytest.fixture
def open_socket(club):
    with ExitStack() as stack:
        yield lambda table_id, **headers: stack.enter_context(
            socket_into(club.app, table_id, headers)
        )


@pytest.fixture
def table(club):
    return club.client.start("brisca")


def problem(message):
    assert message["type"] == "refused", message
    return message["id"], message["problem"]["status"], message["problem"]["code"]


def test_a_move_is_done_and_reaches_both_seats_and_a_spectator_as_each_may_see_it(
    table, open_socket
):
    viewers = [table, *table.players.values()]
    sockets = [open_socket(table.id) for _ in viewers]
    for each, viewer in zip(sockets, viewers, strict=True):
        assert each.hello(viewer.token) == {"type": "update", "events": [], "view": viewer.view()}
    mover = table.on_turn()
    before, own = mover.view(), sockets[1 + mover.seat]
    own.send(type="command", id="¿1?", sent=before["legal"][0], turn=before["turn"])
    heard = {each["type"]: each for each in (own.next(), own.next())}
    assert (heard["done"]["id"], heard["done"]["receipt"]["sent"]) == ("¿1?", before["legal"][0])
    for each, viewer in zip(sockets, viewers, strict=True):
        update = heard["update"] if each is own else each.next()
        assert update["events"] == viewer.events(after=before["seq"])
        assert update["view"] == viewer.view()


def test_heartbeats_go_only_to_a_client_that_asks_for_them(club, table, open_socket):
    asking, other = open_socket(table.id), open_socket(table.id)
    asking.hello(heartbeats=True)
    other.hello()
    dispute(table.on_turn())
    assert (asking.next("heartbeat"), other.next()["type"]) == ({"type": "heartbeat"}, "dispute")


def test_every_message_fits_its_schema(club, table, open_socket):
    document = ok(club.client.get("/openapi.json"))
    described = document["paths"]["/v1/tables/{id}/socket"]["get"]["x-messages"]["server"]
    schema = jsonschema_rs.validator_for(described | {"components": document["components"]})
    opened, player = open_socket(table.id), table.on_turn()
    heard = [opened.hello(player.token, after=0, names=True, rematch=True)]
    for sent in (player.view()["legal"][0], {"type": "nothing"}, {"type": "resign"}):
        opened.send(type="command", id="c", sent=sent)
    while "game_ended" not in json.dumps(heard[-1]):
        heard.append(opened.next())
    ok(dispute(player)), ok(rule(club, table)), ok(player.post("/rematch"))
    heard += opened
    assert {each["type"] for each in heard} == {"update", "done", "refused", "dispute", "ruling"}
    assert [each for each in heard if not schema.is_valid(each)] == []
    assert heard[-1]["view"]["rematch"]


@pytest.mark.parametrize(
    ("raw", "expected"),
    [
        ("nonsense", (None, 400, "not_json")),
        ("[" * 5000, (None, 422, "too_deep")),
        ('{"type": "hello"}', (None, 422, "not_a_choice")),
        ('{"type": "command", "id": 7, "sent": {}}', (None, 422, "bad_value")),
        ('{"type": "command", "id": "a"}', ("a", 422, "missing_field")),
        ('{"type": "command", "id": "a", "sent": {"type": "join"}}', ("a", 422, "not_a_choice")),
        ('{"type": "command", "id": "a", "sent": {"type": "key"}}', ("a", 422, "missing_field")),
        (
            '{"type": "command", "id": "", "sent": {"type": "key", "key": 0}}',
            ("", 422, "bad_value"),
        ),
    ],
)
def test_a_bad_message_is_refused_and_the_socket_goes_on(table, open_socket, raw, expected):
    opened = open_socket(table.id)
    opened.hello(table.players[0].token)
    opened.connection.send(raw)
    assert problem(opened.next()) == expected
    assert opened.command({"type": "resign"})["type"] == "done"
    assert opened.close_code() == 1000


def test_a_message_may_come_in_pieces_but_not_pass_the_limit(club, table, open_socket):
    opened = open_socket(table.id)
    opened.connection.send(['{"type":', '"hello"}'])
    assert opened.next()["type"] == "update"
    opened.connection.send(["x" * club.service.settings.max_body_bytes, "x"])
    assert opened.close_code() == 1009


def test_the_first_message_must_be_a_hello_and_come_soon(table, open_socket, monkeypatch):
    opened = open_socket(table.id)
    assert problem(opened.command({"type": "resign"})) == (None, 422, "unknown_field")
    assert opened.close_code() == 1008
    monkeypatch.setattr("api.websocket.session.HELLO_SECONDS", 0.05)
    assert problem(open_socket(table.id).next()) == (None, 408, "no_hello")


def test_a_spectator_and_the_operator_can_send_no_command(club, table, open_socket):
    for token, code in ((None, "token_required"), (ADMIN_TOKEN, "wrong_token")):
        (opened := open_socket(table.id)).hello(token)
        assert problem(opened.command({"type": "resign"})) == ("c", 401, code)


def test_the_language_is_the_hellos_or_else_the_headers(table, open_socket):
    spanish = {"Accept-Language": "es"}
    for headers, fields, word in ((spanish, {}, "Este"), (spanish, {"language": "en"}, "This")):
        refused = open_socket(table.id, **headers).hello("wrong", **fields)
        assert refused["problem"]["detail"].startswith(word)


def test_revoking_its_token_ends_it_before_anything_more_is_shown(club, open_socket):
    ana, table = club.member(), club.client.open()
    lost, opened = ana.other_device(), open_socket(table.id)
    ana.join(table)
    assert opened.hello(lost.token)["view"]["seat"] == 0
    _, token = ok(ana.send("GET", "/tokens"))["tokens"]
    ana.send("DELETE", f"/tokens/{token['id']}").raise_for_status()
    table.join("Beto")
    assert [problem(each) for each in opened] == [(None, 401, "wrong_token")]
    assert opened.close_code() == 1008


def test_leaving_is_answered_before_the_socket_ends(table, open_socket):
    (opened := open_socket(table.id)).hello(table.players[0].token)
    opened.send(type="command", id="c", sent={"type": "leave"})
    assert sorted(each["type"] for each in opened) == ["done", "refused"]


def test_an_outsider_gets_for_a_private_table_what_it_gets_for_none(scene, open_socket):  # noqa: F811
    table, insiders, outsiders = scene
    missing = table.id[:2] + "0" * 22
    for token in outsiders:
        real, absent = (json.dumps(open_socket(id).hello(token)) for id in (table.id, missing))
        assert real.replace(table.id, missing) == absent
    assert {open_socket(table.id).hello(token)["type"] for token in insiders} == {"update"}


def test_a_server_that_cannot_upgrade_says_so_and_so_does_one_that_was_not_asked_to(club, table):
    upgrade = {"Connection": "Upgrade", "Upgrade": "websocket"}
    assert refusal(club.client.get(f"{table.path}/socket", headers=upgrade)) == (
        501,
        "cannot_upgrade",
    )
    answer = club.app.test_client().get(f"{table.path}/socket", environ_base={"gunicorn.socket": 1})
    assert (answer.status_code, answer.json["code"]) == (426, "upgrade_required")
