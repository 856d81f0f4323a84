"""A double tap between rounds or on a pair makes no move that was not meant."""

from playwright.sync_api import expect

from tests.slow.web.person import Person
from tests.slow.web.test_taps import assert_made_only, types_of
from tests.support.client import ok


def check_next_round(person, client, press):
    table = client.start("truco", rules="traditional", options={"target": 30})
    own, rival = table.players.values()
    if table.view()["to_act"] == [0]:
        ok(own.act({"type": "fold"}))
    meant = types_of(table)
    person.take_over(own)
    with person.user.timers_stopped():
        ok(rival.act({"type": "fold"}))
        press(person, person.find(".proceed"))
    expect(person.find(".turn.yours")).to_be_visible()
    assert_made_only(person, table, meant)


def check_discarding(person, client, press, delay_ms=0):
    table = client.start("dedo_cagado")
    hand = person.take_over(table.players[0]).user.cards()
    person.delay_commands(delay_ms)
    first, second = next((a, b) for a in hand for b in hand if a != b and a[:-1] == b[:-1])
    person.tap(person.user.card(first), person.user.card(second))
    expect(person.find(".hand .card")).to_have_count(len(hand) - 2)
    press(person, person.button("Discard pairs"))
    numbers = [card[:-1] for card in hand]
    pairs = sum(numbers.count(number) // 2 for number in set(numbers))
    expect(person.find(".hand .card")).to_have_count(len(hand) - 2 * pairs)
    assert_made_only(person, table, ["discard"] * pairs)


def twice(person, control):
    person.tap(control, control)


def test_a_double_tap_on_next_round_plays_nothing_in_the_new_hand(new_user, client):
    check_next_round(Person(new_user), client, twice)


def test_two_quick_taps_lay_a_pair_down_and_two_on_discard_pairs_do_not_shuffle(new_user, client):
    check_discarding(Person(new_user), client, twice)
