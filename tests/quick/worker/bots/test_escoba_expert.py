from dataclasses import replace
from random import Random

import numpy as np
import pytest

from domain.cards import DECKS, without
from domain.games.escoba.fifteen import total
from domain.table.commands import Act, Leave
from tests.support.grids import grid
from tests.support.tables import MemoryTable
from worker.bots.escoba import endgame
from worker.bots.escoba.features import FEATURES, features
from worker.bots.escoba.from_view import (
    action_for,
    bits_of,
    greed_from,
    odds_from,
    position_of,
    rules_of,
)
from worker.bots.escoba.inference import MOST_CAPTURES, even_odds
from worker.bots.escoba.lookahead import NETWORK, likely_replies
from worker.bots.escoba.network import MARGINS, OUTPUTS, points_to_come
from worker.bots.escoba.plays import after, plays_in
from worker.bots.escoba.scoring import final_points
from worker.bots.escoba.training import generation
from worker.bots.escoba.training.rivals import draw_rivals, rival_play
from worker.bots.escoba.training.selfplay import play_round
from worker.bots.network import Network


def dealt(hand, other, table, rules="traditional", **options):
    """Seat 0 is to play, and the rest of the deck is the stock."""
    stock = without(DECKS[options.get("deck", 40)], *f"{hand} {other} {table}".split())
    game = MemoryTable("escoba", rules=rules, options={"opening_escoba": False} | options)
    return game.dealt(hand, other, face_up=table, stock=" ".join(stock))


def later(game, **fields):
    match = game.state.match
    game.state = replace(game.state, match=replace(match, round=replace(match.round, **fields)))
    return game


def read(game, seat):
    view = game.view(seat)
    rules = rules_of(view.options, len(view.seats))
    return rules, position_of(rules, view)


def odds_on_seat_0(game, greed=1):
    return odds_from(*read(game, 1), game.observation(1).history(), greed)[0]


def one_round(seed):
    rng = Random(seed)
    seats = rng.randint(2, 6)
    options = {
        "deck": rng.choice(list(DECKS)),
        "sides": rng.choice([sides for sides in range(2, 7) if seats % sides == 0]),
        "must_capture": rng.choice(["penalty", "hand", "card"]),
        "penalty": rng.randrange(3),
        "sweep": rng.choice(["any", "four_cards"]),
        "opening_escoba": rng.random() < 0.5,
        "scoring": rng.choice(["sevens", "setenta", "fournier"]),
        "direction": rng.choice(["clockwise", "anticlockwise"]),
    }
    return MemoryTable("escoba", seats, options=options, secret=rng.randbytes(32)).filled()


def true_position(game):
    """The position with every hand and every penalty as it really is."""
    rules, position = read(game, game.due)
    now = game.state.match.round
    points = [
        escobas - rules.penalty * sum(now.missed[side :: rules.sides])
        for side, escobas in enumerate(now.escobas)
    ]
    hands = [bits_of(hand, rules.deck) for hand in now.hands]
    return rules, position._replace(hands=hands, points=points)


@pytest.mark.parametrize("level", ["expert", "sparring"])
@pytest.mark.parametrize(
    ("hand", "table", "play"),
    [
        pytest.param("5b 12c 2e", "4c 6e", "play 5b take 4c 6e", id="makes an escoba"),
        pytest.param("10b 5e 2c", "7o 12e 12c 11b", "play 10b take 7o", id="takes the 7 of oros"),
        pytest.param("2b 12c 1e", "3c 4e", "play 12c", id="leaves no escoba"),
    ],
)
def test_the_plainly_right_play_is_made(level, hand, table, play):
    assert dealt(hand, "3b 3e 4b", table).choice(0, level).short() == play


@pytest.mark.parametrize(("gone", "play"), [("6", "play 4b"), ("5", "play 5b")])
def test_expert_leaves_the_total_that_no_card_still_out_can_sweep(gone, play):
    game = dealt("4b 5b", "1c 2c", "2e 3e")
    pile = without([gone + suit for suit in "oceb"], "5b")
    stock = without(game.state.match.round.stock, *pile)
    later(game, stock=stock, captured=((), pile))
    assert game.choice(0, "expert").short() == play


def test_a_card_laid_down_says_that_the_hand_holds_nothing_that_captures():
    odds = odds_on_seat_0(dealt("1b 2b 3b", "1c 2c 3c", "12e 11e", "house").play("0 play 1b"))
    assert [value for value in range(1, 11) if odds[value] < 0.1] == [5, 6]


def test_a_small_capture_says_that_the_hand_holds_no_escoba():
    game = dealt("5b 2b 3b", "1c 2c 3c", "12e 1e").play("0 play 5b take 12e")
    assert [value for value, odds in enumerate(odds_on_seat_0(game)) if odds < 0.1] == [4]


def test_a_capture_that_would_leave_an_escoba_may_have_been_passed_over_by_a_wary_seat():
    """A 5 takes the rey and leaves the caballo, which any 6 sweeps."""
    game = dealt("1b 2b 3b", "1c 2c 3c", "12e 11e").play("0 play 1b")
    wary, greedy = (odds_on_seat_0(game, greed) for greed in (0, 1))
    assert greedy[5] < greedy[2] / 5
    assert wary[5] > wary[2] / 2


def test_an_inference_lapses_with_the_next_deal():
    game = dealt("1b", "1c", "12e 11e", "house").play("0 play 1b", "1 play 1c")
    assert set(odds_on_seat_0(game)) == {1}


def test_expert_fears_an_escoba_less_from_a_seat_that_has_shown_it_lacks_the_card():
    game = dealt("11b 1e 1c", "3b 4c 4e", "12e", "house", penalty=100).play("0 play 1e")
    rules, position = read(game, 1)
    odds = odds_from(rules, position, game.observation(1).history(), greed=0.5)
    leaves_ten = position._replace(table=bits_of(["12e"], 40), due=0)
    informed, blind = (features(rules, leaves_ten, 1, each)[1] for each in (odds, even_odds(2)))
    assert informed < blind / 10


@pytest.mark.parametrize(("level", "is_greedy"), [("basic", True), ("sparring", False)])
def test_a_round_of_play_tells_a_greedy_seat_from_a_wary_one(level, is_greedy):
    verdicts = []
    for seed in range(10):
        game = MemoryTable("escoba", rules="traditional", secret=Random(seed).randbytes(32))
        game.filled()
        while game.state.match.round.stock:
            game.step(level)
        verdicts.append(
            greed_from(*read(game, game.due), game.observation(game.due).history()) > 0.5
        )
    assert verdicts.count(is_greedy) >= 8


def test_only_a_greedy_seat_is_expected_to_take_a_card_and_leave_an_escoba():
    """Of 35 unseen cards eight capture, and each capture leaves a table that one card sweeps."""
    rules, position = read(dealt("1b 2b 3b", "1c 2c 3c", "11e 12e"), 0)
    chances = [
        likely_replies(rules, position._replace(due=1), even_odds(2)[1], greed) for greed in (0, 1)
    ]
    wary, greedy = (sum(each[play] for play in each if play.take) for each in chances)
    assert [sum(each.values()) for each in chances] == pytest.approx([1, 1])
    assert wary < greedy - 0.1
    assert greedy == pytest.approx(1 - (27 / 35) ** 3, abs=0.03)


def best_lead(game, match, side):
    """By trying every line with the real rules."""
    if match.over:
        return match.scores[side] - match.scores[1 - side]
    leads = [lead_after(game, match, side, action) for action in game.legal(match, match.round.due)]
    return max(leads) if match.round.due == side else min(leads)


def lead_after(game, match, side, action):
    for event in game.decide(match, match.round.due, action, None):
        match = game.evolve(match, event)
    return best_lead(game, match, side)


@grid("seed", range(8), lambda seed: seed < 4)
def test_against_a_seat_that_never_errs_the_last_deal_is_played_perfectly(monkeypatch, seed):
    monkeypatch.setattr(endgame, "MISTAKE_CHANCE", 0)
    options = {"must_capture": "card", "scoring": ("setenta", "fournier")[seed % 2], "rounds": 2}
    table = MemoryTable("escoba", options=options, secret=Random(seed).randbytes(32)).filled()
    while table.state.match.round.stock:
        table.step("sparring")
    game, match, seat = table.state.game, table.state.match, table.due
    rules, position = read(table, seat)
    play = endgame.solve(rules, position, even_odds(2), endgame.GameScore((0, 0), None, False), 0)
    choice = action_for(play, rules.deck)
    assert lead_after(game, match, seat, choice) == best_lead(game, match, seat)


@grid("seed", range(8), lambda seed: seed < 4)
def test_a_last_deal_that_decides_the_game_gets_the_best_result_there_is(seed):
    table = MemoryTable("escoba", secret=Random(seed).randbytes(32)).filled()
    while sum(map(len, table.state.match.round.hands)) > 5 or table.state.match.round.stock:
        table.step("sparring")
    game, match, seat = table.state.game, table.state.match, table.due
    lead = lead_after(game, match, seat, table.choice(seat, "expert"))
    assert np.sign(lead) == np.sign(best_lead(game, match, seat))


def test_of_two_equal_last_plays_expert_makes_the_one_that_baits_an_escoba():
    """The 5 can then take the sota and the 2, which leaves the 7 for the other sota to sweep."""
    game = dealt("2b 10o", "5e 11o", "10b 7c")
    later(game, stock=(), captured=((), game.state.match.round.stock), last_capturer=1)
    assert game.choice(0, "expert").short() == "play 2b"


def test_a_narrow_win_is_worth_more_than_a_long_lead_in_a_game_that_goes_on():
    game_score = endgame.GameScore(scores=(11, 11), target=15, is_last_round=False)
    utility = [game_score.utility(0, points) for points in ((4, 3), (3, 0), (4, 4), (3, 4))]
    assert utility == sorted(utility, reverse=True)


def test_on_a_crowded_table_the_search_gives_way_and_few_plays_are_weighed():
    hands = ("1b 2b 10b", "1c 2c 3c")
    crowd = without(DECKS[40], *" ".join(hands).split())
    game = dealt(*hands, " ".join(crowd))
    rules, position = read(game, 0)
    game_score = endgame.GameScore((0, 0), 15, False)
    assert endgame.solve(rules, position, even_odds(2), game_score, greed=0) is None
    assert len(plays_in(rules, position, MOST_CAPTURES)) == 3 * MOST_CAPTURES
    choice = game.choice(0, "expert")
    assert "7o" in choice.take
    assert total((choice.card, *choice.take), 40) == 15


@pytest.mark.parametrize("level", ["expert", "sparring"])
def test_the_vote_is_continue_until_no_person_is_left_playing(level):
    table = MemoryTable("escoba", options={"rounds": "open"}, bots=(None, level)).filled()
    while len(table.state.to_act) == 1:
        table.step()
    assert table.choice(1, level).short() == "continue"
    assert table.choice(1, level, on_turn=False) is None
    table.do(Leave(0))
    assert table.choice(1, level).short() == "stop"


@grid("seed", range(40), lambda seed: seed < 10)
def test_the_quick_rules_agree_with_the_real_ones(seed):
    game, rng = one_round(seed), Random(seed)
    while not game.state.closing:
        rules, position = true_position(game)
        plays, view = plays_in(rules, position, 1000), game.view(game.due)
        listed = {action_for(play, rules.deck) for play in plays}
        assert listed >= set(view.legal)
        assert listed == set(view.legal) or view.state.unlisted_captures
        play = rng.choice(plays)
        game.do(Act(game.due, action_for(play, rules.deck)))
        position = after(rules, position, play)
        if any(position.hands):
            assert position == true_position(game)[1]
    assert tuple(map(sum, final_points(rules, position))) == game.state.match.scores


@pytest.mark.parametrize("seed", range(5))
def test_training_learns_nothing_from_the_other_hands(seed):
    game = one_round(seed)
    while not game.state.closing:
        (rules, real), (_, guessed) = true_position(game), read(game, game.due)
        play, odds = plays_in(rules, real, 1)[0], even_odds(rules.seats)
        rows = [
            features(rules, after(rules, each, play), real.due, odds) for each in (real, guessed)
        ]
        assert rows[0] == rows[1]
        game.step()


def test_the_margins_against_each_style_count_as_far_as_it_is_likely():
    by_style = np.repeat([1.0, 3.0], MARGINS) / MARGINS
    network = Network((np.zeros((1, OUTPUTS)),), (by_style,))
    assert points_to_come(network, np.zeros((1, 1)), greed=0.25) == pytest.approx([1.5])


def test_a_practice_rival_leaves_an_escoba_only_if_it_is_not_wary():
    rules, position = read(dealt("5b 1c", "1b 2b", "12e 11e"), 0)
    rivals = draw_rivals(rules, np.random.default_rng(0))._replace(greed=0.0)
    plays = plays_in(rules, position, MOST_CAPTURES)
    choices = [
        rival_play(rules, position, rivals._replace(wariness=wariness), plays, np.zeros(1))
        for wariness in (0.0, 2.0)
    ]
    assert [action_for(play, 40).short() for play in choices] == ["play 5b take 12e", "play 1c"]


@pytest.mark.parametrize("is_greedy", [False, True])
def test_the_network_learns_from_its_own_turns_and_for_its_rivals_style(monkeypatch, is_greedy):
    def draw(rules, rng):
        return draw_rivals(rules, rng)._replace(seats=0b10, is_greedy=is_greedy)

    monkeypatch.setattr(generation, "ROUNDS_A_GENERATION", 1)
    monkeypatch.setattr(generation, "COMMON_RULES", [(generation.COMMON_RULES[0][0], 1)])
    monkeypatch.setattr(generation, "draw_rivals", draw)
    turns = generation.generation(play_round, NETWORK, np.random.default_rng(0))
    assert turns.shape == (18, FEATURES + OUTPUTS)
    cards_held = turns[:, [21, 23, 25]].argmax(1)
    assert cards_held.tolist() == [2, 1, 0] * 6
    assert (np.isnan(turns[:, FEATURES:]) == np.repeat([is_greedy, not is_greedy], MARGINS)).all()
