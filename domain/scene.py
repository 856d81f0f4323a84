"""What was going on when points were scored, so that a sentence can name who did what."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from domain.events import Fact
from domain.language import Phrase
from domain.match import OptionsT
from domain.model import Model

FactT = TypeVar("FactT", bound=Fact)


@dataclass(frozen=True)
class Scene(Generic[OptionsT]):
    """One command as a spectator saw it, so no sentence made from it can give a card away."""

    seats: int
    options: OptionsT
    events: Sequence[Fact]
    # The game's state before the command. It may cost a read, so only some sentences ask for it.
    before: Callable[[], Model]

    def each(self, kind: type[FactT]) -> list[FactT]:
        return [event for event in self.events if isinstance(event, kind)]


class Retold(NamedTuple):
    """A sentence to say in place of the one that an event gives by itself."""

    phrase: Phrase
    facts: Mapping[str, object]
