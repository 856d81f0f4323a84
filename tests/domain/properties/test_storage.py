import json
from functools import reduce

from pydantic import TypeAdapter

from domain.games import GAMES
from domain.table.chain import GENESIS, Link, forge
from domain.table.state import TableOf, evolve
from tests.domain.properties.samples import every_table, samples

# The longest games only repeat themselves, round after round.
HEAD, TAIL = 150, 30


@every_table
def test_a_snapshot_plus_its_tail_equals_the_full_fold(name, seats):
    shape = TypeAdapter(TableOf[GAMES[name].options, GAMES[name].round])
    for sample in samples(name, seats):
        last = len(sample.states) - 1
        for at in (0, *sample.positions(6, sample.rng("snapshot")), last - 1, last):
            snapshot = shape.validate_json(shape.dump_json(sample.states[at]))
            end = min(at + TAIL, last)
            assert snapshot == sample.states[at], (sample, at)
            tail = sample.commits[at + 1 : end + 1]
            assert reduce(evolve, tail, snapshot) == sample.states[end], (sample, at)


@every_table
def test_events_survive_being_written_down_and_their_hashes_still_hold(name, seats):
    for sample in samples(name, seats):
        seq, head = 0, GENESIS
        for commit in sample.commits[:HEAD] + sample.commits[HEAD:][-TAIL:]:
            link = forge(commit, seq + 1, head, sample.secret)
            written = json.loads(json.dumps(link.written))
            stored = Link(link.first_seq, link.at, link.actor, written, link.hashes)
            assert stored.commit == commit, sample
            assert stored.rightful_hashes(head, sample.secret) == link.hashes, sample
            seq, head = link.seq, link.hash
