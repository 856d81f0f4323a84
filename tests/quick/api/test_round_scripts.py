"""`GET /v1/tables/{id}/rounds/{n}/script`."""

import pytest
from pydantic_core import to_json

from service.ops import long_work
from tests.support.client import Viewer, ok, refusal
from tests.support.in_process import FakeRig, in_process_client

ADMIN_TOKEN = "the operator's token, which is long enough"


@pytest.mark.parametrize("names", [False, True])
def test_each_rounds_script_gets_the_points_that_the_table_gave(client, finished, names):
    for told in ok(finished.get("/rounds", names=names))["rounds"]:
        script = ok(finished.get(f"/rounds/{told['round']}/script", names=names))
        verdict = ok(client.post("/v1/referee", json=script))
        assert isinstance(script["hands"], dict) is names
        assert [each["sentence"] for each in verdict["points"]] == [
            each["sentence"] for each in told["points"]
        ]
    assert (verdict["over"], verdict["scores"]) == ("game", finished.view()["scores"])


@pytest.mark.parametrize("number", [0, 99])
def test_a_round_that_was_never_dealt_has_no_script(finished, number):
    assert refusal(finished.get(f"/rounds/{number}/script")) == (409, "no_such_round")


def test_while_the_game_is_on_everyone_gets_one_refusal_whatever_the_cards_and_the_round():
    answers = set()
    with in_process_client(FakeRig(admin_token=ADMIN_TOKEN)) as client:
        for _ in range(2):
            table = client.start("truco", options={"target": 30})
            table.on_turn().move(lambda legal: {"type": "fold"})
            assert table.view()["round"] == 2
            for viewer in (table, *table.players.values(), Viewer(client, table.id, ADMIN_TOKEN)):
                for number in (1, 2, 3):
                    answer = viewer.get(f"/rounds/{number}/script")
                    assert refusal(answer) == (403, "still_hidden")
                    answers.add(answer.text)
    assert len(answers) == 1


def test_a_long_tables_script_is_made_as_long_work(finished, monkeypatch):
    short, made = ok(finished.get("/rounds/1/script")), []

    def in_child(_, work, arguments):
        made.append(to_json(work(*arguments)))
        return made[-1]

    monkeypatch.setattr(long_work, "MOST_SHORT_EVENTS", 10)
    monkeypatch.setattr(long_work.LongWork, "_in_child", in_child)
    assert [ok(finished.get("/rounds/1/script")) for _ in range(2)] == [short, short]
    assert len(made) == 1


def test_the_scripts_of_one_request_share_its_tries_at_unseen_cards(client, monkeypatch):
    monkeypatch.setattr("service.referee.judging.MOST_TRIES", 50)
    monkeypatch.setattr("domain.referee.tries.MOST_OWN_TRIES", 0)
    script = {"game": "truco", "hands": ["7o 6o 4c", "3e ? ?"], "moves": ["0 envido", "1 quiero"]}
    verdicts = ok(client.post("/v1/referee", json=[script] * 20))
    assert (verdicts[0]["valid"], verdicts[-1]["code"]) == (True, "needs_unseen_card")
