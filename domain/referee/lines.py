"""What the lines of a script come to: moves, and claims about the round."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import product
from typing import Any, TypeAlias

from domain.actions import Action
from domain.cards import Card, Cards, in_order
from domain.claims import Claim
from domain.language import Refusal


@dataclass(frozen=True, slots=True)
class WrittenMove:
    # Its place in the script's `moves`, from 1. All that one line says has the same number.
    number: int
    text: str
    seat: int
    # Another game's action can be read, and so is illegal rather than unreadable.
    action: Action | Refusal
    stated: Mapping[str, object] = field(default_factory=dict)
    # For a card of `action` that was named loosely, as `el tres` is, all that it could be.
    loose: Mapping[Card, Cards] = field(default_factory=dict)
    completes: Callable[[Any, Any], Action] | None = None
    # The other cards' moves that the text may mean. The round must allow just one of them all.
    others: tuple[Action, ...] = ()

    @property
    def is_exact(self) -> bool:
        return not self.loose and not self.others

    @property
    def cards(self) -> Cards:
        """Those that come out of the seat's hand."""
        fields = self.action.__dict__
        return (fields["card"],) if "card" in fields else fields.get("cards", ())

    def readings(self) -> Iterator["WrittenMove"]:
        if not self.loose or not isinstance(self.action, Action):
            yield self
            yield from (replace(self, action=action) for action in self.others)
            return
        for cards in product(*self.loose.values()):
            meant = dict(zip(self.loose, cards, strict=True))
            fields = {
                name: in_order(map(meant.get, each, each))
                if isinstance(each, tuple)
                else meant.get(each, each)
                for name, each in self.action.__dict__.items()
            }
            yield replace(self, action=self.action.model_copy(update=fields), loose={})


@dataclass(frozen=True, slots=True)
class WrittenClaim:
    number: int
    text: str
    seat: int | None
    claim: Claim
    fields: Mapping[str, Any] = field(default_factory=dict)
    counted: frozenset[int | None] = frozenset()

    @property
    def cards(self) -> Cards:
        """Those that it shows to be somewhere."""
        return self.fields.get("cards", ()) if self.claim.pile else ()

    def readings(self) -> Iterator["WrittenClaim"]:
        yield self


Line: TypeAlias = WrittenMove | WrittenClaim
