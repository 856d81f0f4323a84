"""The JSON that readers share is what each would have been sent alone."""

import json
from itertools import product

from domain.table.chain import GENESIS, forge
from domain.table.view import naming_voice, view
from domain.words import Voice
from service.folding import LoadedOf
from service.history import events_in
from service.showing import present_view, shown_events
from tests.domain.properties.samples import every_game, samples
from tests.support.rig import decoded


def steps(name):
    """Some of the places in two-seat games, with the first and the last of each."""
    for sample in samples(name, 2):
        for at in {0, len(sample.states) - 1, *sample.positions(25, sample.rng("showing"))}:
            table, commit = sample.states[at], sample.commits[at]
            yield table, forge(commit, table.seq - len(commit.events) + 1, GENESIS, sample.secret)


def members(text):
    return sorted(json.loads(text, object_pairs_hook=list), key=lambda member: member[0])


@every_game
def test_each_viewer_is_shown_its_own_view(rig, name):
    for table, link in steps(name):
        loaded = LoadedOf(table, link.hash, vault=None)
        for viewer in ("all", 0, 1, None):
            shown = present_view(rig.service, loaded, viewer)
            assert members(shown) == members(view(table, viewer).model_dump_json())


@every_game
def test_each_viewer_is_shown_its_own_events_in_its_own_words(name):
    for table, link in steps(name):
        voices = Voice("en"), Voice("es"), naming_voice(table, "en")
        for seat, voice, after in product((0, 1, None), voices, (0, link.first_seq)):
            told = events_in(table.game, [link], seat, voice, after)
            expected = [(each.seq, each.type, each.model_dump_json().encode()) for each in told]
            assert list(shown_events(table.game, [link], seat, voice, after)) == expected


def test_the_answer_to_a_move_is_the_movers_view_and_a_receipt(rig):
    _, players = rig.start()
    mover = rig.to_move(players)
    answer = mover.act()
    loaded = rig.another_process().tables.load(mover.table_id)
    assert answer.receipt.hash == loaded.hash
    expected = decoded(view(loaded.table, mover.seat).model_dump_json())
    assert answer.model_copy(update={"receipt": None}) == expected
