"""The games and bot levels that a request can name."""

from typing import Annotated, Literal, get_args

from pydantic import WithJsonSchema

from domain.games import GAMES

Level = Literal["random", "basic", "expert"]
LEVELS: tuple[Level, ...] = get_args(Level)
GameName = Annotated[str, WithJsonSchema({"type": "string", "enum": list(GAMES)})]
