"""The base of every typed value that is stored or crosses the wire."""

from functools import partial
from operator import eq
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field


class Model(BaseModel):
    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        serialize_by_alias=True,
        json_schema_serialization_defaults_required=True,
        defer_build=True,
    )


def added(default: Any, description: str | None = None) -> Any:
    """A field added after a release. It is left out at its default, so old bytes still match."""
    return Field(default, description=description, exclude_if=partial(eq, default))


def keyword(typed: object) -> object:
    """A name as people type it (" Real Envido") in the form that we store ("real_envido")."""
    if not isinstance(typed, str):
        return typed
    return "_".join(typed.lower().replace("-", " ").split())


AsTyped = BeforeValidator(keyword)

# Bounded far above any real value, so that every number survives a trip through JSON.
Whole = Annotated[int, Field(strict=True, ge=-1_000_000, le=1_000_000)]
Flag = Annotated[bool, Field(strict=True)]
