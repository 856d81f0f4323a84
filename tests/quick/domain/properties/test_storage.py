import json
from functools import reduce

from pydantic import TypeAdapter

from domain.games import GAMES
from domain.table.chain import GENESIS, HashedCommit, hash_commit
from domain.table.state import TableOf, evolve
from tests.quick.domain.properties.samples import every_table, samples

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
            hashed = hash_commit(commit, seq + 1, head, sample.secret)
            written = json.loads(json.dumps(hashed.written))
            stored = HashedCommit(hashed.first_seq, hashed.at, hashed.actor, written, hashed.hashes)
            assert stored.commit == commit, sample
            assert stored.expected_hashes(head, sample.secret) == hashed.hashes, sample
            seq, head = hashed.seq, hashed.hash
