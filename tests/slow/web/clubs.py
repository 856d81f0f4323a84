"""Members of a club, and what its organiser does on the page."""

from playwright.sync_api import expect

from tests.quick.database.circle import ask
from tests.quick.database.club import Member
from tests.slow.web.test_arbiter import SIGN_IN
from tests.support.client import ok


def new_players(client, *names):
    return [Member(client, **ok(client.post("/v1/players", json={"name": n}))) for n in names]


def join_club(club, invitation, *players):
    for each in players:
        ok(ask(each, "POST", f"/clubs/{club}/members", {"invitation": invitation}))


def sign_in(user, player):
    saved = {"id": player.id, "name": player.name, "token": player.token}
    user.leave_the_screen().page.evaluate(SIGN_IN, saved)
    return user


def submit_dialog(user, **fields):
    """A `select` is given the label to choose."""
    for name, value in fields.items():
        control = user.find(f"dialog[open] [name={name.replace('_', '-')}]")
        if control.evaluate("it => it.tagName") == "SELECT":
            control.select_option(label=value)
        else:
            control.fill(value)
    user.find("dialog[open] button.main").click()
    expect(user.find("dialog")).to_be_hidden()
