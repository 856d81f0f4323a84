from collections import Counter
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from domain.games.truco.moves import CONTEST_OF
from domain.table.commands import Act
from tests.domain.properties.samples import slow_unless
from tests.support.tables import MemoryTable
from worker.bots.levels import bot_for
from worker.bots.truco.blunders import blunders
from worker.bots.truco.deck import DECK, RANK, numbered
from worker.bots.truco.features import features
from worker.bots.truco.from_view import legal_moves, rounds_from
from worker.bots.truco.inference import card_under, count_under
from worker.bots.truco.network import Network, move_chances
from worker.bots.truco.rounds import Move
from worker.bots.truco.training import simulator
from worker.bots.truco.training.optimiser import Optimiser, gradients
from worker.bots.truco.training.ppo import train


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


@pytest.mark.parametrize(
    ("seats", "rules", "options"),
    [
        slow_unless(seats == quick_seats, seats, rules, options)
        for quick_seats, rules, options in [
            (2, "house", {"target": 30}),
            (2, "traditional", {}),
            (4, "traditional", {"ranking": "house", "falta": "malas_win", "flor": True}),
        ]
        for seats in (2, 4, 6)
    ],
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
    hands = np.array([list(map(numbered, match.round.dealt))])
    ours = simulator.begin(
        match.options, np.array([match.scores]), np.array([match.round.mano]), hands
    )
    over = False
    while not over:
        assert table.state.match.round_number == match.round_number
        seat, observation = simulator.to_act(ours), table.observation(table.due)
        seen = rounds_from(observation)
        moves = legal_moves(observation, seen)
        assert seat == table.due
        assert np.flatnonzero(simulator.legal(ours, seat)).tolist() == sorted(moves)
        np.testing.assert_array_equal(features(ours, seat), features(seen, seat))
        # Seldom what cuts a round or a game short.
        weights = [0.2 if move.name in ("FOLD", "DECLINE", "FALTA_ENVIDO") else 1 for move in moves]
        [move] = rng.choices(list(moves), weights)
        events = table.do(Act(table.due, moves[move])).events
        [over] = simulator.make(ours, seat, np.array([move]))
    ended = next(event for event in events if event.type == "round_ended")
    assert tuple(ours.scores[0]) == ended.scores


def chance_under(table, card):
    """As seat 0 sees it, that a card still held by seat 1 is lower than this one."""
    under = card_under(rounds_from(table.observation(0)), np.array([0]))
    return under[0, 0, RANK["traditional"][DECK.index(card)]]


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
    played = np.array([numbered(["7o", "4c", "2o"])] * 2)
    assert count_under(played, np.array([29, 30])).tolist() == [0, 1]


@pytest.mark.parametrize(
    ("last_card", "wrong"),
    [("4b", {Move.ACCEPT}), ("6c", {Move.DECLINE, Move.FOLD}), ("7c", {Move.DECLINE, Move.FOLD})],
)
def test_a_last_trick_that_is_certain_leaves_one_answer_a_blunder(last_card, wrong):
    table = table_with(f"3o 5c {last_card}", "12e 2c 6o")
    table.play("0 play 3o", "1 play 12e", "0 play 5c", "1 play 2c", "1 play 6o")
    observation = table.observation(0)
    assert set(blunders(observation.view.state, rounds_from(observation), 0)) == wrong


def test_no_answer_is_a_blunder_while_a_partner_may_save_the_trick():
    table = table_with("3o 5c 4b", "12e 4c 6o", "2b 5o 6b", "4o 5b 6c")
    table.play("0 play 3o", "1 play 12e", "2 play 2b", "3 play 4o", "0 play 5c", "1 call truco")
    table.play("0 accept", "1 play 4c", "2 play 5o", "3 play 6c", "3 play 5b", "0 play 4b")
    observation = table.observation(0)
    assert not set(blunders(observation.view.state, rounds_from(observation), 0))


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


def test_the_sparring_partner_bluffs():
    made = choices(table_with("4o 5b 6c", "1e 5c 4b"), "sparring")
    assert set(made) == {"call envido", "call truco", "play 6c"}


def test_the_gradients_are_those_of_the_network():
    rng = np.random.default_rng(0)
    network, inputs = Optimiser((4, 5, 2), rng).network, rng.normal(size=(6, 4))
    found = gradients(network, network.layers(inputs), np.ones((6, 2)))
    for array, gradient in zip([*network.weights, *network.biases], found, strict=True):
        before, nudge = network(inputs).sum(axis=1).mean(), 1e-4 * rng.normal(size=array.shape)
        array += nudge
        change = network(inputs).sum(axis=1).mean() - before
        assert change == pytest.approx((gradient * nudge).sum(), rel=0.02)


def test_a_short_training_learns_something_and_is_the_same_for_a_seed(tmp_path):
    now = rounds_from(table_with("1e 5c 4b", "3o 5b 6c").observation(0))
    seen, legal = features(now, now.due), simulator.legal(now, now.due)

    def chances_of_folding():
        for strategy in train(3, 24, np.random.default_rng(3)):
            strategy.save(tmp_path / "strategy.npz")
            yield move_chances(Network.load(tmp_path / "strategy.npz")(seen), legal)[0, Move.FOLD]

    first, *_, last = chances = list(chances_of_folding())
    assert last < first
    assert list(chances_of_folding()) == chances
