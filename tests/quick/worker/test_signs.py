"""Bots make their signs in Truco, through the workers and in the arena."""

from itertools import takewhile

import pytest

from domain.events import CardsDealt
from domain.games.truco.moves import SignMade
from domain.games.truco.signs import true_signs
from service.choices import LEVELS
from service.store.entries import EVENTS
from tests.support.tables import SECRET, charter_for
from worker.arena.bot_game import BotGame

SIGNALS = {"rules": "traditional", "options": {"signals": True}}


def events_of(rig, table_id):
    entries = rig.service.log.read(EVENTS, table_id)
    return [event for entry in entries for event in entry.hashed.commit.events]


def opening_signs(events):
    """The hands of the first deal, and by seat the signs made before any other move."""
    deal = next(event for event in events if isinstance(event, CardsDealt))
    made = [[] for _ in deal.hands]
    for event in takewhile(lambda e: isinstance(e, SignMade), events[events.index(deal) + 1 :]):
        made[event.seat].append(event.sign)
    return deal.hands, made


@pytest.mark.parametrize("level", LEVELS)
def test_bots_sign_truly_before_any_of_them_moves_and_to_a_person_too(rig, level):
    table_id, [person] = rig.start("truco", 4, bots=dict.fromkeys("123", level), **SIGNALS)
    rig.work()

    hands, made = opening_signs(events_of(rig, table_id))
    assert made == [[], *map(true_signs, hands[1:])]
    view = person.view()
    assert view.round > 1 or person.seat in view.to_act
    assert {each.seat for each in view.state.signs if each.sign} == {2}


def test_the_clock_makes_no_sign_for_a_person(rig):
    table_id, _ = rig.start("truco", 4, turn_seconds=10, **SIGNALS)
    rig.wait(10)
    rig.work()

    by_clock = [name for actor, name in rig.events(table_id) if actor == "clock"]
    assert by_clock in (["card_played"], ["called"])


def test_bots_sign_in_the_arena_and_basic_plays_as_it_does_without_signs():
    def events(signals):
        options, kept = {"signals": signals, "flor": True, "target": 9}, []

        class Recorded(BotGame):
            def _apply(self, table, commit):
                kept.extend(commit.events)
                return super()._apply(table, commit)

        charter = charter_for("truco", 4, "traditional", options, bots=("basic",) * 4)
        Recorded(charter, SECRET, "seed").play()
        return kept[1:]

    with_signs = events(True)
    assert {event.seat for event in with_signs if isinstance(event, SignMade)} == {0, 1, 2, 3}
    assert [event for event in with_signs if not isinstance(event, SignMade)] == events(False)
