"""`tapete audit` makes the same statistics from many records as the server has."""

import gc
import json
import tracemalloc
from contextlib import closing

import pytest

from cli.player_statistics import StatisticsByPlayer
from service.audit.inputs import Evidence
from service.audit.report import audit as audited
from tests.quick.database.test_ratings import members
from tests.quick.database.test_statistics import ask, lost_by_first, rule, started
from tests.support.cli import run
from tests.support.client import ok
from tests.support.roles import ADMIN_TOKEN


def audit(documents, *flags, status=0):
    typed = "".join(json.dumps(each) + "\n" for each in documents)
    return run("audit", "-", *flags, typed=typed, status=status).stdout.splitlines()


def rows(documents, status=0):
    *earlier, last = map(json.loads, audit(documents, "--json", status=status))
    assert [each["line"] for each in (*earlier, last)] == [*range(1, len(documents) + 1)]
    assert not any("statistics" in each for each in earlier)
    return last["statistics"]


@pytest.fixture
def records(club):
    tables = [club.resigned("Ana", "Be\u0301to"), club.client.start(bots=[1])]
    ok(tables[1].players[0].post("/resignation"))
    return [ok(each.get("/record")) for each in tables]


def test_case_files_give_what_the_server_says_of_each_player(club):
    four = members(club, 4)
    timed = started(club, four[1:3], "escoba", turn_seconds=10, listed=False)
    club.later(10)
    ok(timed.players[1].post("/resignation"))
    tables = [lost_by_first(club, four, "truco"), lost_by_first(club, four[:2]), timed]
    rule(club, tables[0], type="award", side=0)
    rule(club, tables[1], type="annul")
    found = rows([ok(each.get("/case")) for each in tables])
    assert {each["player"]: each for each in found} == {
        each.id: {"player": each.id, "guest": None, "bot": None}
        | ok(ask(club, each.id, ADMIN_TOKEN))
        for each in four
    }
    assert sum(each["clock_moves"] for each in found) == 1
    percentiles = [each["luck"]["percentile"] for each in found]
    assert percentiles == sorted(percentiles, reverse=True)


def test_a_repeat_a_forgery_and_an_unreadable_line_count_for_nothing(club, records):
    forged = ok(club.resigned().get("/record"))
    forged["events"][-1]["hash"] = "0" * 64
    assert rows([forged, *records, {"record": records[0]}, []], status=2) == rows(records)
    spoilt = records[0] | {"events": records[0]["events"][:-1]}
    assert rows([spoilt, *records], status=1) == rows(records)
    assert rows([forged, spoilt], status=1) == []


@pytest.mark.parametrize(
    ("language", "words"),
    [("en", ("guest", "Luck", "repeat")), ("es", ("invitado", "Suerte", "repiten"))],
)
def test_the_table_has_a_row_for_each_guest_s_name_and_bot_s_level(records, language, words):
    guest, luck, repeat = words
    lines = audit([*records, records[0]], "--lang", language)
    heading, *table = lines[3:8]
    assert heading.endswith(luck)
    assert {line[: -len(heading.split(maxsplit=1)[1])].strip() for line in table} == {
        *(f"{guest} {name}" for name in ("Ana", "Béto", "guest 0")),
        "bot basic",
    }
    assert [float(line.split()[-1]) for line in table] == [
        each["luck"]["percentile"] for each in rows(records)
    ]
    assert repeat in lines[9]


def test_memory_does_not_grow_with_the_number_of_games(records):
    opened, report = records[0]["events"][:1], audited(Evidence(records[0]))
    tracemalloc.start()
    try:
        with closing(StatisticsByPlayer()) as statistics:
            held = []
            for number in range(1500):
                statistics.add({"table": f"{number:024x}", "events": opened}, report)
                if number in (499, 1499):
                    gc.collect()
                    held.append(tracemalloc.get_traced_memory()[0])
    finally:
        tracemalloc.stop()
    assert (report.valid, statistics.repeats) == (True, 0)
    assert held[1] - held[0] < 10_000
