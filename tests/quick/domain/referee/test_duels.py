"""Scripts of pica-pica. The verdicts in pica_pica.jsonl are model-labelled."""

import json
from pathlib import Path

import pytest

from domain.events import RoundEnded
from domain.language import LANGUAGES, Translator
from domain.referee.round_script import round_script
from domain.referee.script_run import run_script
from domain.referee.transcript import transcript
from tests.quick.domain.properties.samples import pica_pica_sample
from tests.quick.domain.referee.scripts import BRISCA, as_expected, judge

LINES = Path(__file__).with_name("pica_pica.jsonl").read_text("utf-8").splitlines()
CASES = [json.loads(line) for line in LINES]
DUELS = CASES[0]
NAMES = ("Ana", "Beto", "Cata", "Dani", "Eva", "Fede")


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_each_case_gets_its_verdict(case):
    assert as_expected(judge(case), case)


def test_a_round_is_of_duels_only_if_the_script_says_so():
    assert judge(DUELS, moves=["0 call truco"])["to_act"] == [3]
    assert judge(DUELS, moves=["0 call truco"], duels=False)["to_act"] == [1, 3, 5]


@pytest.mark.parametrize("script", [{**DUELS, "options": {}}, {**BRISCA, "duels": True}])
def test_duels_need_pica_pica(script):
    assert judge(script)["code"] == "no_duels"


def test_cards_that_no_duel_shows_need_not_be_known():
    assert as_expected(judge(DUELS, hands=["?", "3b 10b 6c", "?", "?", "2c 2e 7b", "?"]), DUELS)
    assert judge(DUELS, hands=None, moves=["0 fold", "1 fold"])["to_act"] == [2]


def test_names_are_not_seated_by_the_order_of_their_duels():
    cards = ("1e", "4b", "3b", "7b", "5o", "1b")
    moves = [f"{name}: {card}" for name, card in zip(NAMES, cards, strict=True)]
    assert judge(DUELS, hands=None, moves=moves)["code"] == "missing_field"


@pytest.mark.parametrize(
    ("claim", "is_true"),
    [
        ("0 gana la segunda", True),
        ("3 gana la segunda", False),
        ("0 gana el truco", True),
        ("3 gana el truco", False),
        ("3 son buenas", True),
        ("0 son buenas", False),
        ("1 es mano", True),
        ("4 son buenas", False),
    ],
)
def test_a_claim_speaks_of_its_seats_own_duel(claim, is_true):
    moves = ["0 envido", "3 quiero", "0 play 1e", "3 play 4b", "0 play 7o", "3 play 5e", claim]
    assert judge(DUELS, moves=moves).get("code") == (None if is_true else "not_as_written")


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_transcript_of_duels_is_a_script_of_them(language):
    script = {**DUELS, "hands": dict(zip(NAMES, DUELS["hands"], strict=True))}
    told = list(transcript(1, run_script(script), Translator(language)))
    assert as_expected(judge(script, moves=told), DUELS)


def test_the_script_of_a_played_round_says_whether_it_was_of_duels():
    sample, kinds = pica_pica_sample(), set()
    events = [event for _, event, _ in sample.steps]
    for ended in [event for event in events if isinstance(event, RoundEnded)]:
        script = round_script(sample.states[-1], events, ended.round).model_dump(mode="json")
        assert judge(script)["scores"] == list(ended.scores)
        kinds.add(script.get("duels"))
    assert kinds == {None, True}
