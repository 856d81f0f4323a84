"""What /v1/games tells a form, held to what the games accept."""

from itertools import product

import pytest

from domain.games import GAMES
from domain.language import Refusal
from service.queries import catalogue
from tests.support.client import ok


@pytest.fixture(scope="module")
def specs(client):
    return {game["name"]: game for game in ok(client.get("/v1/games"))["games"]}


@pytest.mark.parametrize("game", GAMES)
def test_every_option_and_value_has_a_label_and_follows_what_it_depends_on(specs, game):
    schemas, earlier = specs[game]["options"]["properties"], {"seats"}
    for option in specs[game]["form"]:
        labels = {each["value"]: each["label"] for each in option["values"]}
        for kind in schemas[option["name"]].get("anyOf", [schemas[option["name"]]]):
            flags = [True, False] if kind["type"] == "boolean" else []
            assert {*kind.get("enum", flags), kind.get("const")} <= {*labels, None}
        assert labels or option["numbers"]
        for label in (option["label"], *labels.values()):
            assert all(words and "_" not in words for words in label.values())
        assert option["needs"].keys() <= earlier
        earlier.add(option["name"])
    assert earlier == {"seats", *schemas}


@pytest.mark.parametrize("game", GAMES)
def test_a_value_is_accepted_exactly_where_its_conditions_hold(specs, game):
    form, described = specs[game]["form"], GAMES[game].options.described
    depended_on = [each for each in form if any(each["name"] in it["needs"] for it in form)]
    settings = [[(each["name"], it["value"]) for it in each["values"]] for each in depended_on]
    for seats, others in product(specs[game]["seats"], map(dict, product(*settings))):
        if isinstance(GAMES[game].resolve("house", seats, others), Refusal):
            continue
        table = others | {"seats": seats}
        for option in form:
            name, needs = option["name"], option["needs"].items()
            is_met = described[name].matters_with or all(table[key] in it for key, it in needs)
            for each in option["values"] if name not in others else ():
                outcome = GAMES[game].resolve("house", seats, others | {name: each["value"]})
                is_offered = seats in each["seats"] and (is_met or each["value"] is False)
                assert isinstance(outcome, Refusal) != bool(is_offered), (table, name, each)


def test_the_form_offers_no_game_longer_than_the_server_allows():
    escoba = next(game for game in catalogue.games(50).games if game.name == "escoba")
    most = {each.name: each.numbers.most for each in escoba.form if each.numbers}
    assert most == {"target": 50, "rounds": 50, "penalty": 100}
