"""How a script is typed changes nothing, and a mistake in it is named."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.language import LANGUAGES, Translator
from domain.referee.script import MOST_MOVES, Script
from domain.referee.script_run import run_script
from domain.referee.transcript import transcript
from tests.quick.domain.referee.scripts import BRISCA, DEDO, ESCOBA, TRUCO, judge

CAPTURE = {**ESCOBA, "moves": ["0 play 2c take 4o 11o"]}


@pytest.mark.parametrize(
    "changes",
    [
        {"game": " La  ESCOBA ", "rules": "House"},
        {"hands": [["12b", " 1C ", "2 c"], "3e,4e , 6e,"]},
        {"table": ["5c 4o", "7e", "11o"]},
        {"moves": ["  0   PLAY 2C  Take 11o,4 o "]},
        {"moves": ["0: play 2c take 4o 11o"]},
        {"seats": 2, "dealer": 1, "scores": [0, 0], "options": {"Must Capture": " Penalty"}},
        {"seats": None, "dealer": None, "options": None, "stock": None, "trump": ""},
        {"name": 7, "expect": {"valid": False}},
    ],
)
def test_other_ways_to_write_a_script_give_the_same_verdict(changes):
    assert judge(CAPTURE)["to_act"] == [1]
    assert judge(CAPTURE, **changes) == judge(CAPTURE)


MISTAKES = [
    (TRUCO, {"hands": ["7o 6o 4c", "3e 7O 12c"]}, "card_dealt_twice", "again in seat 1's hand"),
    (TRUCO, {"hands": ["7o 7o 4c", "3e 2b 12c"]}, "card_dealt_twice", "(7o)"),
    (BRISCA, {"stock": "1b 5o"}, "card_dealt_twice", "in 'trump' and again in 'stock'"),
    (ESCOBA, {"table": "5c 4o 7e 1c"}, "card_dealt_twice", "again in 'table'"),
    (TRUCO, {"hands": ["8o 6o 4c", "3e 2b 12c"]}, "card_outside_deck", "(8o), in seat 0's hand"),
    (
        BRISCA,
        {"hands": [*BRISCA["hands"], "2o 4b 5b"]},
        "card_outside_deck",
        "39 cards, without 2o",
    ),
    (ESCOBA, {"options": {"deck": 36}}, "card_outside_deck", "(12b)"),
    (DEDO, {"hands": ["1o", "1b"]}, "card_outside_deck", "(1o)"),
    (DEDO, {"hands": ["5o", "1b"]}, "unpaired_cards", "5 of bastos"),
    (TRUCO, {"hands": ["7o 6o 13c", "3e 2b 12c"]}, "not_a_card", "'13c'"),
    (TRUCO, {"hands": ["7o 6o 4c", "3e 2b"]}, "hand_size", "seat 1's hand has 2"),
    (TRUCO, {"hands": ["7o ? ? ?", "3e 2b 12c"]}, "hand_size", "seat 0's hand has 4"),
    (DEDO, {"hands": None, "moves": ["0 draw 0"]}, "missing_field", "'hands'"),
    (TRUCO, {"seats": 4}, "hand_count", "4 seats, and it lists 2"),
    (TRUCO, {"hands": ["7o 6o 4c"]}, "seat_count", "2, 4, 6"),
    (TRUCO, {"hands": "7o 6o 4c"}, "bad_value", "a list"),
    (TRUCO, {"hands": None}, "missing_field", "'hands'"),
    (ESCOBA, {"table": "5c 4o 7e"}, "face_up_size", "must be 4, and it is 3"),
    (BRISCA, {"trump": "5o 6o"}, "face_up_size", "must be 1, and it is 2"),
    (BRISCA, {"trump": None}, "missing_field", "'trump'"),
    (TRUCO, {"movs": []}, "misspelt_key", "did you mean 'moves'?"),
    (TRUCO, {"Deeler": None}, "misspelt_key", "did you mean 'dealer'?"),
    (TRUCO, {"quiz": 1}, "unknown_key", "game, rules, seats"),
    (TRUCO, {"flor": True}, "misplaced_option", "inside 'options'"),
    (TRUCO, {"options": {"flors": True}}, "unknown_option", "'flors'"),
    (TRUCO, {"Game": "brisca"}, "repeated_key", "'game'"),
    (TRUCO, {"options": {"target": 15, "TARGET": 30}}, "repeated_key", "'target'"),
    (TRUCO, {"trump": "5o"}, "key_of_another_game", "'trump'"),
    (BRISCA, {"table": "1b"}, "key_of_another_game", "'table'"),
    (DEDO, {"stock": "6o 6c"}, "key_of_another_game", "'stock'"),
    (TRUCO, {"scores": [0, 0, 0]}, "score_count", "2 sides, and it lists 3"),
    (TRUCO, {"scores": []}, "score_count", "it lists 0"),
    (TRUCO, {"dealer": 2}, "no_such_dealer", "0 to 1"),
    (TRUCO, {"dealer": -1}, "no_such_dealer", "seat -1"),
    (TRUCO, {"dealer": True}, "bad_value", "whole number"),
    (TRUCO, {"game": "mus"}, "not_a_choice", "'mus'"),
    (TRUCO, {"moves": ["0 play 7o", "play 3e"]}, "move_without_seat", "Move 2"),
    (TRUCO, {"moves": ["1 fold", "0 dance"]}, "unreadable_move", "Move 2, seat 0: 'dance'"),
    (TRUCO, {"moves": ["0 play 13o"]}, "unreadable_move", "'13o' is not a card"),
    (TRUCO, {"moves": ["0 call mus"]}, "unreadable_move", "'mus'"),
    (ESCOBA, {"moves": ["0 play 1c take " + "x " * 999]}, "move_without_seat", "Move 1"),
    (TRUCO, {"moves": ["0 play 7o", 7]}, "move_without_seat", "Move 2"),
    (TRUCO, {"moves": ["0 fold"] * (MOST_MOVES + 1)}, "too_many_moves", "10001"),
]


@pytest.mark.parametrize(("script", "changes", "code", "cause"), MISTAKES)
def test_a_mistake_makes_a_script_unreadable_and_is_named(script, changes, code, cause):
    english, spanish = judge(script, **changes), judge(script, "es", **changes)
    assert set(english) == {"valid", "script", "code", "detail"}
    assert (english["valid"], english["code"], spanish["code"]) == (False, code, code)
    assert cause in english["detail"]
    assert spanish["detail"] != english["detail"]


WORDS = st.sampled_from(["0", "1", "play", "take", "draw", "call", "7o", "5c", "truco", "{0}"])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text() | st.lists(WORDS).map(" ".join),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(), inner, max_size=2),
    max_leaves=6,
)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(
    st.sampled_from([TRUCO, BRISCA, ESCOBA, DEDO]),
    st.sampled_from(list(Script.model_fields)),
    VALUES,
    st.sampled_from(LANGUAGES),
)
def test_any_value_under_any_key_gets_a_verdict_that_is_safe_to_print(script, key, value, language):
    lines = list(transcript(1, run_script({**script, key: value}), Translator(language)))
    assert all(line.isprintable() for line in lines)
    assert judge(script, language, **{key: value}).get("detail", "") in lines[-1]
