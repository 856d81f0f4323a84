import json
import re

import pytest

from domain.games import GAMES
from domain.language import Translator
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


def test_escobas_page_lists_exactly_its_reasons_for_points():
    reasons = {rule.code for rule in GAMES["escoba"].reasons}

    assert set(rows("escoba", "Reasons for points")) == reasons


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
def test_a_page_gives_the_short_form_of_every_action(game):
    written = re.findall("`([^`]+)`", section(game.name, "Actions"))

    assert {type(game.parse_action(short)) for short in written} == set(game.actions)


@every_game
def test_a_pages_example_has_the_outcome_that_it_states(game):
    blocks = re.findall(r"```json\n(.*?)```", section(game.name, "Example"), re.DOTALL)
    script, stated = map(json.loads, blocks)

    verdict = verdict_on(1, run_script(script), Translator()).model_dump(mode="json")

    assert script["game"] == game.name
    assert "valid" in stated
    assert {key: verdict.get(key) for key in stated} == stated


def test_the_common_page_links_to_every_game():
    assert all(f"]({name}.md)" in page("common") for name in GAMES)
