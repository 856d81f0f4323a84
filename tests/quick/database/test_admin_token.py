"""The admin token cannot be short, and cannot be guessed quickly on any route."""

import pytest

from api.openapi.document import routes_of
from service.settings import SettingsError, checked_settings
from tests.support.client import Viewer, ok, refusal
from tests.support.in_process import FakeRig, in_process_client

GUESS = {"Authorization": "Bearer is-this-the-admin-token"}


@pytest.mark.parametrize("token", ["change-me", "x" * 15 + "\n"])
def test_a_short_admin_token_is_refused_at_the_start(monkeypatch, token):
    monkeypatch.setenv("TAPETE_ADMIN_TOKEN", token)
    with pytest.raises(SettingsError, match="TAPETE_ADMIN_TOKEN must have 16 characters"):
        checked_settings()
    monkeypatch.setenv("TAPETE_ADMIN_TOKEN", "x" * 16)
    assert checked_settings().admin_token


def test_after_too_many_guesses_every_route_refuses_the_right_token_too(open_club):
    club = open_club(audits_per_minute=50)
    table = club.client.start()
    guesses = [club.client.get("/v1/tables", headers=GUESS).status_code for _ in range(51)]
    assert guesses == [200] * 50 + [429]
    for route in routes_of(club.app):
        if route.endpoint.token:
            path = route.path.format(
                id=table.id, seat=0, player=table.id, n=1, seq=1, dispute=1, entry=1, match=1
            )
            answer = club.operator.request(route.method, path)
            assert "guesses" in answer.json()["detail"], path
    assert club.client.get(table.path, headers=GUESS).status_code == 429
    assert table.on_turn().view()["legal"]


def test_the_right_token_and_tokens_sent_out_of_habit_are_not_guesses(open_club):
    club = open_club(audits_per_minute=1)
    table, ana = club.hosted(), club.member()
    others = table.host, table.invited, table.join("Beto"), ana.join(table), ana.at(table)
    for viewer in others * 2:
        ok(club.client.get("/v1/tables", headers=viewer.headers()))
        ok(club.operator.get("/v1/tables"))


def test_an_admin_token_in_the_form_of_a_seat_s_is_guarded_as_well():
    with in_process_client(FakeRig(admin_token="a" * 48, audits_per_minute=1)) as client:
        table = client.start()
        guesser, operator = (Viewer(client, table.id, digit * 48) for digit in "ba")
        assert refusal(guesser.get()) == (401, "wrong_token")
        assert refusal(guesser.get()) == refusal(operator.get()) == (429, "rate_limited")
        assert table.on_turn().view()["legal"]
