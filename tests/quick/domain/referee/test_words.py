"""Scripts in players' words. The verdicts in the .jsonl files are model-labelled."""

import json

import pytest

from domain.language import Translator
from domain.referee.script_run import run_script
from domain.referee.transcript import transcript
from tests.quick.domain.referee.scripts import BRISCA, CASES_FILE, DEDO, TRUCO, as_expected, judge

WRITTEN = [
    json.loads(line)
    for name in ("written.jsonl", "real_tables.jsonl", "table_talk.jsonl")
    for line in CASES_FILE.with_name(name).read_text("utf-8").splitlines()
]
BETS = {**TRUCO, "rules": "traditional"}


def named(first, second, **more):
    return {**BETS, "hands": dict(zip((first, second), TRUCO["hands"], strict=True)), **more}


@pytest.mark.parametrize("case", WRITTEN, ids=[case["name"] for case in WRITTEN])
def test_each_written_case_gets_its_verdict(case):
    assert as_expected(judge(case), case), judge(case)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Ana", "Ana María"),
        ("Mari", "Marí"),
        ("Truco", "Quiero"),
        ("1", "0"),
        ("Bot 1", "Bot 0"),
        ("A", "B"),
        ("Rey de Copas", "🃏"),
        ("1. Ana", "Beto (hijo)"),
        ("O'Neil", "Dr: No"),
    ],
)
@pytest.mark.parametrize("language", ["en", "es"])
def test_any_names_can_make_moves_and_be_read_back_from_the_transcript(first, second, language):
    moves = [f"{first}: envido", f"{second}: quiero", f"{first}: truco", f"{second}: no quiero"]
    script = named(first, second, moves=moves, dealer=second)
    assert judge(script)["scores"] == [3, 0]
    lines = list(transcript(1, run_script(script), Translator(language)))
    assert judge(script, moves=lines) == judge(script)


def test_a_name_is_known_whatever_its_case_and_accents_and_is_used_in_the_verdict():
    verdict = judge(named("José", "Ñata", dealer="JOSE", moves=["nata truco", "jose - no quiero"]))
    assert verdict["scores"] == [0, 1]
    assert "Ñata" in verdict["points"][0]["sentence"]


@pytest.mark.parametrize(
    ("script", "code", "cause"),
    [
        (named("Ana", "Beto", dealer="Cata"), "no_such_name", "Ana, Beto"),
        (named("Ana", "Beto", moves=["Cata: truco"]), "move_without_seat", "Move 1"),
        (named("Ana", " "), "bad_name", "1 to 200"),
        (named("Ana", "\x1b[2J"), "bad_name", "printable"),
        (named("Ana", " Ana"), "repeated_key", "'Ana'"),
        (named("Mari", "Marí", moves=["MARI: truco"]), "ambiguous_move", "or '1 call truco'"),
        ({**BETS, "hands": {"Ana": "7o 6o 4c", "Beto": "3e 2b rey"}}, "not_a_card", "'rey'"),
        ({**BETS, "hands": ["ancho falso 6o 4c", "3e 2b 12c"]}, "ambiguous", "'1o' or '1c'"),
        ({**BETS, "hands": ["7o " * 2000, "3e 2b 12c"]}, "bad_value", "4000"),
        ({**BETS, "dealer": "Ana"}, "bad_value", "whole number"),
        ({**BETS, "moves": ["0 envido", "1 quiero envido"]}, "ambiguous_move", "move 2"),
        ({**BETS, "moves": ["7 de oros"]}, "move_without_seat", "Move 1"),
        ({**BETS, "moves": ["El asiento 0 canta trucco"]}, "unreadable_move", "trucco"),
        ({**BETS, "moves": ["0 play 7o, and dances"]}, "unreadable_move", "'dances'"),
        ({**BETS, "shuffles": ["7o"]}, "key_of_another_game", "'shuffles'"),
    ],
)
def test_a_mistake_in_words_is_named(script, code, cause):
    verdict = judge(script)
    assert (verdict["code"], "move" in verdict) == (code, False)
    assert cause.lower() in verdict["detail"].lower()


@pytest.mark.parametrize(
    ("changes", "spanish", "english"),
    [
        (
            {"hands": {"Ana": "7o 6o 4 de copaz", "Beto": "?"}},
            "En la mano de Ana, «copaz» no es un palo. ¿Copas?",
            "In Ana's hand, 'copaz' is not a suit. Copas?",
        ),
        (
            {"hands": {"Ana": "?", "Beto": "Cavallo de oros, ?"}},
            "En la mano de Beto, «Cavallo» no es una carta. ¿Caballo?",
            "In Beto's hand, 'Cavallo' is not a card. Caballo?",
        ),
        (
            {"moves": ["Ana: truco", "Beto: kiero"]},
            "Jugada 2, Beto: no se entiende «kiero»",
            "Move 2, Beto: 'kiero' is not understood",
        ),
        (
            {"moves": ["Ana: tiró el siete de orros"]},
            "Jugada 1, Ana: «orros» no es un palo. ¿Oros?",
            "Move 1, Ana: 'orros' is not a suit. Oros?",
        ),
        (
            {"moves": ["Anna: truco"]},
            "La jugada 1, 'Anna: truco', es de «Anna», pero quienes juegan son Ana, Beto",
            "Move 1, 'Anna: truco', is by 'Anna', but the players are Ana, Beto",
        ),
    ],
)
def test_a_mistake_names_the_line_the_player_and_the_word(changes, spanish, english):
    script = {**named("Ana", "Beto"), **changes}
    assert judge(script, "es")["detail"].startswith(spanish)
    assert judge(script, "en")["detail"].startswith(english)


def test_true_claims_keep_their_place_in_the_count():
    moves = ["0 envido", "1 quiero", "0 ¡treinta y tres!", "son buenas", "1 rey de copas"]
    verdict = judge(BETS, moves=moves)
    assert (verdict["move"], verdict["code"]) == (5, "not_your_turn")


@pytest.mark.parametrize(
    ("script", "moves", "sentence"),
    [
        (BETS, ["0 truco", "1 envido", "Seat 0 accepts the truco"], "Seat 0 accepts the envido"),
        (DEDO, ["Seat 0 draws the card at position 0 of seat 0's hand"], "of seat 1's hand"),
    ],
)
def test_a_move_that_says_something_else_than_what_happens_is_illegal(script, moves, sentence):
    verdict = judge(script, moves=moves)
    assert (verdict["move"], verdict["code"]) == (len(moves), "not_as_written")
    assert sentence in verdict["detail"]


def test_a_call_in_a_game_without_calls_is_another_games_move():
    assert judge(BRISCA, moves=["0 ¡truco!"])["code"] == "move_of_another_game"


def test_each_shuffle_takes_the_next_written_order():
    moves = ["1 shuffle", "1 shuffle", "0 draw 0", "0 discard 5o 5c"]
    assert judge(DEDO, moves=moves, shuffles=["1b 5c", "5c 1b"])["winners"] == [0]
    assert judge(DEDO, moves=moves, shuffles=["5c 1b", "1b"])["code"] == "card_not_held"


def test_lines_that_say_several_things_are_read_only_while_tries_last():
    script = {**BETS, "moves": ["0 che, che, che, che, tengo 33"] * 100}
    assert run_script(script, tries=iter(range(10))).code == "too_many_clauses"
