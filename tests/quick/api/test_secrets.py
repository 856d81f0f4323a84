"""What must not get out: hidden cards, entropy, tokens and keys."""

import json
import secrets

import pytest

from domain.cards import DECKS
from domain.language import Phrase, Translator
from tests.support.client import ok

CARD_IN_WORDS = Phrase("{card:card}", "{card:card}")


def all_that_is_told(viewer):
    """The text of every route's answer about the table, refusals included."""
    seq = viewer.view()["seq"]
    paths = ["", "/events", "/moves", "/rounds", *(f"/replay/{n}" for n in range(1, seq + 1))]
    at_the_end = ["/rounds/1/script", "/record", "/case", "/audit", "/review"]
    answers = [viewer.get(path) for path in (*paths, *at_the_end)]
    answers += [viewer.get(path, seat=seat) for path in paths[1::3] for seat in (1, "all")]
    answers.append(viewer.client.get("/v1/tables", params={"limit": 5}))
    told = [answer.text for answer in answers]
    with viewer.stream(after=0) as messages:
        told += [json.dumps(next(messages).data) for _ in range(seq + 2)]
    return "\n".join(told)


def cards_in(text):
    words = {card: Translator("en").say(CARD_IN_WORDS, {"card": card}) for card in DECKS[48]}
    return {card for card in DECKS[48] if f'"{card}"' in text or words[card] in text}


def a_card_if_possible(legal):
    return next((action for action in legal if action["type"] in ("play", "draw")), legal[0])


@pytest.mark.parametrize("game", ["dedo_cagado", "truco", "brisca", "escoba"])
def test_no_route_names_a_card_that_the_caller_has_not_seen(client, game):
    table = client.start(game, 4)
    player = table.players[0]
    public = set(table.events()[6]["data"]["face_up"])
    own = set(player.view()["state"]["hand"])
    for _ in range(5):
        mover = table.on_turn()
        mover.move(a_card_if_possible)
        public |= cards_in(json.dumps(mover.receipts[-1]["sent"]))
        own |= set(player.view()["state"]["hand"])
    if game == "dedo_cagado":
        ok(table.players[1].act({"type": "shuffle"}))
    assert table.view()["status"] == "playing"
    assert cards_in(all_that_is_told(table)) == public
    assert cards_in(all_that_is_told(player)) == public | own


def test_entropy_tokens_and_the_secret_are_told_to_nobody_else(client):
    table, entropy = client.open(), secrets.token_hex(16)
    other, player = table.join(), table.join(entropy=entropy)
    told = all_that_is_told(table) + all_that_is_told(other)
    ok(player.post("/resignation"))
    secret = table.events()[-1]["data"]["secret"]
    assert [each for each in (entropy, secret, player.token, other.token) if each in told] == []
    assert player.events()[2]["data"]["added_entropy"] is True
