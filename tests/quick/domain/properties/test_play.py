from itertools import chain

from domain.cards import in_order
from domain.events import CardsDealt, PointsScored, RoundEnded, RoundStarted
from domain.games import GAMES
from domain.games.escoba.fifteen import total
from domain.games.escoba.moves import TableCleared
from tests.quick.domain.properties.card_locations import CARD_LOCATIONS
from tests.quick.domain.properties.generators import branches, fields_of, named_values
from tests.quick.domain.properties.samples import (
    all_samples,
    every_size_of,
    every_size_set,
    every_table,
    samples,
)


@every_size_set
def test_the_samples_try_every_named_value_of_every_option(name, sizes):
    drawn = [sample.states[0].match.options for sample in all_samples(name, sizes)]
    for option, schema in fields_of(GAMES[name].options).items():
        named = {value for branch in branches(schema) for value in named_values(branch)}
        assert named <= {getattr(options, option) for options in drawn}, option


@every_size_set
def test_the_samples_hold_every_event_of_the_game(name, sizes):
    kinds = {type(event) for sample in all_samples(name, sizes) for _, event, _ in sample.steps}
    assert set(GAMES[name].events) <= kinds


@every_table
def test_a_game_ends_with_a_winner(name, seats):
    for sample in samples(name, seats):
        last = sample.states[-1]
        assert (last.status, last.to_act) == ("finished", ()), sample
        assert last.match.winners, sample
        assert set(last.match.winners) <= set(range(last.match.sides)), sample


@every_table
def test_a_game_in_play_always_waits_for_somebody(name, seats):
    for sample in samples(name, seats):
        assert all(state.to_act for state in sample.states if state.status == "playing"), sample


@every_table
def test_every_card_is_in_exactly_one_place_after_every_event(name, seats):
    game, where = GAMES[name], CARD_LOCATIONS[name]
    for sample in samples(name, seats):
        deck = sorted(game.deck(sample.states[0].match))
        for _, event, match in sample.steps:
            if isinstance(event, CardsDealt):
                assert sorted(chain(*event.hands, event.face_up, event.stock)) == deck, sample
            if match.round_number and not isinstance(event, RoundStarted):
                piles = *game.hands(match), where.face_up(match.round), where.face_down(match.round)
                assert sorted(chain(*piles)) == deck, (sample, event)


@every_table
def test_the_deck_is_shuffled_from_the_standard_order(name, seats):
    for sample in samples(name, seats):
        deck = sample.game.deck(sample.states[0].match)
        assert deck == in_order(set(deck)), sample


@every_table
def test_the_scores_are_the_sum_of_the_points_that_were_given_a_reason(name, seats):
    for sample in samples(name, seats):
        scores = [0] * sample.states[0].match.sides
        for _, event, _ in sample.steps:
            if isinstance(event, PointsScored):
                scores[event.side] += event.points
            if isinstance(event, RoundEnded):
                assert list(event.scores) == scores, sample
        assert list(sample.states[-1].match.scores) == scores, sample


@every_size_of("brisca")
def test_a_round_of_brisca_holds_120_card_points(seats):
    totals = {
        sum(match.round.points)
        for sample in samples("brisca", seats)
        for _, event, match in sample.steps
        if isinstance(event, RoundEnded)
    }
    assert totals == {120}


@every_size_of("escoba")
def test_what_is_left_of_40_cards_in_escoba_totals_10_modulo_15(seats):
    remainders = set()
    for sample in samples("escoba", seats):
        left = ()
        for _, event, match in sample.steps:
            if isinstance(event, TableCleared):
                left = event.cards
            if isinstance(event, RoundEnded) and match.options.deck == 40:
                remainders.add(total(left or match.round.table, 40) % 15)
                left = ()
    assert remainders == {10}
