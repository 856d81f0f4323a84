"""A record that is changed in any way fails, and one that is only saved differently does not."""

import json
from itertools import cycle

import pytest

from domain.games import GAMES
from service.audit.inputs import Evidence, read_evidence, read_record
from service.audit.report import audit
from service.errors import RefusedError
from tests.quick.service.audit.conftest import ENDED_TABLES, brisca
from tests.quick.service.audit.forging import SIGNER, RecordedTable, covered_up, failures
from tests.quick.service.audit.mutants import (
    every_change,
    one_of_each_kind,
    places,
    reorderings,
    replaced,
)
from tests.support.client import SHORT_GAMES
from tests.support.grids import grid

# What no rule depends on, or may lawfully be otherwise. Only a receipt pins these.
FREE_OF_THE_RULES = {
    *("name", "listed", "max_events", "turn_ms", "bot_delay_ms", "rematch_of", "kept", "bots"),
    *("options", "entropy", "origin", "to"),
}
# What the operator writes anew.
REMADE = {"hash", "keys", "seal"}

every_ended_table = grid("play", ENDED_TABLES, lambda play: play is brisca)


def passes(record, receipts=()):
    try:
        report = audit(Evidence(read_record(record), receipts))
    except RefusedError:
        return False
    shown = json.loads(report.model_dump_json())
    assert all(check["detail"].isprintable() for check in shown["checks"])
    return report.valid


def test_untouched_record_passes_every_check(ended):
    report = audit(Evidence(ended.record(), ended.receipts, [SIGNER.public]))
    names = ["commitment", "deal", "chain", "seal", "rules", "receipts"]
    assert [(check.name, check.ok) for check in report.checks] == [(name, True) for name in names]


@pytest.mark.parametrize("rules", ["house", "traditional"])
@pytest.mark.parametrize("game", GAMES)
def test_whole_game_passes_at_every_table_size(game, rules):
    for seats in GAMES[game].seat_counts:
        table = RecordedTable(game, seats, rules, SHORT_GAMES[game]).seated().played_out()
        assert failures(table.record(), table.receipts) == {}


def test_table_that_reached_its_limit_on_events_passes():
    table = RecordedTable("truco", max_events=20).seated().played_out()
    assert table.state.closing == "event_limit"
    assert failures(table.record(), table.receipts) == {}


def backwards(value):
    if isinstance(value, dict):
        return {name: backwards(value[name]) for name in reversed(value)}
    return [backwards(each) for each in value] if isinstance(value, list) else value


def test_the_way_in_which_a_record_is_saved_changes_nothing(ended):
    record = ended.record()
    text = json.dumps(record, indent=4, ensure_ascii=False)
    for saved in (
        json.dumps(record, indent="\t").encode(),
        json.dumps(backwards(record)).encode(),
        text.replace("\n", "\r\n").encode(),
        *(text.encode(each) for each in ("utf-8-sig", "utf-16", "utf-32")),
    ):
        report = audit(read_evidence(saved))
        assert report.valid
        assert report == audit(Evidence(record))


@every_ended_table
def test_changing_any_one_value_fails(play):
    record = play().record()
    for turn, (path, value) in enumerate(places(record)):
        changes = every_change(value)
        new = changes[turn % len(changes)]
        assert not passes(replaced(record, path, new)), (path, new)


def test_every_kind_of_change_outside_the_events_fails():
    record = RecordedTable("truco", options={"target": 1}).seated().played_out().record()
    assert not passes(record | {"extra": None})
    for path, value in places(record | {"events": [{}]}):
        for new in every_change(value):
            assert not passes(replaced(record, path, new)), (path, new)


def test_dropping_repeating_or_swapping_events_fails(ended):
    record = ended.record()
    for events in reorderings(record["events"]):
        assert {"chain", "commitment"} & {*failures(record | {"events": events})}


def test_chain_names_the_event_that_was_changed(ended):
    record = ended.record()
    changed = replaced(record, ("events", 1, "data", "name"), "somebody else")
    check = failures(changed)["chain"]
    assert (check.code, check.seq) == ("hash_differs", 2)
    assert check.recorded == record["events"][1]["hash"]
    assert check.expected == covered_up(changed)["events"][1]["hash"]


@every_ended_table
def test_change_under_new_hashes_and_a_new_seal_fails_unless_the_rules_allow_it(play):
    ended = play()
    record, thirds = ended.record(), cycle(range(3))
    for path, value in one_of_each_kind(record):
        changes = every_change(value)
        for new in changes[:2] + changes[2 + next(thirds) :: 3]:
            mutant = covered_up(replaced(record, path, new))
            if passes(mutant):
                is_another_free_seat = ended.state.closing == "never_started" and "seat" in path
                assert is_another_free_seat or (FREE_OF_THE_RULES | REMADE) & {*path}, (path, new)
                is_history = mutant["events"] != record["events"]
                assert not (is_history and passes(mutant, ended.receipts)), (path, new)


def test_reordering_under_new_numbers_hashes_and_seal_fails(ended):
    record = ended.record()
    for events in list(reorderings(record["events"]))[::2]:
        renumbered, command = [], 0
        for seq, event in enumerate(events, 1):
            command = seq if event["seq"] == event["command"] else command
            renumbered.append(event | {"seq": seq, "command": command})
        mutant = covered_up(record | {"events": renumbered})
        if passes(mutant, ended.receipts):
            # What bots do after the last receipt may lawfully have come in another order.
            signed = ended.receipts[-1].seq
            assert mutant["events"][:signed] == record["events"][:signed]
