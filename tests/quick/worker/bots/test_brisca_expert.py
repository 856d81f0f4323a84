from copy import copy
from random import Random

import numpy as np
import pytest

from domain.cards import DECKS, suit, without
from domain.games.brisca.moves import Exchange
from domain.table.commands import Act
from tests.support.grids import grid
from tests.support.tables import MemoryTable
from worker.bots.brisca import inference
from worker.bots.brisca.deals import Deals
from worker.bots.brisca.expert import TWO_SEATS
from worker.bots.brisca.features import features
from worker.bots.brisca.from_view import Knowledge
from worker.bots.brisca.payoffs import payoffs
from worker.bots.brisca.rollouts import likely_deals
from worker.bots.brisca.training.critic import MOST_SIDES, with_hidden_cards
from worker.bots.brisca.training.selfplay import play as self_play
from worker.bots.brisca.training.tables import duel
from worker.bots.network import Network

TABLES = [
    (2, "traditional", {}),
    (2, "house", {"deck": 48}),
    (3, "house", {"exchange": True}),
    (4, "traditional", {"bonuses": True}),
    (5, "house", {"deck": 48, "scoring": "card_points"}),
    (6, "traditional", {"sides": 3, "follow": "suit_or_trump"}),
]


def true_deal(table):
    """The knowledge of the seat that is due, with the hidden cards where they really are."""
    match, knowledge = table.state.match, Knowledge(table.view(table.due))
    hands = [
        without(match.round.hands[seat], *knowledge.known[seat])
        for seat in match.playing_order(knowledge.leader)
    ]
    layout = [knowledge.codes[card] for cards in (*hands, match.round.stock[:-1]) for card in cards]
    assert sorted(layout) == sorted(knowledge.hidden)
    return knowledge, knowledge.deals(np.array(layout, np.int64)[:, None])


def random_round(seats, rules, options, seed):
    """Yields the table before each card of its first round, with every exchange made."""
    table = MemoryTable("brisca", seats, rules, options, secret=bytes([seed]) * 32).filled()
    while table.state.match.round_number == 1 and not table.state.closing:
        if isinstance(action := table.view(table.due).legal[-1], Exchange):
            table.do(Act(table.due, action))
        else:
            yield table


@pytest.mark.parametrize(("seats", "rules", "options"), TABLES)
@grid("seed", range(4), lambda seed: seed == 0)
def test_the_fast_deals_follow_the_real_rules(seats, rules, options, seed):
    rng, fast = Random(seed), None
    for table in random_round(seats, rules, options, seed):
        knowledge, real = true_deal(table)
        fast = fast or real
        for field in set(Deals._fields) - {"shown"}:
            assert np.array_equal(getattr(fast, field), getattr(real, field)), field
        assert fast.shown & fast.unplayed == real.shown & real.unplayed
        legal = table.view(table.due).legal
        slots = np.flatnonzero(fast.legal())
        assert {knowledge.hand[slot] for slot in slots} == {play.card for play in legal}
        play = rng.choice(legal)
        table.do(Act(table.due, play))
        fast = fast.after(np.array([knowledge.hand.index(play.card)]))
    scores, worth = np.array(table.state.match.scores), payoffs(fast)[:, 0]
    ahead = scores - (scores.sum() - scores) / (len(scores) - 1)
    assert worth == pytest.approx(ahead / (40 if "scoring" in options else 1), abs=0.25)


@pytest.mark.parametrize(("seats", "rules", "options"), TABLES)
def test_the_network_is_told_nothing_of_where_the_hidden_cards_lie(seats, rules, options):
    shuffler = np.random.default_rng(0)
    for table in random_round(seats, rules, options, seed=1):
        knowledge = Knowledge(table.view(table.due))
        layouts = shuffler.permuted(np.repeat(knowledge.hidden[:, None], 6, axis=1), axis=0)
        inputs = features(knowledge.deals(layouts))
        assert (inputs == inputs[:, :1]).all()
        table.step("sparring")


@pytest.mark.parametrize(("seats", "rules", "options"), TABLES)
def test_the_inference_goes_back_through_the_positions_that_really_were(
    seats, rules, options, monkeypatch
):
    def public(deals):
        fields = (deals.trick, deals.leader, deals.points, deals.unplayed)
        return [field.tolist() for field in fields], len(deals.stock), deals.cards_held

    def recall(card, network, deals):
        assert card in deals.hand
        recalled.append(public(deals))
        return 1

    monkeypatch.setattr(inference, "_chance_of", recall)
    past = []
    for table in random_round(seats, rules, options | {"exchange": False}, seed=2):
        (knowledge, deal), recalled = true_deal(table), []
        inference.weights(TWO_SEATS, knowledge, deal, np.random.default_rng(0))
        others = [position for seat, position in past if seat != table.due]
        assert recalled == others[::-1][: len(recalled)]
        past.append((table.due, public(deal)))
        table.step("sparring")
    assert len(recalled) == inference.PLAYS_RECALLED


def dealt(*hands, turned="5o", rules="traditional", **options):
    """Seat 0 leads, and the stock is the rest of the deck in the standard order."""
    stock = without(DECKS[40], turned, *" ".join(hands).split())
    table = MemoryTable("brisca", len(hands), rules, options)
    return table.dealt(*hands, face_up=turned, stock=" ".join(stock))


def chance_of_holding(cards, table):
    """As the seat that is due judges it, for the other of two seats."""
    knowledge = Knowledge(table.view(table.due))
    deals, weights = likely_deals(TWO_SEATS, knowledge, np.random.default_rng(0))
    codes = [knowledge.codes[card] for card in cards]
    return np.isin(deals.hands[1 - deals.place], codes).any(0) @ weights


def test_a_seat_that_lets_an_ace_go_by_is_thought_to_have_few_trumps():
    trumps = without(tuple(card for card in DECKS[40] if suit(card) == "o"), "5o")

    def after_leading(card):
        table = dealt(f"{card} 4b 2e", "6e 7e 5e", turned="5o")
        table.play("0 play 4b", "1 play 6e", f"0 play {card}", "1 play 7e")
        return chance_of_holding(trumps, table)

    assert after_leading("1c") < after_leading("2c") - 0.05


@pytest.mark.parametrize("level", ["expert", "sparring"])
@pytest.mark.parametrize(
    ("hands", "before", "move"),
    [
        pytest.param(("1c 6b 7b", "2o 4c 5e"), ["0 play 1c"], "play 2o", id="trumps an ace"),
        pytest.param(("3c 6b 7b", "1c 4c 6o"), ["0 play 3c"], "play 1c", id="takes a 3 in suit"),
        pytest.param(("4c 6b 7b", "1o 3o 2e"), ["0 play 4c"], "play 2e", id="saves high trumps"),
        pytest.param(("1c 3e 4b", "2o 4c 5e"), [], "play 4b", id="leads no points"),
        pytest.param(
            ("4c 6b 7b", "1o 4b 5b", "5c 2b 2c", "1e 4e 6o"),
            ["0 play 4c", "1 play 1o", "2 play 5c"],
            "play 1e",
            id="gives an ace to its partner's trick",
        ),
    ],
)
def test_the_plain_play_is_made(level, hands, before, move):
    table = dealt(*hands).play(*before)
    assert table.choice(table.due, level).short() == move


@pytest.mark.parametrize("level", ["expert", "sparring"])
def test_the_exchange_is_made_and_only_on_turn(level):
    table = dealt("1c 7o 7b", "2c 2e 4e", turned="1o").play("0 play 1c", "1 play 2c")
    assert table.choice(0, level).short() == "exchange 7o"
    assert table.choice(0, level, on_turn=False) is None


def best_play_wins(table, seat):
    """Whether the seat can force a win of the round, by a search of the real game."""
    if table.state.closing or table.state.match.round_number > 1:
        return table.state.match.scores[seat] == 1
    outcomes = (best_play_wins(tried(table, play), seat) for play in table.view(table.due).legal)
    return any(outcomes) if table.due == seat else all(outcomes)


def tried(table, play):
    other = copy(table)
    other.commits = [*table.commits]
    other.do(Act(other.due, play))
    return other


@pytest.mark.parametrize("seed", [44, 58, 59, 85, 87, 90])
def test_the_only_card_that_wins_the_last_tricks_is_found(seed):
    for table in random_round(2, "traditional", {}, seed):
        if not table.state.match.round.stock:
            break
        table.step("sparring")
    seat = table.due
    wins = [play for play in table.view(seat).legal if best_play_wins(tried(table, play), seat)]
    assert wins == [table.choice(seat, "expert")]


def practice_turns():
    """Every turn of 64 deals, the last turns first, with an untrained critic."""
    rng = np.random.default_rng(0)
    deals = duel(64, rng)
    critic = Network.untrained((len(with_hidden_cards(deals, features(deals))), MOST_SIDES), rng)
    return self_play(deals, TWO_SEATS, critic, rng)


def test_self_play_records_one_legal_card_a_turn_and_a_result_for_each_side():
    turns = practice_turns()
    for turn in turns:
        assert (((turn.played > 0) & turn.legal).sum(1) == 1).all()
        assert (turn.is_side == [1, 1, 0, 0, 0, 0]).all()
    results = turns[0].targets
    assert results[:, 0] == pytest.approx(-results[:, 1])
    assert np.median(abs(results[:, 0])) > 1
