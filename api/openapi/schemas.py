"""JSON Schemas for the routes' types, with each game's own views, actions and events."""

import json
import re
from collections.abc import Iterable
from typing import Any

from pydantic import TypeAdapter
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
_VIEWS = {name: view_model(game) for name, game in GAMES.items()}
_FORMS = {name: [kind, *filter(None, [kind.seen_as])] for name, kind in EVENTS.items()}


class _Generator(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def model_schema(self, schema: ModelSchema) -> JsonSchemaValue:
        described = super().model_schema(schema)
        # Answers may gain fields, and a client generated today must not choke on them.
        if self.mode == "serialization" and not issubclass(schema["cls"], Action):
            described.pop("additionalProperties", None)
        return described


class Schemas:
    """The schema of each of `uses`, and the named components that they refer to."""

    def __init__(self, uses: Iterable[Use]) -> None:
        answers = [View, Action, Fact, *_VIEWS.values(), *_ACTIONS]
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
        return dict(sorted(reached.items()))

    def _spell_out_games(self) -> None:
        """Put the union of its kinds in the place of each base class."""
        views = {name: self.of(model) for name, model in _VIEWS.items()}
        mapping = {name: view["$ref"] for name, view in views.items()}
        self._replace(
            (View, "serialization"),
            oneOf=list(views.values()),
            discriminator={"propertyName": "game", "mapping": mapping},
        )
        modes: tuple[JsonSchemaMode, ...] = ("validation", "serialization")
        for mode in modes:
            self._replace((Action, mode), anyOf=[self.of(kind, mode) for kind in _ACTIONS])
        self._replace((Fact, "serialization"), type="object")
        if event := self._components.get("ToldEvent"):
            event["oneOf"] = [
                {"properties": {"type": {"const": name}, "data": {"anyOf": [*map(self.of, forms)]}}}
                for name, forms in _FORMS.items()
            ]

    def _replace(self, use: Use, **schema: object) -> None:
        component = self.component(*use)
        component.clear()
        component.update(schema)
