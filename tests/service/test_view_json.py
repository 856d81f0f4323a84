"""The JSON that readers share is what each would have been sent alone."""

import json
from itertools import product

from domain.language import Translator
from domain.table.chain import GENESIS, hash_commit
from domain.table.view import naming_translator, view
from service.queries.narration import events_in
from service.queries.view_json import present_view, shown_events
from service.store.folding import StoredTableOf
from tests.domain.properties.samples import every_game, samples
from tests.support.rig import decoded


def steps(name):
    """Some of the places in two-seat games, with the first and the last of each."""
    for sample in samples(name, 2):
        for at in {0, len(sample.states) - 1, *sample.positions(25, sample.rng("showing"))}:
            table, commit = sample.states[at], sample.commits[at]
            yield (
                table,
                hash_commit(commit, table.seq - len(commit.events) + 1, GENESIS, sample.secret),
            )


def members(text):
    return sorted(json.loads(text, object_pairs_hook=list), key=lambda member: member[0])


@every_game
def test_each_viewer_is_shown_its_own_view(rig, name):
    for table, hashed in steps(name):
        stored = StoredTableOf(table, hashed.hash, secrets=None)
        for viewer in ("all", 0, 1, None):
            shown = present_view(rig.service, stored, viewer)
            assert members(shown) == members(view(table, viewer).model_dump_json())


@every_game
def test_each_viewer_is_shown_its_own_events_in_its_own_words(name):
    for table, hashed in steps(name):
        voices = Translator("en"), Translator("es"), naming_translator(table, "en")
        for seat, translator, after in product((0, 1, None), voices, (0, hashed.first_seq)):
            told = events_in(table.game, [hashed], seat, translator, after)
            expected = [(each.seq, each.type, each.model_dump_json().encode()) for each in told]
            assert list(shown_events(table.game, [hashed], seat, translator, after)) == expected


def test_the_answer_to_a_move_is_the_movers_view_and_a_receipt(rig):
    _, players = rig.start()
    mover = rig.to_move(players)
    answer = mover.act()
    stored = rig.another_process().tables.load(mover.table_id)
    assert answer.receipt.hash == stored.hash
    expected = decoded(view(stored.table, mover.seat).model_dump_json())
    assert answer.model_copy(update={"receipt": None}) == expected
