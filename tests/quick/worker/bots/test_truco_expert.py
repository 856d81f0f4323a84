from collections import Counter
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from domain.games.truco.moves import CONTEST_OF
from domain.games.truco.signs import true_signs
from domain.table.commands import Act
from tests.support.grids import grid
from tests.support.tables import MemoryTable
from worker.bots.levels import bot_for
from worker.bots.truco.blunders import rule_out_blunders
from worker.bots.truco.deck import DECK, NO_CARD, RANK, numbered
from worker.bots.truco.expert import move_chances
from worker.bots.truco.features import FEATURES, write_features
from worker.bots.truco.from_view import legal_moves, position_from
from worker.bots.truco.inference import card_under, count_under, unseen_cards
from worker.bots.truco.position import MOVES, Move, undealt
from worker.bots.truco.training import simulator


def table_with(*hands, rules="traditional", scores=(0, 0), **options):
    """Seat 0 is the mano."""
    table = MemoryTable("truco", len(hands), rules, options).dealt(*hands)
    table.state = replace(table.state, match=replace(table.state.match, scores=scores))
    return table


def choices(table, level="expert"):
    """How often in 50 the seat that is due makes each move."""
    rng, observation, choose = Random(0), table.observation(table.due), bot_for("truco", level)
    return Counter(choose(observation, rng).short() for _ in range(50))


def flor_waits(table):
    return any(CONTEST_OF[bid.call] == "flor" for bid in table.state.match.round.unanswered)


QUICK_TABLES = [
    (2, "house", {"target": 30}),
    (2, "traditional", {}),
    (4, "traditional", {"ranking": "house", "falta": "malas_win", "flor": True}),
    (4, "traditional", {"falta": "malas_end", "malas": 9, "signals": True}),
]


@grid(
    "seats rules options",
    [
        (seats, rules, options)
        for _, rules, options in QUICK_TABLES
        for seats in (2, 4, 6)
        if seats > 2 or "signals" not in options
    ],
    lambda *table: table in QUICK_TABLES,
)
def test_the_simulator_plays_and_shows_a_round_as_the_table_does(seats, rules, options):
    rng, rounds_played = Random(seats), 0
    while rounds_played < 15:
        table = MemoryTable("truco", seats, rules, options, rng.randbytes(32)).filled()
        while not table.state.closing:
            if flor_waits(table):
                table.play(f"{table.due} decline")
            else:
                play_round_on_both(table, rng)
                rounds_played += 1


def play_round_on_both(table, rng):
    match = table.state.match
    ours = undealt(match.options, match.seats)
    ours.scores[:], ours.mano = match.scores, match.round.mano
    signers = [match.options.signals and rng.random() < 0.7 for _ in range(match.seats)]
    simulator.deal(ours, [DECK.index(card) for hand in match.round.dealt for card in hand], signers)
    for seat in np.flatnonzero(signers):
        table.play(*(f"{seat} signal {sign}" for sign in true_signs(match.round.dealt[seat])))
    while not ours.over:
        assert table.state.match.round_number == match.round_number
        observation, legal = table.observation(table.due), np.zeros(MOVES, bool)
        seen = position_from(observation)
        moves = legal_moves(observation, seen)
        simulator.write_legal(ours, legal)
        assert ours.seat == table.due
        assert np.flatnonzero(legal).tolist() == sorted(moves)
        assert features(ours) == features(seen)
        assert blunders(ours) == blunders(seen)
        # Seldom what cuts a round or a game short.
        weights = [0.2 if move.name in ("FOLD", "DECLINE", "FALTA_ENVIDO") else 1 for move in moves]
        [move] = rng.choices(list(moves), weights)
        events = table.do(Act(table.due, moves[move])).events
        simulator.make(ours, move)
    ended = next(event for event in events if event.type == "round_ended")
    assert tuple(ours.scores) == ended.scores


def features(now):
    row = np.full(FEATURES, np.nan)
    assert write_features(now, row) == FEATURES
    return row.tolist()


def blunders(now):
    possible = np.ones(MOVES, bool)
    possible[:3] = now.hands[now.seat] != NO_CARD
    rule_out_blunders(now, allowed := possible.copy())
    return {move for move in Move if allowed[move] != possible[move]}


def chance_under(table, card):
    """As seat 0 sees it, that a card still held by seat 1 is lower than this one."""
    now = position_from(table.observation(0))
    return card_under(now, 1, unseen_cards(now))[RANK[now.ranking, DECK.index(card)]]


def test_a_declared_count_gives_away_the_card_that_makes_it():
    table = table_with("4c 5b 3o", "7e 6e 4b")
    table.play("0 call envido", "1 accept", "0 play 4c", "1 play 6e", "1 play 4b")
    assert (chance_under(table, "7e"), chance_under(table, "1b")) == (0, 1)


def test_son_buenas_rules_out_the_cards_that_would_have_won_the_envido():
    def chance_of_the_ace_of_espadas(*bets):
        table = table_with("10c 11c 4o", "6e 5b 12o").play(*bets, "0 play 4o", "1 play 6e")
        return 1 - chance_under(table, "1e")

    assert chance_of_the_ace_of_espadas("0 call envido", "1 decline") > 0
    assert chance_of_the_ace_of_espadas("0 call envido", "1 accept") == 0


def test_a_flor_keeps_the_hidden_cards_to_the_suit_shown():
    table = table_with("4o 5b 3o", "4c 5c 6c", flor=True).play("0 play 4o", "1 play 4c")
    assert chance_under(table, "7o") == 1


def test_three_cards_played_leave_no_doubt_of_the_count():
    played = numbered(["7o", "4c", "2o"])
    assert [count_under(played, count) for count in (29, 30)] == [0, 1]


@pytest.mark.parametrize(
    ("last_card", "wrong"),
    [("4b", Move.ACCEPT), ("6c", Move.DECLINE), ("7c", Move.DECLINE)],
)
def test_a_last_trick_that_is_certain_leaves_one_answer_a_blunder(last_card, wrong):
    table = table_with(f"3o 5c {last_card}", "12e 2c 6o")
    table.play("0 play 3o", "1 play 12e", "0 play 5c", "1 play 2c", "1 play 6o")
    table.play("0 call truco", "1 call retruco")
    assert blunders(position_from(table.observation(0))) == {wrong, Move.FOLD}


def test_no_answer_is_a_blunder_while_a_partner_may_save_the_trick():
    table = table_with("3o 5c 4b", "12e 4c 6o", "2b 5o 6b", "4o 5b 6c")
    table.play("0 play 3o", "1 play 12e", "2 play 2b", "3 play 4o", "0 play 5c", "1 call truco")
    table.play("0 accept", "1 play 4c", "2 play 5o", "3 play 6c", "3 play 5b", "0 play 4b")
    table.play("1 play 6o", "2 call retruco", "1 call vale_cuatro")
    assert blunders(position_from(table.observation(0))) == {Move.FOLD}


def test_it_never_gives_up_a_round_that_it_cannot_lose():
    table = table_with("1e 1b 4c", "3o 5c 6b").play("0 play 1b", "1 play 5c", "0 play 4c")
    assert set(choices(table.play("1 call truco"))) <= {"accept", "call retruco"}


def test_it_does_not_pay_to_see_a_last_trick_that_it_has_lost():
    table = table_with("3o 5c 4b", "12e 2c 6o")
    table.play("0 play 3o", "1 play 12e", "0 play 5c", "1 play 2c", "1 play 6o", "0 call truco")
    assert "accept" not in choices(table.play("1 call retruco"))


def test_it_takes_the_trick_that_it_must_not_lose():
    table = table_with("3o 12c 4b", "5e 2c 6o").play("0 call truco", "1 accept")
    table.play("0 play 3o", "1 play 5e", "0 play 12c")
    assert blunders(position_from(table.observation(1))) == {Move.SECOND_CARD, Move.FOLD}
    assert set(choices(table)) <= {"play 2c", "call retruco"}


@pytest.mark.parametrize("rules", ["house", "traditional"])
@pytest.mark.parametrize(("hand", "answer"), [("7o 6o 4c", "accept"), ("12o 11o 4c", "decline")])
def test_it_stakes_the_game_on_a_falta_only_with_a_great_count(rules, hand, answer):
    table = table_with("1e 5c 4b", hand, rules=rules).play("0 call falta_envido")
    assert set(choices(table)) == {answer}


@pytest.mark.parametrize("call", ["envido", "truco"])
def test_it_does_not_decline_when_that_would_lose_the_game(call):
    def answers(scores):
        table = table_with("1e 5c 4b", "4o 5b 6c", scores=scores)
        return choices(table.play(f"0 call {call}"))

    assert answers((10, 10))["decline"] > 0
    assert answers((29, 25))["decline"] == 0


def test_with_nothing_it_bluffs_an_envido_sometimes_and_not_always():
    rng, calls = Random(0), Counter()
    for hand in ("4o 5b 6c", "12o 3b 1e", "10c 2e 5o", "11b 7c 2o"):
        table = table_with("6b 5e 4c", hand).play("0 play 6b")
        calls.update("envido" in table.choice(1, "expert", rng).short() for _ in range(25))
    assert 5 < calls[True] < 95


@pytest.mark.parametrize(
    ("hand", "scores", "answer"),
    [
        ("7c 6c 5c", (0, 0), "call contraflor_al_resto"),
        ("10c 11c 12c", (0, 0), "decline"),
        ("10c 11c 12c", (27, 0), "accept"),
    ],
)
def test_it_answers_a_flor_by_its_count_and_the_score(hand, scores, answer):
    table = table_with("1o 4o 12o", hand, scores=scores, flor=True)
    assert choices(table).most_common(1)[0][0] == answer


def test_its_chances_are_of_legal_moves_and_sum_to_one():
    observation = table_with("6b 5e 4c", "3o 7b 2b").play("0 play 6b").observation(1)
    chances = move_chances(observation)
    assert len(chances) > 1
    assert set(chances) <= set(observation.view.legal)
    assert sum(chances.values()) == pytest.approx(1)


@pytest.mark.parametrize(("call", "signs"), [("truco", "1e 1b"), ("envido", "envido")])
def test_with_a_poor_hand_it_answers_a_call_by_its_partners_signs(call, signs):
    def declines(signer, signs):
        table = table_with("3o 12c 5e", "4o 5b 6c", "2o 11c 6e", "1e 1b 7b", signals=True)
        table.play(*(f"{signer} signal {sign}" for sign in signs.split()), f"0 call {call}")
        return choices(table)["decline"]

    assert declines(3, signs) < 5 < 20 < declines(3, "nothing")
    assert declines(2, signs) == declines(2, "nothing")


def test_the_sparring_partner_bluffs():
    made = choices(table_with("4o 5b 6c", "1e 5c 4b"), "sparring")
    assert set(made) == {"call envido", "call truco", "play 6c"}
