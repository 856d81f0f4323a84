"""News of a table reaches whoever is on another screen."""

from playwright.sync_api import expect

from tests.slow.web.axe import serious_faults
from tests.slow.web.layout import SIZES, assert_fits
from tests.support.client import ok

NEWS = "#news a"


def saved_player(user):
    return user.page.evaluate("JSON.parse(localStorage['tapete.player'])")


def give_turn_to(table, seat):
    """At a table of Brisca for two, where the other seat is played through the API."""
    while table.view()["to_act"] != [seat]:
        table.players[1 - seat].move()


def test_a_guest_at_one_table_is_told_of_a_turn_at_another_and_no_card_is_covered(user, client):
    other, here = client.open(), client.open("escoba", bots=[1])
    user.join(other.id).join(here.id).wait_for_turn()
    other.join("rival")
    give_turn_to(other, 0)

    expect(user.find(NEWS)).to_have_text("Game started, your turn: La Brisca with rival")
    assert_fits(user, SIZES[:1])
    assert serious_faults(user, NEWS) == []
    user.find(NEWS).click()
    expect(user.find(".top .presence")).to_have_text("online")
    expect(user.find(NEWS)).to_have_text("Your turn: La Escoba")


def test_a_player_is_told_of_an_invitation_and_declines_it(user, client):
    player = saved_player(user.become_a_player("Inés"))
    user.visit("/#/referee")
    table = client.open("truco", reserved={1: player["id"]})

    expect(user.find(NEWS)).to_have_text("You are invited: Truco")
    expect(user.page).to_have_title("(1) You are invited: Truco · Referee a round · Tapete")
    user.visit("/#/").press("Decline")
    expect(user.find(".invitations, #news a")).to_have_count(0)
    assert ok(table.get())["seats"][1]["reserved"] is None
