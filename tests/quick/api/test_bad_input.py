"""Bad input gets a 4xx that names its cause and appends nothing; sloppy input is understood."""

import json

import pytest

from tests.support.client import Viewer, ok, refusal

BRISCA = {"game": "brisca", "seats": 2}


def assert_refused(answer, status, code, cause):
    assert refusal(answer) == (status, code)
    assert answer.json()["status"] == status
    assert cause in answer.json()["detail"]


@pytest.fixture(scope="module")
def dealt(client):
    return client.start("brisca")


@pytest.fixture
def untouched(dealt):
    """A table that the test must leave as it found it."""
    before = dealt.view()
    yield dealt
    assert dealt.view() == before


@pytest.mark.parametrize(
    ("changes", "code", "cause"),
    [
        ({"game": "poker"}, "not_a_choice", "poker"),
        ({"game": None}, "bad_value", "game"),
        ({"seats": 9}, "seat_count", "9 seats"),
        ({"seats": 0}, "seat_count", "0 seats"),
        ({"game": "truco", "seats": 3}, "seat_count", "3 seats"),
        ({"seats": "2"}, "bad_value", "seats"),
        ({"seats": True}, "bad_value", "seats"),
        ({"seats": 10**30}, "bad_value", "seats"),
        ({"colour": "red"}, "unknown_field", "colour"),
        ({"rules": "mine"}, "not_a_choice", "mine"),
        ({"options": {"flor": True}}, "unknown_option", "flor"),
        ({"options": {"target": 0}}, "bad_value", "target"),
        ({"options": {"target": 1001}}, "over_limit", "target"),
        ({"options": []}, "bad_value", "options"),
        ({"seats": 3, "options": {"sides": 2}}, "conflicting_options", "2 sides"),
        ({"bots": {"2": "basic"}}, "not_a_choice", "bots"),
        ({"bots": {"1": "genius"}}, "not_a_choice", "genius"),
        ({"turn_seconds": 0}, "bad_value", "turn_seconds"),
        ({"bot_delay": -1}, "bad_value", "bot_delay"),
        ({"listed": "no"}, "bad_value", "listed"),
    ],
)
def test_a_table_that_cannot_be_is_refused(client, changes, code, cause):
    assert_refused(client.post("/v1/tables", json=BRISCA | changes), 422, code, cause)


@pytest.mark.parametrize(
    ("body", "code", "cause"),
    [
        ({}, "missing_field", "name"),
        ({"nmae": "guest"}, "unknown_field", "nmae"),
        ({"name": "  "}, "bad_value", "name"),
        ({"name": "x" * 41}, "over_limit", "name"),
        ({"name": "red \x1b[31m"}, "bad_value", "control characters"),
        ({"name": "two\nlines"}, "bad_value", "control characters"),
        ({"name": "guest", "seat": 0.5}, "bad_value", "seat"),
        ({"name": "guest", "entropy": "x" * 1025}, "bad_value", "entropy"),
    ],
)
def test_a_malformed_join_takes_no_seat(client, body, code, cause):
    table = client.open()
    assert_refused(table.post("/seats", body), 422, code, cause)
    assert table.view()["seq"] == 1


@pytest.mark.parametrize(
    ("body", "status", "code", "cause"),
    [
        (b"", 400, "not_json", "line 1"),
        (b'{"type": "play",\n "card": }', 400, "not_json", "line 2"),
        (b"type=play&card=7o", 400, "not_json", "column 1"),
        (b"\xff\xfe\x00", 400, "not_text", "byte"),
        (b"[]", 422, "bad_value", "a JSON object"),
        (b"null", 422, "bad_value", "a JSON object"),
        (b'{"type": 1, "type": 2}', 422, "repeated_key", "type"),
        (b'{"type": NaN}', 422, "not_a_json_number", "NaN"),
        (b'{"type": "\\ud800"}', 422, "half_a_character", "surrogate"),
        pytest.param(b"[" * 5000, 422, "too_deep", "16 levels", id="deep"),
        pytest.param(b" " * 65_537, 413, "body_too_large", "65536 bytes", id="large"),
    ],
)
@pytest.mark.parametrize("path", ["/v1/tables", "{table}/seats", "{table}/actions"])
def test_a_body_that_cannot_be_read_is_refused(client, untouched, path, body, status, code, cause):
    headers = untouched.on_turn().headers()
    answer = client.post(path.format(table=untouched.path), content=body, headers=headers)
    assert_refused(answer, status, code, cause)


@pytest.mark.parametrize(
    ("action", "code", "cause"),
    [
        ({}, "missing_field", "type"),
        ({"type": "play"}, "missing_field", "card"),
        ({"type": "fold"}, "not_a_choice", "fold"),
        ({"type": ["play"]}, "not_a_choice", "type"),
        ({"type": "play", "card": "13o"}, "not_a_card", "13o"),
        ({"type": "play", "card": 7}, "not_a_card", "7"),
        ({"type": "play", "card": "7o", "seat": 1}, "unknown_field", "seat"),
    ],
)
def test_a_malformed_action_is_refused(untouched, action, code, cause):
    assert_refused(untouched.on_turn().act(action), 422, code, cause)


def test_a_card_that_is_not_held_is_refused(untouched):
    action = {"type": "play", "card": untouched.view()["state"]["trump"]}
    assert_refused(untouched.on_turn().act(action), 409, "card_not_held", "You do not hold")


def test_a_move_out_of_turn_is_refused(untouched):
    due = untouched.on_turn().seat
    other = untouched.players[1 - due]
    action = {"type": "play", "card": other.view()["state"]["hand"][0]}
    assert_refused(other.act(action), 409, "not_your_turn", f"seat {due}")


def test_a_move_before_the_start_or_after_the_end_is_refused(client, finished):
    action = {"type": "play", "card": "7o"}
    assert refusal(client.open().join().act(action)) == (409, "not_started")
    assert refusal(finished.players[0].act(action)) == (409, "game_over")


@pytest.mark.parametrize("header", [None, "Bearer", "Basic Z3Vlc3Q="])
def test_a_move_needs_a_bearer_token(client, untouched, header):
    action = untouched.on_turn().view()["legal"][0]
    headers = {"Authorization": header} if header else {}
    answer = client.post(f"{untouched.path}/actions", json=action, headers=headers)
    assert_refused(answer, 401, "token_required", "Authorization: Bearer")
    assert answer.headers["WWW-Authenticate"] == "Bearer"


def test_a_wrong_token_is_refused_and_not_taken_for_a_spectator(client, untouched, finished):
    action = untouched.on_turn().view()["legal"][0]
    for token in ("nonsense", finished.players[0].token, finished.players[1].token):
        stranger = Viewer(client, untouched.id, token)
        reads = ("", "/events", "/moves", "/rounds", "/replay/1", "/stream")
        answers = [*map(stranger.get, reads), stranger.post("/actions", action)]
        answers += [stranger.post("/resignation"), stranger.post("/rematch")]
        assert set(map(refusal, answers)) == {(401, "wrong_token")}


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("{table}?after=-1", "after"),
        ("{table}?after=1&wait=nan", "wait"),
        ("{table}?afetr=1", "afetr"),
        ("{table}/events?limit=0", "limit"),
        ("{table}/events?after=1&after=2", "after"),
        (f"{{table}}/events?after={10**20}", "after"),
        ("{table}/moves?round=last", "round"),
        ("{table}/stream?after=soon", "after"),
        ("{table}/replay/1?seat=mine", "seat"),
        ("/v1/tables?game=poker", "poker"),
        ("/v1/tables?status=over", "over"),
        ("/v1/tables?since=yesterday", "since"),
        ("/v1/tables?cursor=2", "cursor"),
    ],
)
def test_a_malformed_query_is_refused(client, untouched, path, cause):
    answer = client.get(path.format(table=untouched.path))
    assert refusal(answer)[0] == 422
    assert cause in answer.json()["detail"]


@pytest.mark.parametrize("table_id", ["0" * 24, "f" * 24, "nope", "{00}*", "ñ"])
def test_an_unknown_table_is_not_found_on_any_route(client, table_id):
    nobody = Viewer(client, table_id, "token")
    answers = [*map(nobody.get, ("", "/events", "/moves", "/rounds", "/replay/1", "/stream"))]
    answers += [nobody.post(path, {"name": "guest"}) for path in ("/seats", "/actions")]
    answers += [nobody.post("/rematch")]
    assert set(map(refusal, answers)) == {(404, "no_such_table")}


def test_an_unknown_path_or_method_is_a_problem_too(client):
    assert refusal(client.get("/v2/tables")) == (404, "no_such_route")
    answer = client.put("/v1/tables")
    assert refusal(answer) == (405, "method_not_allowed")
    assert {"GET", "POST"} <= set(answer.headers["Allow"].split(", "))


@pytest.mark.parametrize("spell", [str.upper, " {} ".format])
def test_a_card_is_understood_in_any_case_and_with_spaces(table, spell):
    player = table.on_turn()
    action = player.view()["legal"][0]
    answer = player.act({name: spell(value) for name, value in action.items()})
    assert ok(answer)["receipt"]["sent"] == action


@pytest.mark.parametrize(
    ("typed", "game"), [("Truco", "truco"), (" BRISCA ", "brisca"), ("Dedo Cagado", "dedo_cagado")]
)
def test_a_name_is_understood_as_people_type_it(client, typed, game):
    body = {"game": typed, "seats": 2, "rules": "Traditional", "bots": {"1": " Basic"}}
    view = ok(client.post("/v1/tables", json=body))
    assert (view["game"], view["rules"], view["seats"][1]["bot"]) == (game, "traditional", "basic")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_body_is_json_whatever_its_encoding_and_content_type(client, encoding):
    table = client.open()
    body = json.dumps({"name": "Ñandú"}, ensure_ascii=False).encode(encoding)
    headers = {"Content-Type": "application/x-www-form-urlencoded"}
    ok(client.post(f"{table.path}/seats", content=body, headers=headers))
    assert table.view()["seats"][0]["name"] == "Ñandú"
