"""`tapete arena` with a user's own bot."""

import json
import re
import shlex
import sys

import pytest

from tests import ROOT
from tests.support.cli import run
from tests.support.in_process import in_process_client
from tests.support.tables import SECRET, charter_for
from worker.arena.bot_game import BotGame
from worker.arena.own_bot import load_function

SHORT = ("--option", "target=1", "--games", 2, "--processes", 1)


@pytest.fixture
def write_bot(tmp_path, monkeypatch):
    """Writes `mine.py` in the working directory."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])
    yield lambda source, name="mine": (tmp_path / f"{name}.py").write_text(source)
    sys.modules.pop("mine", None)
    load_function.cache_clear()


def test_the_manuals_bot_beats_random_by_the_manuals_command(write_bot):
    manual = (ROOT / "docs/client/arena.md").read_text()
    write_bot(re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1], "thrifty")
    command = re.search(r"^\$ tapete (arena .*thrifty:.*)", manual, re.MULTILINE)[1]
    result = json.loads(run(*shlex.split(command), "--games", 30, "--json").stdout)
    assert result["win_rate"] > 0.6


@pytest.mark.parametrize("game", ["brisca", "escoba", "truco", "dedo_cagado"])
def test_a_bot_that_picks_from_legal_plays_any_game_and_a_seed_repeats_it(write_bot, game):
    write_bot(
        "import random\n"
        "def choose(view, events):\n"
        "    print('thinking')\n"
        "    discards = [each for each in view['legal'] if each['type'] == 'discard']\n"
        "    return random.choice(discards or view['legal'])\n"
    )
    options = () if game == "dedo_cagado" else ("--option", "target=1")
    first, second = (
        json.loads(run("arena", game, "mine:choose", "basic", *options, *more, "--json").stdout)
        for more in (("--games", 6, "--processes", count) for count in (1, 2))
    )
    assert (first["a"], first["games"]) == ("mine:choose", 6)
    assert (first["wins"], first["draws"]) == (second["wins"], second["draws"])


def test_the_arena_makes_its_signs_for_it(write_bot):
    write_bot(
        "views = []\ndef choose(view, _):\n    views.append(view)\n    return view['legal'][0]"
    )
    options, bots = {"signals": True, "target": 1}, ("mine:choose",) * 4
    BotGame(charter_for("truco", 4, "traditional", options, bots=bots), SECRET, "").play()
    assert {each["seat"] for each in sys.modules["mine"].views[0]["state"]["signs"]} == {0, 1, 2, 3}


def test_it_is_given_what_the_api_gives_its_seat_for_this_round_alone(write_bot):
    write_bot(
        "calls = []\ndef choose(*given):\n    calls.append(given)\n    return given[0]['legal'][0]"
    )
    charter = charter_for("truco", options={"target": 6}, bots=("basic", "mine:choose"))
    ended = BotGame(charter, SECRET, "").play()
    shown, events = sys.modules["mine"].calls[-1]
    assert shown["round"] == ended.match.round_number > 1
    assert [event["seq"] for event in events] == [*range(events[0]["seq"], shown["seq"] + 1)]
    assert (events[0]["type"], events[0]["data"]["round"]) == ("round_started", shown["round"])
    assert [hand is None for hand in events[1]["data"]["hands"]] == [True, False]
    player = in_process_client().start("truco").players[1]
    assert shown.keys() == player.view().keys()
    assert shown["state"].keys() == player.view()["state"].keys()
    dealt = player.events()[-1]
    assert (events[1].keys(), events[1]["data"].keys()) == (dealt.keys(), dealt["data"].keys())


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("return 1 / 0", 'mine.py", line 2, in choose'),
        ("raise SystemExit(0)", "SystemExit"),
        ("return None", "returned None, which is no action"),
        ("return {'type': 'dance'}", "dance"),
        ("return {'type': 'play', 'card': view['state']['trump']}", "illegal: You do not hold"),
    ],
)
def test_a_fault_stops_the_run_with_the_view_that_caused_it(write_bot, body, cause):
    write_bot(f"def choose(view, events):\n    {body}\n")
    output = run("arena", "brisca", "basic", "mine:choose", *SHORT, status=1).stderr
    assert cause in output
    shown = json.loads(output.splitlines()[-1])
    assert shown["to_act"] == [shown["seat"]] == [1]


@pytest.mark.parametrize(
    ("source", "name", "cause"),
    [
        ("", "absent:choose", "No module named 'absent'"),
        ("", "mine:choose", "no attribute 'choose'"),
        ("choose = 1", "mine:choose", "not a function"),
        ("def choose(:", "mine:choose", "SyntaxError"),
        ("", "./mine.py:choose", "invalid format"),
    ],
)
def test_a_bot_that_cannot_be_imported_is_named(write_bot, source, name, cause):
    write_bot(source)
    assert cause in run("arena", "brisca", name, "basic", status=2).output
