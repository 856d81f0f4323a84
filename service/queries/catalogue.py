"""What this server offers: its games, and the keys that it signs with."""

from functools import cache
from typing import get_args

from pydantic import Field, JsonValue

from domain.game import AnyGame
from domain.games import GAMES
from domain.model import Model
from domain.options import Preset
from service.choices import LEVELS
from service.queries.option_offers import OptionOffer, Setup, offers_of, setups_of
from service.signing import PublicKey
from service.store.redis.keyring import Keyring


class GameOffer(Model):
    name: str
    title: str
    seats: tuple[int, ...] = Field(description="The seat counts that it can be played with.")
    presets: dict[str, dict[str, JsonValue]] = Field(
        description="Each preset's options at the smallest table. `sides` depends on the seats."
    )
    options: dict[str, JsonValue] = Field(description="The JSON Schema of its options.")
    bots: tuple[str, ...] = Field(description="The levels of bot that play it.")
    form: tuple[OptionOffer, ...] = Field(
        description="Its options in the order of a form, with their labels and conditions."
    )
    setups: tuple[Setup, ...] = Field(description="Each preset at each seat count.")


class Games(Model):
    games: list[GameOffer]


class Keys(Model):
    keys: list[PublicKey] = Field(description="Every key that has signed here, the current first.")
    current: str = Field(description="The id of the key that signs now.")


@cache
def games(max_target: int) -> Games:
    return Games(games=[_offer(game, max_target) for game in GAMES.values()])


def public_keys(keyring: Keyring) -> Keys:
    return Keys(keys=keyring.public_keys(), current=keyring.signer.public.id)


def _offer(game: AnyGame, max_target: int) -> GameOffer:
    schema = game.options.model_json_schema()
    del schema["required"]
    fewest = game.seat_counts[0]
    return GameOffer(
        name=game.name,
        title=game.title,
        seats=game.seat_counts,
        presets={rules: game.preset(rules, fewest).model_dump() for rules in get_args(Preset)},
        options=schema,
        bots=LEVELS,
        form=offers_of(game, max_target),
        setups=setups_of(game),
    )
