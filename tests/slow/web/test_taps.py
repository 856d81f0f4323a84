"""No move is made that was not meant, and a bot takes no pair from a person who is slow."""

import time

from playwright.sync_api import expect

from tests.slow.web.layout import assert_fits
from tests.slow.web.person import QUICK_SECONDS, Person, actions_of, centre
from tests.support.seeds import reseed


def types_of(table):
    return [action["type"] for action in actions_of(table)]


def assert_made_only(person, table, types):
    """A seat's commands go in order, so any stray one is in the log before this resignation."""
    expect(person.find("#refusal")).to_be_empty()
    person.tap(person.button("Menu"))
    person.tap(person.button("Resign"))
    table.wait_for(lambda view: view["status"] == "finished")
    assert [each for each in types_of(table) if each != "resign"] == types


def check_winning_card(person, client, gap):
    table = client.start("brisca", rules="traditional", options={"exchange": False})
    while not (card := _winning_reply(table.players[0].view())):
        table.on_turn().move()
    meant = [*types_of(table), "play"]
    person.take_over(table.players[0])
    person.look_at(person.user.card(card))
    point, start = centre(person.user.card(card)), time.time()
    person.tap_at([point], start=start)
    # However slow the machine, the second tap finds what a quick server would have left there.
    expect(person.find(f".trick.past .card[data-key='{card}']")).to_be_visible()
    person.tap_at([point], start=start + gap)
    assert_made_only(person, table, meant)


def _winning_reply(view):
    state = view["state"]
    trumps = [card for card in state["hand"] if card[-1] == state["trump"][-1]]
    is_plain_lead = [play["card"][-1] != state["trump"][-1] for play in state["trick"]] == [True]
    return view["to_act"] == [0] and is_plain_lead and trumps and trumps[0]


def test_a_double_tap_on_a_winning_card_does_not_lead_the_next(new_user, client):
    check_winning_card(Person(new_user), client, QUICK_SECONDS)


def test_a_bot_waits_for_a_persons_pairs_until_they_are_kept(user, client):
    reseed("many single cards")
    table = client.open("dedo_cagado", bots=[1], bot_delay=0.001)
    numbers = [card[:-1] for card in user.join(table.id).cards()]
    # With fewer cards whose partners the bot holds, the game could end at the first draws.
    assert sum(numbers.count(each) % 2 for each in set(numbers)) >= 4
    own = user.seat(client)
    if own.view()["to_act"] == [1]:
        user.press("Keep")
    user.press("Draw card 1")
    expect(user.find(".turn.yours")).to_contain_text("Discard your pairs, or keep them")
    assert_fits(user)
    waiting = own.view()
    assert waiting["awaited"]
    user.press("Keep")
    own.wait_for(lambda view: view["turn"] > waiting["turn"])
    expect(user.find(".log")).to_contain_text("guest keeps their hand as it is")
