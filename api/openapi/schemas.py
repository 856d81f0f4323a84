"""JSON Schemas for the routes' types, with each game's own views, actions and events."""

import json
import re
from collections.abc import Iterable
from typing import Any

from pydantic import TypeAdapter
from pydantic.alias_generators import to_pascal
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaMode, JsonSchemaValue
from pydantic_core.core_schema import ModelSchema

from domain.actions import Action
from domain.events import Fact
from domain.games import GAMES
from domain.table.catalog import EVENTS
from domain.table.view import View, view_model

Schema = dict[str, Any]
Use = tuple[Any, JsonSchemaMode]

COMPONENTS = "#/components/schemas/"

_ACTIONS = list(dict.fromkeys(kind for game in GAMES.values() for kind in game.actions))
_HIDDEN_ACTIONS = [kind for game in GAMES.values() for kind in game.hidden_actions]
_AN_ACTION = {"type": "call", "call": "envido"}
_VIEWS = {name: view_model(game) for name, game in GAMES.items()}
_FORMS = {name: [kind, *filter(None, [kind.seen_as])] for name, kind in EVENTS.items()}


class _Generator(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def get_union_of_schemas(self, schemas: list[JsonSchemaValue]) -> JsonSchemaValue:
        # In a union, openapi-python-client refuses every value but that of a `const`.
        for each in schemas:
            if "const" in each:
                each["enum"] = [each.pop("const")]
        return super().get_union_of_schemas(schemas)

    def model_schema(self, schema: ModelSchema) -> JsonSchemaValue:
        described = super().model_schema(schema)
        # Answers may gain fields, and a client generated today must not choke on them.
        if self.mode == "serialization" and not issubclass(schema["cls"], Action):
            described.pop("additionalProperties", None)
        return described


class Schemas:
    """The schema of each of `uses`, and the named components that they refer to."""

    def __init__(self, uses: Iterable[Use]) -> None:
        answers = [View, Action, Fact, *_VIEWS.values(), *_ACTIONS, *_HIDDEN_ACTIONS]
        answers += [game.options for game in GAMES.values()]
        answers += [form for forms in _FORMS.values() for form in forms]
        wanted: list[Use] = [*uses, *((each, "serialization") for each in answers)]
        wanted += [(each, "validation") for each in (Action, *_ACTIONS)]
        adapters: dict[Any, TypeAdapter[Any]] = {kind: TypeAdapter(kind) for kind, _ in wanted}
        for adapter in adapters.values():
            adapter.rebuild()
        self._schemas, found = TypeAdapter.json_schemas(
            [(kind, mode, adapters[kind]) for kind, mode in wanted],
            ref_template=COMPONENTS + "{model}",
            schema_generator=_Generator,
        )
        self._components: dict[str, Schema] = found["$defs"]
        self._spell_out_games()
        self._spell_out_events()
        self._spell_out_options()

    def of(self, kind: Any, mode: JsonSchemaMode = "serialization") -> Schema:
        return self._schemas[kind, mode]

    def component(self, kind: Any, mode: JsonSchemaMode = "serialization") -> Schema:
        return self._components[self.of(kind, mode)["$ref"].removeprefix(COMPONENTS)]

    def reachable_from(self, root: object) -> dict[str, Schema]:
        reached: dict[str, Schema] = {}
        while names := set(re.findall(COMPONENTS + r'([^"]+)', json.dumps([root, reached]))) - {
            *reached
        }:
            reached |= {name: self._components[name] for name in names}
        return {name: _for_generators(name, reached[name]) for name in sorted(reached)}

    def _spell_out_games(self) -> None:
        """Put the union of its kinds in the place of each base class."""
        views = {name: self.of(model) for name, model in _VIEWS.items()}
        self._replace((View, "serialization"), **_tagged_union("game", views))
        modes: tuple[JsonSchemaMode, ...] = ("validation", "serialization")
        for mode in modes:
            kinds = _ACTIONS if mode == "validation" else _ACTIONS + _HIDDEN_ACTIONS
            actions = [self.of(kind, mode) for kind in kinds]
            self._replace((Action, mode), anyOf=actions, examples=[_AN_ACTION])

    def _spell_out_events(self) -> None:
        """Each kind is whole, since generators drop the fields that stand beside a `oneOf`."""
        self._replace((Fact, "serialization"), type="object", additionalProperties=True)
        told = self._components["ToldEvent"]
        kinds = {}
        for name, forms in _FORMS.items():
            # Generated clients take the first form that fits, so the fuller one leads.
            fullest = sorted(forms, key=lambda form: -len(form.model_fields))
            own = {
                "type": {"type": "string", "const": name},
                "data": {"anyOf": [*map(self.of, fullest)]},
            }
            whole = told | {"properties": told["properties"] | own}
            kinds[name] = self._add(f"{to_pascal(name)}Event", whole)
        told |= _tagged_union("type", kinds)

    def _spell_out_options(self) -> None:
        """Type the `options` of every request that names a `game`. They lie over a preset."""
        partials = {}
        for name, game in GAMES.items():
            fields = self.component(game.options)["properties"]
            partial = {"type": "object", "properties": fields, "additionalProperties": False}
            partials[name] = self._add(f"Partial{game.options.__name__}", partial)
        pairs = [
            {"properties": {"game": {"const": name}, "options": partial}, "required": ["game"]}
            for name, partial in partials.items()
        ]
        for schema in self._components.values():
            fields = schema.get("properties", {})
            is_request = schema.get("additionalProperties") is False
            if is_request and "game" in fields and fields.get("options", {}).pop("type", None):
                del fields["options"]["additionalProperties"]
                fields["options"]["anyOf"] = [*partials.values()]
                # Inside `allOf`, or openapi-python-client would split the request into a union.
                schema["allOf"] = [{"oneOf": pairs}]

    def _add(self, name: str, schema: Schema) -> Schema:
        if self._components.setdefault(name, schema) is not schema:
            raise ValueError(f"Two schemas are named {name}")
        return {"$ref": COMPONENTS + name}

    def _replace(self, use: Use, **schema: object) -> None:
        component = self.component(*use)
        component.clear()
        component.update(schema)


def _tagged_union(tag: str, kinds: dict[str, Schema]) -> Schema:
    mapping = {name: kind["$ref"] for name, kind in kinds.items()}
    return {"oneOf": [*kinds.values()], "discriminator": {"propertyName": tag, "mapping": mapping}}


def _for_generators(name: str, schema: Schema) -> Schema:
    """openapi-python-client names a class by its title, which a model's two modes would share."""
    fields = {
        field: about if field in schema.get("required", ()) else _default_in_words(about)
        for field, about in schema.get("properties", {}).items()
    }
    return schema | {"title": name} | ({"properties": fields} if fields else {})


def _default_in_words(field: Schema) -> Schema:
    """openapi-typescript makes a field required if it has a `default`."""
    field = dict(field)
    if (default := field.pop("default", None)) not in (None, [], {}):
        words = f"{field.get('description', '')} Default: `{json.dumps(default)}`."
        field["description"] = words.lstrip()
    return field
