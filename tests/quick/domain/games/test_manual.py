import json
import re

import pytest

from domain.game import Illegal, State
from domain.games import GAMES
from domain.language import Translator
from domain.match import Ending
from domain.referee.script_run import run_script
from domain.referee.verdicts import verdict_on
from tests import ROOT

MANUAL = ROOT / "docs/player/games"

every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def page(name):
    return (MANUAL / f"{name}.md").read_text(encoding="utf-8")


def section(name, heading):
    return page(name).split(f"\n## {heading}\n")[1].split("\n## ")[0]


def rows(name, heading):
    """The cells of each row in the section's tables, by the code in its first cell."""
    found = re.findall(r"^\| `([^`]+)` \| (.*) \|$", section(name, heading), re.MULTILINE)
    return {code: [cell.strip("`") for cell in rest.split(" | ")] for code, rest in found}


@every_game
def test_a_page_lists_exactly_its_games_reasons_and_refusals(game):
    assert set(rows(game.name, "Reasons for points")) == {rule.code for rule in game.reasons}
    assert set(rows(game.name, "Refusals")) == {rule.code for rule in game.refusals}


@every_game
def test_a_page_lists_exactly_its_games_state_fields(game):
    own = set(game.state.model_fields) - set(State.model_fields)

    assert set(rows(game.name, "State")) == own


@every_game
def test_a_page_gives_every_option_with_its_value_in_both_presets(game):
    options = rows(game.name, "Options")
    assert set(options) == set(game.options.model_fields)

    for column, rules in enumerate(("house", "traditional")):
        for name, value in game.preset(rules, 2):
            # The sides depend on the seats, so the page says them in words.
            assert name == "sides" or options[name][column] == json.dumps(value).strip('"')


@every_game
def test_a_page_names_every_choice_of_every_option(game):
    for schema in game.options.model_json_schema()["properties"].values():
        for branch in schema.get("anyOf", [schema]):
            for choice in branch.get("enum", [branch["const"]] if "const" in branch else []):
                assert f"`{choice}`" in section(game.name, "Options")


@every_game
def test_a_page_gives_every_action_in_two_forms_that_agree(game):
    written = rows(game.name, "Actions")

    actions = [game.parse_action(short) for short in written]

    assert {type(action) for action in actions} == set(game.actions)
    assert actions == [game.read_action(json.loads(sent)) for (sent,) in written.values()]


@every_game
def test_a_pages_example_has_the_outcome_that_it_states(game):
    blocks = re.findall(r"```json\n(.*?)```", section(game.name, "Example"), re.DOTALL)
    script, stated = map(json.loads, blocks)

    verdict = verdict_on(1, run_script(script), Translator()).model_dump(mode="json")

    assert script["game"] == game.name
    assert "valid" in stated
    assert {key: verdict.get(key) for key in stated} == stated


def test_the_common_page_has_every_game_and_all_that_they_share():
    assert set(rows("common", "Reasons and refusals")) == {
        rule.code for rule in (*Illegal, *Ending)
    }
    assert set(rows("common", "State")) == set(State.model_fields)
    assert all(f"]({name}.md)" in page("common") for name in GAMES)
