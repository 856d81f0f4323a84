"""Options and actions drawn from a game's own schemas, with no knowledge of its rules."""

from functools import cache
from itertools import combinations, product

from domain.cards import DECKS, STANDARD_ORDER
from domain.language import Refusal

# Whole numbers are drawn this close to their minimum, which keeps targets near and games short.
SPREAD = 4
MOST_OF_A_KIND = 120


@cache
def fields_of(model):
    fields = model.model_json_schema()["properties"]
    return {name: schema for name, schema in fields.items() if name != "type"}


def branches(schema):
    return schema.get("anyOf", [schema])


def named_values(schema):
    """The values that a schema spells out, as opposed to a range of numbers."""
    if "const" in schema:
        return [schema["const"]]
    return schema.get("enum") or {"boolean": [False, True], "null": [None]}.get(schema["type"], [])


def draw_options(game, rules, seats, rng):
    """Values that the game accepts together, for every preset number and most other options."""
    while True:
        chosen = {
            name: _draw_value(rng.choice(branches(schema)), rng)
            for name, schema in fields_of(game.options).items()
            if ("minimum" in branches(schema)[0] and "default" not in schema)
            or rng.random() < 2 / 3
        }
        if not isinstance(game.resolve(rules, seats, chosen), Refusal):
            return chosen


def _draw_value(schema, rng):
    if values := named_values(schema):
        return rng.choice(values)
    return schema["minimum"] + rng.randint(0, SPREAD)


def conceivable_actions(table, seat, rng, most=MOST_OF_A_KIND):
    """Well-formed actions, legal or not, made from what the seat sees and a few stray cards."""
    state = table.game.view(table.match, seat)
    actions = []
    for kind in table.game.actions:
        fields = fields_of(kind)
        choices = list(product(*(_arguments(schema, state, rng) for schema in fields.values())))
        for values in _some(choices, most, rng):
            actions.append(kind.model_validate(dict(zip(fields, values, strict=True))))
    return actions


def _arguments(schema, state, rng):
    if values := named_values(schema):
        return values
    if schema["type"] == "integer":
        return range(-1, max(state.hand_sizes) + 1)
    if schema["type"] == "string":
        return [*state.hand, *rng.sample(DECKS[48], 2)]
    sizes = range(schema.get("minItems", 0), min(schema["maxItems"], 4) + 1)
    sets = [rng.sample(DECKS[48], 2)]
    for pile in _piles(state):
        sets.append([pile[0], pile[0]])
        sets += [cards for size in sizes for cards in combinations(_some(pile, 7, rng), size)]
    return sets


def _piles(state):
    lists = (value for _, value in state if value and isinstance(value, tuple))
    return [pile for pile in lists if isinstance(pile[0], str) and pile[0] in STANDARD_ORDER]


def _some(items, most, rng):
    return items if len(items) <= most else rng.sample(items, most)
