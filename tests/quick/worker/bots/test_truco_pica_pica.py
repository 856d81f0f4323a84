"""Bots and advice in duels."""

from dataclasses import replace
from random import Random

import pytest

from domain.games.truco.moves import Accept, DuelStarted
from tests.support.duels import HANDS, duelling
from tests.support.tables import MemoryTable
from worker.advice.adviser import judge, preferred
from worker.bots.levels import LEVELS
from worker.bots.truco.deck import DECK
from worker.bots.truco.expert import move_chances
from worker.bots.truco.from_view import position_from
from worker.bots.truco.imagined import likely_rounds
from worker.bots.truco.inference import unseen_cards
from worker.bots.truco.position import falta

FIRST_DUEL = ("0 call envido", "3 accept", "0 4c", "3 4b", "0 fold")


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_plays_its_duels_and_makes_no_sign(level):
    table, rng = duelling(signals=True, target=200), Random(level)
    seats = tuple(replace(seat, bot=level) for seat in table.state.seats)
    table.state, dealt = replace(table.state, seats=seats), len(table.events)
    while table.state.match.round_number == 2:
        assert table.step(level, rng).events[0].type != "sign_made"
    assert [each.duel for each in table.events[dealt:] if isinstance(each, DuelStarted)] == [2, 3]


@pytest.mark.parametrize(
    "moves",
    [(), ("0 call truco",), ("0 call falta_envido",), ("0 5o", "1 call truco", "0 call retruco")],
)
def test_the_expert_plays_a_duel_as_a_round_for_two_at_the_real_score(moves):
    for_two = MemoryTable("truco", 2, "traditional", {"falta": "malas_end", "malas": 20})
    for_two.dealt(HANDS[2], HANDS[5])
    for_two.state = replace(for_two.state, match=replace(for_two.state.match, scores=(14, 9)))
    for_two.play(*moves)
    earlier = ("0 call truco", "3 decline", "1 call truco", "4 decline")
    duel = duelling(
        *earlier, *[f"{2 + 3 * int(move[0])}{move[1:]}" for move in moves], scores=(13, 8)
    )
    assert move_chances(duel.observation(duel.due)) == move_chances(
        for_two.observation(for_two.due)
    )


def test_the_expert_knows_what_the_falta_pays_and_which_cards_earlier_duels_showed():
    now = position_from(duelling(*FIRST_DUEL).observation(1))
    assert (now.seats, falta(now, 0), falta(now, 1)) == (2, 6, 6)
    seen = {card for card, is_unseen in zip(DECK, unseen_cards(now), strict=False) if not is_unseen}
    assert seen == {"4c", "4b", "7o", *HANDS[1].split()}


def test_the_expert_accepts_a_falta_that_would_cost_more_to_decline():
    table = duelling("0 call envido", "3 call envido", "0 call real_envido", "3 call falta_envido")
    assert move_chances(table.observation(0)) == {Accept(): 1}


def test_a_review_imagines_only_the_rivals_hand_and_no_card_that_has_been_seen():
    rounds = [*likely_rounds(duelling(*FIRST_DUEL, "1 6c").observation(4), 48, 48, Random(0))]
    assert len(rounds) == 48
    for each in rounds:
        assert "6c" in (hand := each.match.round.dealt[1])
        assert not {"4c", "4b", "7o", *HANDS[4].split()}.intersection(hand)


@pytest.mark.parametrize(("earlier", "seat"), [((), 0), (("0 fold", "1 fold", "2 12e"), 5)])
def test_folding_a_winning_hand_is_a_slip_in_any_duel(earlier, seat):
    table = duelling(*earlier)
    assert judge(table.observation(seat), table.act(f"{seat} fold").action).verdict != "fine"
    assert preferred(table.observation(seat)) in table.view(seat).legal
    assert preferred(table.observation(1)) is None
