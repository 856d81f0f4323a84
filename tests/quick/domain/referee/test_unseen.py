"""A verdict on unseen cards stands only if it is that of every deal that the script allows."""

from itertools import chain, permutations
from random import Random

import pytest

from domain.cards import DECKS, without
from domain.games import GAMES
from domain.games.truco.envido import envido_count
from domain.language import Translator
from domain.match import put
from domain.referee.script_run import run_script
from domain.referee.transcript import transcript
from tests.quick.domain.referee.scripts import BRISCA, DEDO, ESCOBA, judge
from tests.quick.domain.referee.test_real_rounds import played_round
from tests.support.grids import grid

TRUCO = {"game": "truco", "rules": "traditional", "hands": ["7o 6o 4c", "? ? ?"]}
ENVIDO = ["0 envido", "1 quiero"]


@pytest.mark.parametrize(
    ("script", "changes", "needed_by"),
    [
        (TRUCO, {"hands": ["1e 7o 4c", "???"], "moves": ENVIDO}, "Move 2, '1 quiero',"),
        (TRUCO, {"moves": ["0 7o", "1 juega ?"]}, "Move 2"),
        (TRUCO, {"options": {"flor": True}}, "The deal"),
        (
            BRISCA,
            {"rules": "traditional", "trump": "?", "moves": ["0 5e", "1 1e", "1 7c", "0 6b"]},
            "Move 4",
        ),
    ],
)
def test_the_move_that_needs_an_unseen_card_is_named(script, changes, needed_by):
    verdict = judge(script, **changes)
    assert (verdict["code"], "move" in verdict) == ("needs_unseen_card", False)
    assert verdict["detail"].startswith(needed_by)
    assert " depends on " in verdict["detail"]


@pytest.mark.parametrize(
    ("script", "changes", "expected"),
    [
        (TRUCO, {"moves": ["0 envido", "1 no quiero"]}, {"scores": [1, 0]}),
        (TRUCO, {"hands": ["7o 6o 4c", "3e 4e ?"], "moves": ENVIDO}, {"scores": [2, 0]}),
        (TRUCO, {"moves": ["0 7o", "1 3e"]}, {"to_act": [0]}),
        (ESCOBA, {"table": "5c 4o 2e ?", "moves": ["0 escoba con 1c"]}, {"to_act": [1]}),
        (BRISCA, {"hands": ["4c 5e 6b", "1e ? ?"], "moves": ["0 4c", "1 1e"]}, {"to_act": [0]}),
        (TRUCO, {"moves": ["0 7o", "1 6o"]}, {"move": 2, "code": "card_not_held"}),
        (BRISCA, {"hands": ["4c ? ?", "7c ? ?"], "moves": ["0 4c", "1 7c"]}, {"to_act": [1]}),
        (ESCOBA, {"hands": ["12b 1c ?", "3e 4e ?"], "moves": ["0 1c", "1 3e"]}, {"to_act": [0]}),
        (
            DEDO,
            {"hands": ["5o 5c ?", "? ? ? ?"], "moves": ["0 5o 5c", "0 draw 1"]},
            {"to_act": [1]},
        ),
        (DEDO, {"hands": ["5o", "5c ?"], "moves": ["0 draw 0", "0 5o 5c"]}, {"winners": [0]}),
        (DEDO, {"hands": ["5o 6o", "?"]}, {"code": "unpaired_cards"}),
        (DEDO, {"hands": ["1b", "?"]}, {"code": "odd_unseen"}),
        (TRUCO, {"stock": "?" * 35}, {"code": "too_many_unseen"}),
    ],
)
def test_a_verdict_that_no_unseen_card_can_change_stands(script, changes, expected):
    verdict = judge(script, **changes)
    assert {key: verdict.get(key) for key in expected} == expected, verdict


def test_the_manos_33_beats_a_whole_hand_that_nobody_saw():
    assert judge(TRUCO, moves=[*ENVIDO, "0 7o"])["scores"] == [2, 0]


def test_a_transcript_tells_only_what_is_true_of_every_deal():
    script = {**TRUCO, "hands": ["4e 5c ?", "7o 6o 4c"], "moves": ENVIDO}
    text = "\n".join(transcript(1, run_script(script), Translator()))
    assert "seat 1's 33 beats seat 0's ?: 2 points" in text
    assert "Seat 0 holds 4e 5c ?" in text
    assert "Seat 0 declares" not in text


def test_the_search_stops_when_its_tries_run_out():
    refusal = run_script({**TRUCO, "moves": ENVIDO}, tries=iter(range(50)))
    assert refusal.code == "needs_unseen_card"
    assert "Move 2, '1 quiero', may depend" in refusal.detail(Translator())


def test_a_revoke_is_blamed_on_the_move_that_did_not_follow_and_names_the_proof():
    moves = ["0 4c", "1 1e", "0 5e", "1 7c", "0 6b", "1 6c", "0 12e", "1 5c"]
    script = {**BRISCA, "hands": ["4c 5e 6b", "?"], "moves": moves}
    assert judge(script)["valid"]
    verdict = judge(script, moves=["0 4c", "1 1e", "1 holds 7c 6c"])
    assert (verdict["move"], verdict["code"]) == (2, "must_follow_suit")
    assert verdict["detail"].endswith("Move 3 shows it")


def test_an_earlier_move_is_not_blamed_where_either_of_two_may_be_the_revoke():
    script = {**BRISCA, "hands": ["12c 1c 2o", "4b 2c ?"], "trump": "5e"}
    stock = " ".join(without(DECKS[40], "12c", "1c", "2o", "4b", "2c", "5e", "6o", "6c"))
    verdict = judge(script, stock=f"? {stock}", moves=["0 2o", "1 2c", "0 12c", "1 4b"])
    assert (verdict["move"], verdict["code"]) == (4, "must_follow_suit")


def gist(verdict):
    points = [(each["side"], each["points"], each["reason"]) for each in verdict.pop("points", ())]
    return verdict, points


# A round is played under the first options and judged under the second, which it may break.
LAX_AND_STRICT = {
    "brisca": ({"follow": "free"}, {"follow": "suit_or_trump"}),
    "escoba": ({"must_capture": "penalty"}, {"must_capture": "hand"}),
}
HIDDEN = 4


def round_with_hidden_cards(name, rng):
    """A round, perhaps illegal, with a few cards unseen, and each deal that it could have had."""
    lax, strict = LAX_AND_STRICT.get(name, ({}, {}))
    script, _ = played_round(name, rng, seats=rng.choice(GAMES[name].seat_counts[:3]), **lax)
    moves = script["moves"][: rng.choice([2, 4, 6, 9, 12, 100])]
    if name == "truco":
        for _ in range(2):
            seat = rng.randrange(script["seats"])
            count = envido_count(tuple(script["hands"][seat].split())) + (rng.random() < 0.2)
            moves.insert(rng.randint(0, len(moves)), f"{seat} tengo {count}")
    if rng.random() < 0.3:
        first, second = rng.choices(range(len(moves)), k=2)
        moves[first], moves[second] = moves[second], moves[first]
    piles = [hand.split() for hand in (*script["hands"], script.get("stock", ""))]
    cards = list(chain(*piles))
    hidden = rng.sample(cards[: 3 * script["seats"] + rng.choice([1, 6, 40])], HIDDEN)

    def dealt(instead):
        by = dict(zip(hidden, instead, strict=True))
        *hands, stock = ([by.get(card, card) for card in pile] for pile in piles)
        return {**script, "hands": hands, "stock": stock, "moves": moves}

    options = script["options"] | (strict if rng.random() < 0.7 else {})
    deals = [dealt(order) for order in permutations(hidden)]
    return {**dealt("?" * HIDDEN), "options": options}, deals


@grid("seeds", [range(3), range(3, 150)], lambda seeds: 0 in seeds)
@pytest.mark.parametrize("name", ["truco", "brisca", "escoba"])
def test_a_verdict_agrees_with_trying_every_deal(name, seeds):
    for seed in seeds:
        script, deals = round_with_hidden_cards(name, Random(f"{name} {seed}"))
        verdict = gist(judge(script))
        verdicts = [gist(judge(deal, options=script["options"])) for deal in deals]
        legal = [each for each in verdicts if each[0]["valid"]]
        if verdict[0]["valid"]:
            assert legal, seed
            assert all(each == verdict for each in legal), seed
        elif "move" in verdict[0]:
            assert not legal, seed
            # No deal that the cards themselves allow gets past the move that is blamed.
            reached = [each["move"] for each, _ in verdicts]
            assert verdict[0]["move"] in reached, seed
            for deal, move in zip(deals, reached, strict=True):
                assert move <= verdict[0]["move"] or not judge(deal)["valid"], seed
        else:
            assert any(each != legal[0] for each in legal), seed


@grid("seeds", [range(1), range(1, 40)], lambda seeds: 0 in seeds)
def test_a_verdict_on_dedo_cagado_stands_for_the_one_card_that_can_be_hidden(seeds):
    for seed in seeds:
        rng = Random(seed)
        script, _ = played_round("dedo_cagado", rng, seats=3)
        script["moves"] = script["moves"][:6]
        seat = rng.randrange(3)
        hands = put(tuple(script["hands"]), seat, "? " + script["hands"][seat].split(" ", 1)[1])
        hidden = judge(script, hands=list(hands))
        assert hidden == judge(script) or hidden["code"] == "needs_unseen_card", seed


def test_a_card_that_only_the_earlier_moves_rule_out_is_refused_with_that_caveat():
    script, _ = played_round("brisca", Random(1), follow="free")
    options = script["options"] | {"follow": "suit_or_trump"}
    verdict = judge(script, options=options, stock=None, hands=None)
    assert verdict["code"] == "card_not_held"
    assert verdict["detail"].endswith("unless an earlier move was illegal")
