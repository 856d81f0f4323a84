"""The forms allow all that the server accepts, and nothing else."""

import json
from itertools import product

import pytest

from domain.games import GAMES
from domain.language import Refusal
from tests.slow.web.forms import accepted_fillings

# Stands for every number, and is no preset's.
NUMBER = 7
# Each way to set every field that is offered, as JSON for speed. A number may also be left blank.
EVERY_FILLING = """async ([game, number]) => {
  const { optionsToSend } = await import("/static/js/home/terms.js");
  const { readOptions } = await import("/static/js/home/option_fields.js");
  const { GAMES } = await import("/static/js/games/index.js");
  const spec = (await (await fetch("/v1/games")).json()).games.find(({ name }) => name === game);
  const sent = [];
  function fill(values) {
    const given = GAMES[game].lengths?.(values.rules, {}).short;
    const { offers } = readOptions(spec, values, values.seats, given);
    const next = offers.find(({ key }) => !(key in values));
    if (!next) return sent.push([values.rules, values.seats, optionsToSend(spec, values)]);
    const { key, named, option } = next;
    const choices = named.map((each) => ({ [key]: JSON.stringify(each) }));
    const typed = { [key]: named.length ? "another" : number, [`${key}.number`]: number };
    if (option.numbers) choices.push({ [key]: "" }, typed);
    for (const choice of choices) fill({ ...values, ...choice });
  }
  for (const { rules, seats } of spec.setups) fill({ rules, seats, length: "short" });
  return JSON.stringify(sent);
}"""


def in_effect(seats, options):
    """A table's options, less those that the others leave with no effect."""
    values = dict(options)
    return seats, *(
        (name, values[name])
        for name, option in options.described.items()
        if option.matters_with.items() <= values.items()
    )


def values_of(schema):
    """From the schema, which owes nothing to the declarations that the form is made from."""
    for kind in schema.get("anyOf", [schema]):
        if kind["type"] == "integer" and "enum" not in kind:
            yield from range(2, 7) if kind["maximum"] == 6 else [NUMBER]
        else:
            yield from kind.get(
                "enum", [True, False] if kind["type"] == "boolean" else [kind.get("const")]
            )


@pytest.mark.parametrize("name", GAMES)
def test_the_form_reaches_every_legal_set_of_options_and_no_other(user, name):
    game, schemas = GAMES[name], GAMES[name].options.model_json_schema()["properties"]
    reached = set()
    fillings = user.leave_the_screen().page.evaluate(EVERY_FILLING, [name, str(NUMBER)])
    for rules, seats, chosen in json.loads(fillings):
        options = game.resolve(rules, seats, chosen)
        assert not isinstance(options, Refusal), (rules, seats, chosen)
        reached.add(in_effect(seats, options))

    choices = [[(key, each) for each in values_of(schema)] for key, schema in schemas.items()]
    choices = [[*each, ("malas", 15)] if each[0][0] == "malas" else each for each in choices]
    legal = {
        in_effect(seats, options)
        for seats, chosen in product(game.seat_counts, product(*choices))
        if not isinstance(options := game.resolve("house", seats, dict(chosen)), Refusal)
    }
    assert legal
    assert legal - reached == set()


def test_the_server_opens_every_table_that_the_form_allows(user, client):
    user.become_a_player("Ana").visit("/#/")
    sent = accepted_fillings(user, client, ".new-table", 120)
    assert {each["game"] for each in sent} == GAMES.keys()
    assert {each["seats"] for each in sent} >= {2, 3, 4, 5, 6}
    kinds = {(each["rated"], bool(each["bots"]), each.get("private")) for each in sent}
    with_friends = {(*each, private) for each in [(1, 0), (0, 0), (0, 1)] for private in (0, 1)}
    assert kinds == {*with_friends, (False, True, None)}
    clocks = {(bool(each["turn_seconds"]), bool(each["bots"])) for each in sent}
    assert len(clocks) == 4


def test_the_server_opens_every_club_table_and_tournament_that_the_forms_allow(user, client):
    user.become_a_player("Ana").visit("/#/clubs")
    user.find("main [name=name]").fill("Peña")
    user.find("main [name=name]").press("Enter")
    user.page.wait_for_url("**/#/club/*")
    club = user.table_id
    user.visit(f"/#/club/{club}?tab=tables")
    assert {each["club"] for each in accepted_fillings(user, client, ".new-table", 20)} == {club}

    user.visit(f"/#/new-tournament/{club}").find("main [name=name]").fill("Copa")
    sent = accepted_fillings(user, client, ".new-tournament", 60)
    assert {each["table"]["game"] for each in sent} == GAMES.keys()
    assert {each["format"] for each in sent} == {"knockout", "groups", "round_robin"}
