"""Languages, and the referee over HTTP."""

import json

import pytest

from tests.support.client import ok, refusal

SCRIPT = {
    "game": "truco",
    "rules": "traditional",
    "hands": ["7o 6o 4c", "3e 2b 12c"],
    "moves": ["0 call envido", "1 decline", "0 play 7o"],
}
ILLEGAL = SCRIPT | {"moves": ["0 play 7o", "1 play 1e"]}
SPANISH = {"Accept-Language": "es"}


@pytest.mark.parametrize(
    ("header", "words"),
    [
        ("es", "No existe la mesa"),
        ("ES-ar", "No existe la mesa"),
        ("fr, en;q=0.5, es;q=0.8", "No existe la mesa"),
        ("es;q=0, en", "There is no table"),
        ("fr", "There is no table"),
        ("*", "There is no table"),
        (";;q=,", "There is no table"),
    ],
)
def test_a_refusal_keeps_its_code_in_the_callers_language(client, header, words):
    answer = client.get("/v1/tables/nope", headers={"Accept-Language": header})
    assert refusal(answer) == (404, "no_such_table")
    assert answer.json()["detail"].startswith(words)


@pytest.mark.parametrize(
    ("path", "word"),
    [("/events", "juega"), ("/moves", "juega"), ("/rounds", "punto"), ("/stream?after=0", "juega")],
)
def test_sentences_follow_accept_language(client, finished, path, word):
    assert word in client.get(finished.path + path, headers=SPANISH).text
    assert word not in client.get(finished.path + path).text


def test_the_referee_judges_one_script(client):
    verdict = ok(client.post("/v1/referee", json=SCRIPT))
    expected = {"valid": True, "over": None, "scores": [1, 0], "to_act": [1], "winners": []}
    assert {name: verdict[name] for name in expected} == expected


def test_an_illegal_move_is_a_verdict_and_not_an_error(client):
    verdict = ok(client.post("/v1/referee", json=ILLEGAL, headers=SPANISH))
    assert (verdict["valid"], verdict["move"], verdict["code"]) == (False, 2, "card_not_held")
    assert verdict["detail"].startswith("No tienes")


def test_a_list_or_json_lines_gets_a_verdict_for_each_script(client):
    scripts = [SCRIPT, {"game": "poker"}, ILLEGAL]
    verdicts = ok(client.post("/v1/referee", json=scripts))
    assert [verdict["valid"] for verdict in verdicts] == [True, False, False]
    assert ok(client.post("/v1/referee", content="\n".join(map(json.dumps, scripts)))) == verdicts


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("", (422, "no_scripts")),
        ('{"game": ', (400, "not_json")),
        (json.dumps(SCRIPT | {"game": "poker"}), (422, "not_a_choice")),
        (json.dumps(SCRIPT | {"hands": ["7o 7o 4c", "3e 2b 12c"]}), (422, "card_dealt_twice")),
        pytest.param(json.dumps([{}] * 1001), (422, "too_many_scripts"), id="many"),
        pytest.param(" " * (2 * 2**20 + 1), (413, "body_too_large"), id="large"),
    ],
)
def test_a_script_that_cannot_be_read_is_refused(client, body, expected):
    assert refusal(client.post("/v1/referee", content=body)) == expected
