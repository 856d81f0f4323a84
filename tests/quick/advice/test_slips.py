"""What advice recommends, what counts as a slip, and how each is explained."""

from dataclasses import replace
from random import Random

import pytest

from domain.games.escoba.moves import Continue, Stop
from domain.table.commands import Act
from tests.support.dedo_positions import (
    after_a_draw_that_pairs_nothing,
    against_a_creature_of_habit,
)
from tests.support.grids import grid
from tests.support.tables import MemoryTable
from worker.advice.adviser import judge, preferred
from worker.advice.sentences import reason_sentence, verdict_sentence


def at_score(table, *scores):
    table.state = replace(table.state, match=replace(table.state.match, scores=scores))
    return table


def hint(table, seat=None):
    observation = table.observation(table.due if seat is None else seat)
    best = preferred(observation)
    return best.short(), reason_sentence(observation, best)


def review(table, move):
    """The better move, the verdict, and all that the review says in English."""
    command = table.act(move)
    seat, played, observation = command.seat, command.action, table.observation(command.seat)
    judgement = judge(observation, played)
    verdict = verdict_sentence(table.state, seat, played, judgement)
    reason = reason_sentence(observation, judgement.best, played)
    return judgement.best.short(), judgement.verdict, f"{verdict.en}. {reason.en}"


def truco_won_by_an_ace():
    """Seat 0 has a count of 4 and the first trick, and is to lead with an ace in hand."""
    table = MemoryTable("truco").dealt("4o 1c 2e", "3b 12b 5c")
    return table.play("0 play 4o", "1 play 3b")


@pytest.mark.parametrize("scores", [(0, 0), (14, 0), (0, 14), (14, 14), (3, 12)])
def test_no_bluff_is_advised_where_a_card_wins_for_certain(scores):
    table = at_score(truco_won_by_an_ace(), *scores)
    move, reason = hint(table)
    assert move in (["play 1c"] if scores[0] == 14 else ["play 1c", "call truco"])
    assert "wins the round" in reason.en or "cannot be lost" in reason.en


def test_a_game_that_the_cards_have_won_is_not_staked_on_an_envido():
    table = MemoryTable("truco").dealt("7o 5o 1c", "3b 12b 5c")
    table.play("0 play 7o", "1 play 3b", "0 play 5o", "1 call falta_envido")
    move, reason = hint(at_score(table, 14, 0))
    assert move == "decline"
    assert reason.en.startswith("The round cannot be lost, that is enough for the game, and")


def test_a_reason_names_the_card_that_will_win_the_next_trick():
    table = MemoryTable("truco", rules="traditional").dealt("4o 5c 6b", "3b 1e 4c", dealer=1)
    observation = table.play("0 play 4o").observation(1)
    assert reason_sentence(observation, table.act("1 play 3b").action).en == (
        "The 3 of bastos makes sure of this trick, and with the ace of espadas and the 4 of copas"
        " to follow the round cannot be lost."
    )


@grid("own rivals", [(0, 0), (14, 0), (0, 14)], lambda own, rivals: rivals == 14)
def test_folding_a_round_that_is_won_is_a_slip_at_any_score_and_the_card_is_named(own, rivals):
    best, verdict, words = review(at_score(truco_won_by_an_ace(), own, rivals), "0 fold")
    assert (best, verdict) == ("play 1c", "mistake")
    assert "The ace of copas wins the round, whatever the other side holds" in words
    assert words.endswith("; folding gave up 1 point.")


@grid("own rivals", [(28, 0), (0, 27)], lambda own, rivals: not rivals)
def test_declining_an_envido_with_33_is_a_slip_when_the_game_is_all_but_decided(own, rivals):
    table = MemoryTable("truco", rules="traditional").dealt("7o 6o 4c", "3b 12e 5c", dealer=0)
    _, verdict, words = review(at_score(table.play("1 call envido"), own, rivals), "0 decline")
    assert verdict == "mistake"
    assert "A count of 33 beats 98% of the hands" in words


def test_a_bluff_is_advised_only_where_nothing_else_can_save_the_game():
    table = MemoryTable("truco").dealt("4o 2c 3e", "1b 12b 5c")
    table.play("0 play 4o", "1 play 12b", "1 play 1b")
    assert hint(at_score(table, 0, 0))[0] in ("fold", "play 2c", "play 3e")
    move, reason = hint(at_score(table, 0, 14))
    assert (move, reason.es) == (
        "call truco",
        "Las cartas ya no pueden ganar la mano, y solo un farol puede salvar la partida.",
    )


def test_in_escoba_every_missed_fifteen_is_a_slip_however_far_behind():
    table, rng, costs = MemoryTable("escoba").filled(), Random(0), []
    while not table.state.closing:
        legal = table.view(seat := table.due).legal
        if seat == 1:
            table.step("basic", rng)
            continue
        if legal[0].take:
            judgement = judge(observation := table.observation(0), legal[-1])
            assert judgement.verdict == "mistake"
            reason = reason_sentence(observation, judgement.best, legal[-1])
            assert reason.en.endswith("passed up a fifteen, which costs 1 point.")
            costs.append(judgement.cost)
        table.do(Act(0, legal[-1]))
    assert len(costs) >= 8
    assert costs[-1] == 0


@pytest.mark.parametrize("scores", [(29, 0), (0, 29)])
def test_in_brisca_throwing_an_ace_away_is_a_slip_when_the_game_is_all_but_decided(scores):
    table = MemoryTable("brisca", options={"follow": "free"})
    dealt = ["1c", "4e", "5b", "3b", "6b", "7b", "2o"]
    stock = [card for card in table.state.game.deck(table.state.match) if card not in dealt]
    table.dealt("1c 4e 5b", "3b 6b 7b", face_up="2o", stock=" ".join(stock), dealer=0)
    best, verdict, words = review(at_score(table.play("1 play 3b"), *scores), "0 play 1c")
    assert best in ("play 4e", "play 5b")
    assert verdict == "mistake"
    assert words.startswith("A mistake: it gives away points. ")
    assert words.endswith("; the ace of copas left a trick worth 21 points to a rival.")


def test_in_open_ended_escoba_the_hint_is_to_stop_while_ahead():
    table = MemoryTable("escoba", options={"rounds": "open"}).filled()
    while Stop() not in table.view(table.due).legal:
        table.step()
    hints = [preferred(at_score(table, *each).observation(0)) for each in ((5, 2), (3, 3), (2, 5))]
    assert hints == [Stop(), Continue(), Continue()]


def test_in_dedo_cagado_a_shuffle_is_advised_to_hide_the_card_just_drawn():
    move, reason = hint(after_a_draw_that_pairs_nothing(), 0)
    assert move == "shuffle"
    assert reason.en == "The others saw where the last card drawn went, and a shuffle hides it."


def test_in_dedo_cagado_the_ace_is_moved_to_where_the_rival_always_draws():
    move, reason = hint(against_a_creature_of_habit(draws=2), 0)
    assert move == "move 2 0"
    assert reason.en.startswith("The rival has always drawn from the same part of a hand")


def test_the_lowest_flor_declines_a_raise_and_says_that_it_beats_none():
    table = MemoryTable("truco", rules="traditional", options={"flor": True})
    table.dealt("10o 11o 12o", "7c 6c 5c").play("1 call contraflor_al_resto")
    move, reason = hint(table)
    assert move == "decline"
    assert reason.en.startswith("A flor of 20 beats 0% of the flores")
    assert reason.en.endswith("it is not worth risking more on it.")


def test_the_reason_for_passing_up_a_fifteen_names_the_penalty():
    table = MemoryTable("escoba").filled()
    while not (legal := table.view(table.due).legal)[0].take:
        table.step()
    reason = reason_sentence(table.observation(table.due), legal[-1])
    assert reason.en.startswith("Passing up a fifteen costs 1 point, but")
