"""The base of every typed value that is stored or crosses the wire."""

from functools import cache
from typing import Annotated, Any

import orjson
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field
from pydantic.fields import FieldInfo


class Model(BaseModel):
    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        serialize_by_alias=True,
        json_schema_serialization_defaults_required=True,
        defer_build=True,
    )


def json_of(value: object) -> bytes:
    """What pydantic would write for plain data that holds models, only sooner."""
    return orjson.dumps(value, default=_members)


def _members(model: Model) -> dict[str, Any]:
    special = _renamed_or_optional(type(model))
    if not special:
        return vars(model)
    members = {}
    for name, value in vars(model).items():
        if (field := special.get(name)) is None:
            members[name] = value
        elif not (field.exclude_if and field.exclude_if(value)):
            members[field.alias or name] = value
    return members


@cache
def _renamed_or_optional(kind: type[Model]) -> dict[str, FieldInfo]:
    return {name: each for name, each in kind.model_fields.items() if each.alias or each.exclude_if}


def keyword(typed: object) -> object:
    """A name as people type it (" Real Envido") in the form that we store ("real_envido")."""
    if not isinstance(typed, str):
        return typed
    return "_".join(typed.lower().replace("-", " ").split())


AsTyped = BeforeValidator(keyword)

# Bounded far above any real value, so that every number survives a trip through JSON.
Whole = Annotated[int, Field(strict=True, ge=-1_000_000, le=1_000_000)]
Flag = Annotated[bool, Field(strict=True)]
