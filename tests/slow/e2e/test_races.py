"""Twenty clients at once."""

import secrets
from collections import Counter
from functools import partial
from itertools import cycle, islice

from tests.support.client import Table, at_once, ok, refusal
from tests.support.servers import wait_until

CLIENTS = 20


def outcomes(answers):
    return Counter(each.status_code if each.is_success else refusal(each) for each in answers)


def test_clients_racing_for_one_turn_make_one_move(client):
    table = client.start("brisca")
    # The second card of a trick may win it, and then only `turn` stops a lead to the next.
    for made in range(1, 7):
        player = table.on_turn()
        view = player.view()
        actions = islice(cycle(view["legal"]), CLIENTS)
        answers = at_once([partial(player.act, each, turn=view["turn"]) for each in actions])
        assert outcomes(answers) == {200: 1, (409, "turn_passed"): CLIENTS - 1}
        assert len(table.moves()) == made


def test_clients_retrying_one_key_make_one_move(client):
    table = client.start("dedo_cagado")
    # The rules would allow every one of these, so only the key can stop them.
    answers = at_once([partial(table.players[0].act, {"type": "shuffle"}, "once")] * CLIENTS)
    assert [ok(answer) for answer in answers] == [answers[0].json()] * CLIENTS
    assert len(table.moves()) == 1


def test_clients_retrying_one_key_create_one_table(client):
    since = client.open(listed=False).view()["created_at"]
    body, headers = {"game": "escoba", "seats": 5}, {"Idempotency-Key": secrets.token_hex(8)}
    answers = at_once([partial(client.post, "/v1/tables", json=body, headers=headers)] * CLIENTS)
    assert [ok(answer) for answer in answers] == [answers[0].json()] * CLIENTS
    (listed,) = wait_until(lambda: client.listing(since=since))
    assert Table(client, listed["id"]).view().items() <= answers[0].json().items()


def test_clients_retrying_one_key_take_one_seat(client):
    table = client.open(seats=6)
    join = partial(table.post, "/seats", {"name": "guest"}, secrets.token_hex(8))
    answers = at_once([join] * CLIENTS)
    assert [ok(answer) for answer in answers] == [answers[0].json()] * CLIENTS
    assert [event["type"] for event in table.events()] == ["table_created", "seat_taken"]


def test_clients_racing_to_join_get_a_seat_each_until_none_is_left(client):
    table = client.open(seats=6)
    answers = at_once([partial(table.post, "/seats", {"name": "guest"})] * CLIENTS)
    assert outcomes(answers) == {201: 6, (409, "table_full"): CLIENTS - 6}
    assert {answer.json()["seat"] for answer in answers if answer.is_success} == set(range(6))
    assert table.view()["round"] == 1


def separate_discards(player):
    """As many as share no card, short of emptying the hand, which could end the turn."""
    view, chosen, used = player.view(), [], set()
    for action in view["legal"]:
        cards = action.get("cards", ())
        if cards and used.isdisjoint(cards) and len(used) + 2 < len(view["state"]["hand"]):
            chosen.append(action)
            used.update(cards)
    return chosen


def test_simultaneous_discards_all_succeed(client):
    table = client.start("dedo_cagado", 3)
    turn = table.view()["turn"]
    discards = [(p, action) for p in table.players.values() for action in separate_discards(p)]
    assert len({player.seat for player, _ in discards}) == 3
    answers = at_once([partial(player.act, action, turn=turn) for player, action in discards])
    assert outcomes(answers) == {200: len(discards)}
    view = table.view()
    cards = [card for _, action in discards for card in action["cards"]]
    assert (sorted(view["state"]["discarded"]), view["turn"]) == (sorted(cards), turn)
