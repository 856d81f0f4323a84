"""A chat message as both stores hold it. Its id is its place in the table's chat, from 1."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Annotated, Self

from pydantic import Field

from domain.model import Model, added
from service.errors import DECODING_ERRORS, CorruptTableError
from service.store.profile import Profile

LONGEST_TEXT = 280


class StoredMessage(Model):
    # It rises with each message, and so tells one from another even when it has been erased.
    at: int = Field(ge=0, lt=10**14)
    seat: int = Field(ge=0)
    in_lobby: bool
    # An erased message has none of the rest. It keeps its place, so that no id is used twice.
    text: Annotated[str, Field(max_length=LONGEST_TEXT)] = added("")
    player: Annotated[str, Field(pattern="^[0-9a-f]{20}$")] | None = added(None)
    # A guest is known by the digest of its token, and its name is kept here.
    guest: str | None = added(None)
    name: str | None = added(None)
    # The digest of its `Idempotency-Key` and token.
    key: str | None = added(None)

    @property
    def author(self) -> str | None:
        return self.player or self.guest

    def erased(self) -> Self:
        return type(self)(at=self.at, seat=self.seat, in_lobby=self.in_lobby)


Messages = Sequence[StoredMessage]
# It is given a table's whole chat, and returns the messages to add.
Extend = Callable[[Messages], Messages]


def parse_messages(table_id: str, stored: Iterable[bytes]) -> list[StoredMessage]:
    try:
        return [StoredMessage.model_validate_json(each) for each in stored]
    except DECODING_ERRORS as error:
        raise CorruptTableError.at(table_id, "its chat", error) from error


def missing_from(here: Messages, *, of: Messages) -> Messages:
    known = {each.at for each in here}
    return [each for each in of if each.at not in known]


def with_erasures(
    messages: Messages, profiles_of: Callable[[list[str]], Mapping[str, Profile]]
) -> Messages:
    """Erase the messages of players who have been erased."""
    profiles = profiles_of([*{each.player for each in messages if each.player}])
    erased = {id for id, profile in profiles.items() if profile.name is None}
    return [each.erased() if each.player in erased else each for each in messages]
