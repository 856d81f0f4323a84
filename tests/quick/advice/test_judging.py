"""What the expert makes of a move, and what it may know when it does."""

from itertools import islice
from random import Random

import numpy as np
import pytest

from domain.cards import without
from domain.events import RoundStarted
from domain.games import GAMES
from domain.table.view import view
from tests.quick.domain.properties.card_swaps import RoundPrefix
from tests.quick.domain.properties.samples import Sample, every_table, samples
from tests.support.tables import MemoryTable
from worker.advice.adviser import judge, preferred
from worker.advice.sentences import reason_sentence, verdict_sentence
from worker.bots.observation import Observation
from worker.bots.race import Race
from worker.bots.truco.expert import move_chances
from worker.bots.truco.imagined import likely_rounds


def judged(table, move):
    command = table.act(move)
    return judge(table.observation(command.seat), command.action)


def observed(steps, seat):
    events = [event for commit, _ in steps for event in commit.events]
    start = max(at for at, event in enumerate(events) if isinstance(event, RoundStarted))
    return Observation(
        view(steps[-1][1], seat), lambda: [e.seen_by(seat) for e in events[start:]], True
    )


def twin_positions(name, rng):
    """At each move: the seat that is due, in the real deal and with its unseen cards swapped."""
    table = MemoryTable(name, 2, "traditional", bots=("basic", "basic"))
    states = [table.state]
    while table.step("basic", rng) and not table.state.closing:
        states.append(table.state)
        sample, seat = Sample(name, table.secret, table.commits, states, {}), table.due
        prefix = RoundPrefix(sample, table.state.match.round_number, len(states) - 1, seat)
        if twins := prefix.swapped_pair(rng):
            yield seat, twins


@pytest.mark.parametrize("name", ["truco", "brisca", "escoba"])
def test_swapping_cards_that_the_seat_never_saw_changes_neither_hint_nor_review(name):
    rng = Random(0)
    for seat, twins in islice(twin_positions(name, rng), 20):
        played, answers = rng.choice(view(twins[0][-1][1], seat).legal), []
        for steps in twins:
            judgement = judge(observation := observed(steps, seat), played)
            sentence = verdict_sentence(steps[-1][1], seat, played, judgement)
            reason = reason_sentence(observation, judgement.best, played)
            answers.append((preferred(observation), judgement, sentence, reason))
        assert answers[0] == answers[1]
        if judgement.cost:
            return
    pytest.fail("No move had a cost to compare")


@every_table
def test_a_move_can_be_judged_under_any_options(name, seats):
    for sample in samples(name, seats)[:: 1 + len(samples(name, seats)) // 3]:
        rng = sample.rng("review")
        (at,) = sample.positions(1, rng)
        steps = [*zip(sample.commits, sample.states, strict=True)][: at + 1]
        seat = rng.choice(sample.states[at].to_act)
        observation = observed(steps, seat)
        played = rng.choice(observation.view.legal)
        judgement = judge(observation, played)
        assert 0 <= judgement.cost <= 1
        assert verdict_sentence(sample.states[at], seat, played, judgement).es


def test_in_truco_folding_the_best_hand_is_a_mistake():
    table = MemoryTable("truco", 2, "traditional").dealt("1e 1b 7e", "4o 5c 6b")
    judgement = judged(table, "0 fold")
    assert judgement.verdict == "mistake"
    assert 0.1 < judgement.cost < 0.35


def test_in_truco_a_move_that_the_strategy_sometimes_makes_costs_nothing():
    rng, table, rarer = Random(0), MemoryTable("truco", 2, "traditional").filled(), []
    while len(rarer) < 20:
        chances = move_chances(observation := table.observation(table.due))
        moves = [move for move in chances if 0.02 <= chances[move] < max(chances.values())]
        rarer += [(move.type, judge(observation, move).cost) for move in moves]
        table.step("expert", rng)
    assert ("call", 0) in rarer
    assert {cost for _, cost in rarer} == {0}


def test_in_truco_a_declared_count_limits_the_hands_imagined():
    table = MemoryTable("truco", 2, "traditional").dealt("4o 5c 6b", "7c 6c 1e")
    table.play("0 call envido", "1 accept", "0 play 4o", "1 play 7c", "1 play 1e")
    rounds = [*likely_rounds(table.observation(0), 8, 8, Random(0))]
    assert {each.match.round.hands[1] for each in rounds} == {("6c",)}


def test_in_truco_the_hands_imagined_fit_a_partners_signs_unless_they_must_be_lies():
    def with_both_aces(*signs):
        table = MemoryTable("truco", 4, "traditional", {"signals": True})
        table.dealt("4o 5c 7e", "3o 6c 2e", "1e 1b 4c", "5o 6b 2b").play(*signs)
        rounds = [*likely_rounds(table.observation(0), 8, 8, Random(0))]
        assert rounds
        return [any({"1e", "1b"} <= {*hand} for hand in each.match.round.hands) for each in rounds]

    assert all(with_both_aces("2 signal 1e", "2 signal 1b"))
    assert not all(with_both_aces("1 signal 1e", "1 signal 1b"))
    assert not all(with_both_aces("2 signal 1e", "2 signal 1b", "2 signal 7e"))


def test_in_escoba_passing_over_an_escoba_with_the_seven_of_oros_is_a_mistake():
    table = MemoryTable("escoba", 2, "traditional", {"target": None})
    hands, face_up = ("7o 12c 12b", "3c 4c 5c"), "1c 2c 2b 3b"
    deck = GAMES["escoba"].deck(table.state.match)
    stock = " ".join(card for card in deck if card not in " ".join([*hands, face_up]).split())
    judgement = judged(table.dealt(*hands, face_up=face_up, stock=stock), "0 play 12c take 2c 3b")
    assert (judgement.best.card, judgement.verdict) == ("7o", "mistake")


@pytest.mark.parametrize(
    ("name", "options"), [("brisca", {"target": 1}), ("escoba", {"target": None})]
)
def test_with_every_card_known_a_move_costs_the_game_half_of_it_or_nothing(name, options):
    costs = set()
    for seed in range(100):
        table = MemoryTable(name, 2, "traditional", options, bytes([seed]) * 32).filled()
        while table.view(0).state.stock_size or sum(table.view(0).state.hand_sizes) > 4:
            table.step()
        costs |= {
            judge(table.observation(table.due), move).cost for move in table.view(table.due).legal
        }
        if 1 in costs:
            break
    assert 1 in costs
    assert costs <= {0, 0.5, 1}


def dedo_cagado(own, rivals):
    """Seat 0 holds `own` once its pairs are down, and seat 1 is to draw."""
    table = MemoryTable("dedo_cagado", options={"discard": "automatic"})
    pairs = without(table.state.game.deck(table.state.match), *own.split(), *rivals.split())
    return table.dealt(" ".join([*pairs, own]), rivals, dealer=0)


def test_in_dedo_cagado_a_blind_draw_costs_nothing_and_a_known_ace_much():
    table = dedo_cagado("1b 2o 3o 4o", "2c 3c 4c")
    assert {judged(table, f"1 draw {place}").cost for place in range(4)} == {0}
    table.play("1 draw 0", "0 draw 0", "1 draw 0")
    # Seat 1 holds the 4 and then the ace, which seat 0 saw go. Drawing the 4 wins at once.
    assert judged(table, "0 draw 0").cost == 0
    assert judged(table, "0 draw 1").cost == pytest.approx(2 / 3, abs=0.08)


def test_in_dedo_cagado_too_swapping_unseen_cards_changes_neither_hint_nor_review():
    one, other = (
        judged(dedo_cagado("1b 2o 3o 4o", rivals).play("1 draw 0"), "0 draw 3")
        for rivals in ("2c 3c 4c", "4c 2c 3c")
    )
    assert one == other
    assert one.cost > 0


@pytest.mark.parametrize(
    ("scores", "exact"), [((1, 0), 11 / 16), ((2, 0), 7 / 8), ((2, 1), 3 / 4), ((3, 2), 1)]
)
def test_the_chance_from_a_score_is_near_the_exact_one_in_a_race_to_three(scores, exact):
    assert Race(0.5, 1, 3).win_chance(np.array(scores), 0) == pytest.approx(exact, abs=0.025)
