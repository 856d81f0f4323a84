"""A verdict on unseen cards stands only if it is the same whatever they were."""

from itertools import chain
from random import Random

import pytest

from domain.cards import without
from domain.games import GAMES
from domain.language import Refusal, Translator
from domain.referee.round_script import round_script
from domain.referee.script_run import run_script
from domain.referee.transcript import transcript
from tests.quick.domain.referee.scripts import BRISCA, DEDO, ESCOBA, judge
from tests.support.grids import grid
from tests.support.tables import MemoryTable

TRUCO = {"game": "truco", "rules": "traditional", "hands": ["7o 6o 4c", "? ? ?"]}
ENVIDO = ["0 envido", "1 quiero"]


@pytest.mark.parametrize(
    ("script", "changes", "needed_by"),
    [
        (TRUCO, {"hands": ["1e 7o 4c", "???"], "moves": ENVIDO}, "Move 2, '1 quiero',"),
        (TRUCO, {"moves": ["0 7o", "1 3e"]}, "Move 2"),
        (TRUCO, {"moves": ["0 7o", "1 juega ?"]}, "Move 2"),
        (TRUCO, {"options": {"flor": True}}, "The deal"),
        (BRISCA, {"hands": ["4c 5e 6b", "1e ? ?"], "moves": ["0 4c", "1 1e"]}, "Move 2"),
        (BRISCA, {"trump": "?", "moves": ["0 5e", "1 1e", "1 7c", "0 6b"]}, "Move 4"),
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


def gist(verdict):
    points = [(each["side"], each["points"], each["reason"]) for each in verdict.pop("points", ())]
    return verdict, points


def hide_a_card(name, rules, seed):
    """The start of a played round with one card of a hand unseen, and each deal that it allows."""
    rng = Random(seed)
    table = MemoryTable(name, 2, rules, secret=rng.randbytes(32)).filled()
    for _ in range(rng.randint(1, 4)):
        if table.state.to_act:
            table.step("random", rng)
    script = round_script(table.state, table.events, 1).model_dump(mode="json")
    script["stock"] = " ".join(script.get("stock", "").split()[:2])
    card = rng.choice(" ".join(script["hands"]).split())

    def replaced(by):
        hands = [
            [by if each == card else each for each in hand.split()] for hand in script["hands"]
        ]
        return {**script, "hands": hands}

    listed = chain(*replaced("?")["hands"], script["stock"].split())
    deals = map(replaced, without(table.state.game.deck(table.state.match), *listed))
    return replaced("?"), [each for each in deals if not isinstance(run_script(each), Refusal)]


@grid("seeds", [range(1), range(1, 40)], lambda seeds: 0 in seeds)
@pytest.mark.parametrize("rules", ["house", "traditional"])
@pytest.mark.parametrize("name", GAMES)
def test_a_verdict_that_stands_is_that_of_every_possible_deal(name, rules, seeds):
    for seed in seeds:
        script, deals = hide_a_card(name, rules, seed)
        verdict = gist(judge(script))
        verdicts = [gist(judge(deal)) for deal in deals]
        if verdict[0].get("code") == "needs_unseen_card":
            assert any(each != verdicts[0] for each in verdicts), script
        else:
            assert all(each == verdict for each in verdicts), script
