from random import Random

from domain.games import GAMES
from domain.table.commands import command_for_event
from domain.table.state import Commit
from domain.table.view import view
from tests.quick.domain.properties.generators import conceivable_actions
from tests.quick.domain.properties.samples import (
    all_samples,
    every_size_set,
    every_table,
    samples,
    size_sets_of,
)

# Legal, but left out of `legal`, since a client that plays from the list has no need of them.
UNLISTED = {"move", "shuffle", "signal"}


def seat_positions(name, seats, count):
    """Every seat, in and out of turn, at some of the positions in which all are people."""
    rng = Random(f"{name} {seats}")
    without_bots = [
        (sample, table)
        for sample in samples(name, seats)
        for table in sample.states
        if table.status == "playing" and not any(seat.bot for seat in table.seats)
    ]
    for sample, table in rng.sample(without_bots, count):
        for seat in range(seats):
            yield sample, table, seat, rng


@every_table
def test_every_listed_action_is_accepted(name, seats):
    for sample, table, seat, _ in seat_positions(name, seats, count=100):
        legal = view(table, seat).legal
        assert len(set(legal)) == len(legal), sample
        for action in legal:
            assert isinstance(sample.decide(table, seat, action), Commit), (sample, action)


@every_table
def test_every_accepted_action_is_listed(name, seats):
    for sample, table, seat, rng in seat_positions(name, seats, count=40):
        seen = view(table, seat)
        cut_short = getattr(seen.state, "unlisted_captures", ())
        for action in conceivable_actions(table, seat, rng):
            if action.type in UNLISTED or getattr(action, "card", None) in cut_short:
                continue
            is_accepted = isinstance(sample.decide(table, seat, action), Commit)
            assert is_accepted == (action in seen.legal), (sample, table.seq, seat, action)


@every_table
def test_a_seat_on_turn_has_an_action_and_the_others_have_only_any_time_actions(name, seats):
    for sample, table, seat, _ in seat_positions(name, seats, count=100):
        has_turn = any(not action.any_time for action in view(table, seat).legal)
        assert has_turn == (seat in table.to_act), (sample, table.seq, seat)


@size_sets_of("dedo_cagado")
def test_a_hand_may_be_reordered_within_its_bounds_at_any_time_though_that_is_not_listed(
    name, sizes
):
    verdicts = set()
    for seats in sizes:
        for sample, table, seat, rng in seat_positions(name, seats, count=15):
            seen = view(table, seat)
            assert not UNLISTED & {action.type for action in seen.legal}
            for action in conceivable_actions(table, seat, rng, most=12):
                if action.type in UNLISTED:
                    places = (action.origin, action.to) if action.type == "move" else (0,)
                    fits = all(0 <= place < len(seen.state.hand) for place in places)
                    assert isinstance(sample.decide(table, seat, action), Commit) == fits
                    verdicts.add((fits, seat in table.to_act))
    assert len(verdicts) == 4


@every_table
def test_a_move_gives_back_the_action_that_was_sent(name, seats):
    for sample in samples(name, seats):
        for at, command in sample.sent.items():
            assert command_for_event(sample.commits[at].events[0]) == command, sample


@every_size_set
def test_an_action_survives_its_short_form_and_its_json(name, sizes):
    game = GAMES[name]
    actions = {act.action for sample in all_samples(name, sizes) for act in sample.sent.values()}
    assert {type(action) for action in actions} == set(game.actions)
    for action in actions:
        assert game.parse_action(action.short()) == action
        assert game.read_action(action.model_dump(mode="json")) == action
