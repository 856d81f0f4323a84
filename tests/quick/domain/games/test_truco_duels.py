from dataclasses import replace
from functools import reduce

import pytest

from domain.games import GAMES
from domain.language import Translator
from service.queries.sheets import sheet_of
from tests.quick.domain.games.dealt_round import CHANCE, unstarted
from tests.support.duels import duelling

TRUCO = GAMES["truco"]


def next_deal(match):
    return reduce(TRUCO.evolve, TRUCO.next_round(match, CHANCE), match)


def kinds(commit):
    return [event.type for event in commit.events]


@pytest.mark.parametrize(
    ("seats", "rules", "flor"),
    [
        (2, "traditional", False),
        (4, "traditional", False),
        (6, "house", False),
        (6, "traditional", True),
    ],
)
def test_pica_pica_needs_six_seats_traditional_bets_and_no_flor(seats, rules, flor):
    refusal = TRUCO.resolve(rules, seats, {"pica_pica": True, "flor": flor})
    assert refusal.code == "conflicting_options"
    assert "pica-pica needs 6 seats, traditional bets and no flor" in refusal.detail(Translator())


@pytest.mark.parametrize(
    ("scores", "has_duels"),
    [((4, 4), False), ((0, 5), True), ((24, 24), True), ((25, 10), False), ((3, 25), False)],
)
@pytest.mark.parametrize("pica_pica", [True, False])
def test_duels_need_a_leader_with_5_points_who_lacks_more_than_5(scores, has_duels, pica_pica):
    match = replace(unstarted("truco", 6, "traditional", pica_pica=pica_pica), scores=scores)
    assert bool(TRUCO.view(next_deal(match), None).duels) == (has_duels and pica_pica)


@pytest.mark.parametrize(("direction", "dealer"), [("anticlockwise", 0), ("clockwise", 4)])
def test_the_deal_passes_once_after_the_third_duel_and_every_other_round_has_duels(
    direction, dealer
):
    table = duelling(direction=direction)
    for seat in range(3):
        view = table.view(None)
        assert (view.round, view.dealer, view.to_act, view.state.mano) == (2, 5, (seat,), seat)
        assert view.state.duels[-1].seats == (seat, seat + 3)
        table.play(f"{seat} fold")
    view = table.view(None)
    assert (view.round, view.dealer, view.state.duels) == (3, dealer, ())
    while table.view(None).round == 3:
        table.play(f"{table.due} fold")
    assert table.view(None).state.duels[0].seats[0] == (table.view(None).dealer + 1) % 6


@pytest.mark.parametrize("seat", [0, 2, 3, 5])
@pytest.mark.parametrize("calls", [(), ("1 call truco",)])
def test_a_seat_outside_the_duel_may_do_nothing(seat, calls):
    table = duelling("0 fold", *calls, signals=True)
    view = table.view(seat)
    assert (len(view.state.hand), list(view.legal), view.state.stakes) == (3, [], {})
    for move in ("accept", "decline", "fold", "call envido", "call retruco", view.state.hand[0]):
        assert table.refusal(table.act(f"{seat} {move}")) in ("not_your_turn", "call_waiting")


def test_nobody_signs_in_a_round_of_duels():
    table = duelling(signals=True)
    for seat in range(6):
        assert table.refusal(table.act(f"{seat} signal 1e")) == "sign_in_duels"
        assert TRUCO.next_sign(table.view(seat).state, seat) is None


def test_each_duel_has_its_own_stake_envido_and_bonus_for_an_early_fold():
    table = duelling("0 call envido", "3 decline", "0 call truco", "3 accept", "0 1e", "3 fold")
    table.play("1 call envido", "4 decline", "1 fold", "2 fold")
    sheet = sheet_of(table.state, table.events, 2, Translator("es"))
    assert [(line.label, line.points) for line in sheet.lines] == [
        ("Duelo 1 (bazas)", [3, 0]),
        ("Duelo 2 (bazas)", [1, 1]),
        ("Duelo 3 (bazas)", [0, 2]),
    ]
    assert table.state.match.scores == (14, 11)


@pytest.mark.parametrize("falta", ["leader", "malas_win", "malas_end"])
@pytest.mark.parametrize(("answer", "scores"), [("accept", (16, 8)), ("decline", (10, 15))])
def test_an_accepted_falta_pays_6_whatever_came_before_it(falta, answer, scores):
    calls = ("0 call envido", "3 call envido", "0 call real_envido", "3 call falta_envido")
    table = duelling(*calls, falta=falta)
    assert table.view(0).state.stakes["accept"].model_dump() == {"win": 6, "lose": 6}
    assert table.play(f"0 {answer}").state.match.scores == scores


def test_a_duels_own_mano_wins_equal_counts_and_leads_after_a_parda():
    hands = ("1e 7o 4c", "3b 4b 6c", "5o 6o 12e", "1b 5e 11c", "3e 4e 7b", "2b 7e 3c")
    table = duelling("0 fold", "1 call envido", "4 accept", "1 3b", "4 3e", hands=hands)
    assert (table.view(None).state.duels[1].points, table.state.to_act) == ((0, 2), (1,))


def test_the_game_ends_in_the_duel_that_reaches_the_target():
    table = duelling("0 call falta_envido", "3 accept", scores=(24, 8))
    assert kinds(table.commits[-1])[-3:] == ["round_ended", "game_ended", "table_closed"]
    assert (table.state.match.winners, len(table.view(None).state.duels)) == ((0,), 1)


def test_a_finished_duel_shows_only_the_cards_played_and_the_proof_of_its_envido():
    table = duelling("0 call envido", "3 accept", "0 4c", "3 fold")
    seen = table.view(None).state.model_dump_json()
    assert [card for card in ("1e", "7o", "4c", "4b", "5e", "11c") if f'"{card}"' in seen] == [
        "7o",
        "4c",
    ]
    assert kinds(table.commits[-1])[-2:] == ["cards_shown", "duel_started"]
