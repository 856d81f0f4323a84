"""A readable script is valid, or has a first illegal move."""

import random
from functools import reduce

import pytest

from domain.chance import FairChance
from domain.events import CardsDealt
from domain.games import GAMES
from domain.language import LANGUAGES, Translator
from domain.referee.script import Script
from domain.referee.script_run import run_script
from domain.referee.transcript import transcript
from tests.quick.domain.referee.scripts import (
    BRISCA,
    CASES,
    DEDO,
    ESCOBA,
    TRUCO,
    as_expected,
    judge,
)

every_case = pytest.mark.parametrize("case", CASES, ids=[case["name"] for case in CASES])
WHOLE_ESCOBA = next(c for c in CASES if c["game"] == "escoba" and c["expect"].get("over") == "game")


@every_case
def test_each_case_gets_its_verdict(case):
    assert as_expected(judge(case), case), judge(case)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_points_explain_the_scores_and_are_in_the_transcript(language):
    for case in (case for case in CASES if case["expect"]["valid"]):
        verdict = judge(case, language)
        lines = [line.strip() for line in transcript(1, run_script(case), Translator(language))]
        scores = list(case.get("scores", [0] * len(verdict["scores"])))
        for award in verdict["points"]:
            scores[award["side"]] += award["points"]
            assert award["sentence"] in lines
        assert scores == verdict["scores"]


@pytest.mark.parametrize("rules", ["house", "traditional"])
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_round_that_was_dealt_and_played_is_judged_as_it_went(game, rules):
    pick = random.Random(3).choice
    for seats in game.seat_counts:
        chance = FairChance(b"secret", f"table-{seats}", ())
        match = game.start(seats, game.resolve(rules, seats, {}))
        opening = game.next_round(match, chance)
        match, moves = reduce(game.evolve, opening, match), []
        while not match.over:
            seat, action = pick([(s, act) for s in range(seats) for act in game.legal(match, s)])
            match = reduce(game.evolve, game.decide(match, seat, action, chance), match)
            moves.append(f"{seat} {action.short()}")
        deal = next(event for event in opening if isinstance(event, CardsDealt))
        script = {"game": game.name, "rules": rules, "dealer": match.dealer, "moves": moves}
        script |= {"hands": deal.hands, "stock": deal.stock}
        script |= {game.face_up_key: deal.face_up} if game.face_up_key else {}

        run = run_script(script)
        assert (run.illegal_move, run.match) == (None, match)


def test_a_script_has_a_key_for_every_games_face_up_cards():
    assert {game.face_up_key for game in GAMES.values()} - {None} <= set(Script.model_fields)


@pytest.mark.parametrize(
    ("script", "move", "code"),
    [
        (TRUCO, "0 draw 0", "move_of_another_game"),
        (TRUCO, "0 play 7o take 3e", "move_of_another_game"),
        (BRISCA, "0 call truco", "move_of_another_game"),
        (ESCOBA, "0 exchange 1c", "move_of_another_game"),
        (DEDO, "0 play 5o", "move_of_another_game"),
        (TRUCO, "0 call real_envido", "not_in_house_bets"),
        (TRUCO, "0 play 1e", "card_not_held"),
        (TRUCO, "0 play 8o", "card_not_held"),
        (TRUCO, "2 play 7o", "no_such_seat"),
        (TRUCO, "-1 play 3e", "no_such_seat"),
        (DEDO, "2 shuffle", "no_such_seat"),
        (DEDO, "0 draw 2", "no_such_position"),
        (DEDO, "0 draw -1", "no_such_position"),
        (DEDO, "1 move 0 2", "no_such_position"),
        (ESCOBA, "0 stop", "no_vote_now"),
    ],
)
def test_a_move_that_is_well_formed_but_impossible_here_is_illegal(script, move, code):
    verdict = judge(script, moves=[move])
    assert (verdict["valid"], verdict["move"], verdict["code"]) == (False, 1, code)


def test_the_first_illegal_move_is_the_one_named():
    assert judge(TRUCO, moves=["0 play 7o", "0 play 6o", "1 draw 0"])["move"] == 2


@pytest.mark.parametrize("move", ["0 continue", "0 stop", "0 play 1c", "9 fold"])
def test_an_open_ended_round_ends_with_no_vote(move):
    script = {**WHOLE_ESCOBA, "options": {**WHOLE_ESCOBA["options"], "rounds": "open"}}
    assert (judge(script)["over"], judge(script)["to_act"]) == ("round", [])
    verdict = judge(script, moves=[*script["moves"], move])
    assert (verdict["move"], verdict["code"]) == (len(script["moves"]) + 1, "round_over")


def test_no_move_follows_the_end_of_the_game():
    verdict = judge(DEDO, moves=["0 draw 0", "0 discard 5o 5c", "1 shuffle"])
    assert (verdict["move"], verdict["code"]) == (3, "game_over")


def test_a_shuffle_leaves_the_order_as_it_is():
    assert judge(DEDO, moves=["1 shuffle", "0 draw 0", "0 discard 5o 5c"])["winners"] == [0]


@pytest.mark.parametrize("empty", ["", " ", []])
def test_a_dedo_cagado_seat_with_an_empty_hand_is_safe_from_the_start(empty):
    verdict = judge(DEDO, hands=[empty, "5o", "5c 1b"])
    assert (verdict["scores"], verdict["to_act"]) == ([1, 0, 0], [1])


def test_scores_past_the_target_are_taken_as_given():
    verdict = judge(BRISCA, scores=[31, 31], moves=["0 play 4c"])
    assert (verdict["over"], verdict["scores"], verdict["to_act"]) == (None, [31, 31], [1])


def test_a_transcript_shows_the_cards_that_were_drawn():
    script = {**BRISCA, "stock": "12b 11b", "moves": ["0 play 4c", "1 play 7c"]}
    lines = [line.strip() for line in transcript(1, run_script(script), Translator())]
    assert [line for line in lines if "now holds" in line] == [
        "Seat 0 now holds 5e 6b 11b",
        "Seat 1 now holds 1e 3o 12b",
    ]
