"""Who counts as a newcomer."""

from playwright.sync_api import expect

GUIDE = ".guide"


def test_somebody_who_played_under_an_earlier_release_is_not_guided(user, client):
    table = client.start("brisca")
    as_release_1 = """seat => {
      localStorage.clear();
      localStorage[`tapete.seat.${seat.table}`] = JSON.stringify(seat);
    }"""
    user.page.evaluate(as_release_1, {"table": table.id, "token": table.players[0].token, "at": 1})
    user.visit("/#/").press("A bot")
    user.wait_for_turn()
    assert user.seat(client).view()["seats"][1]["bot"] == "expert"
    expect(user.find(GUIDE)).to_be_hidden()
