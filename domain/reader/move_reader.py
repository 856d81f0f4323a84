"""One game's moves, read from the short form, from players' words or from our own sentences."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, islice, product
from typing import Any

from pydantic import ValidationError

from domain.actions import Action, words_of
from domain.claims import Claim
from domain.events import CardPlayed, Event, Move
from domain.language import Refusal
from domain.malformed import Malformed, ambiguous
from domain.reader.patterns import Choices, Pattern, SeatCheck, choices_in, spaced
from domain.reader.tokens import CARD, EITHER, plain_words, tokens
from domain.reader.vocabulary import Vocabulary

# Enough for a sentence that names every card.
LONGEST_MOVE = 1500
MOST_MEANINGS = 4
# What may come before anything that a player says.
LEAD_IN = (
    "[then|so|well|now|ok|pues|bueno|che|luego|después|entonces|ahora] [i|yo]"
    " [say|says|said|digo|dice|dije|dijo|contesta|contestó|responde|respondió] [que] "
)

_LAST_REMARK = re.compile(r"\(([^()]*)\)[\s.]*$")
_NUMBERED_SEAT = re.compile(r"(?:seat|d?el asiento) [0-9]")


@dataclass(frozen=True)
class Meaning:
    # None for a sentence that keeps the move's particulars secret.
    action: Action | None
    # What the text says of the move's event, by field: `accepts the truco` names the call.
    stated: Mapping[str, object] = field(default_factory=dict)
    # What it also says, as `y hace escoba` does.
    claim: Claim | None = None


@dataclass(frozen=True)
class MoveReader:
    actions: Sequence[type[Action]]
    events: Sequence[type[Event]]
    vocabulary: Vocabulary
    read_action: Callable[[object], Action | Refusal]

    def read(self, text: str) -> Action | Refusal:
        """The one move that the text can mean."""
        if len(text) > LONGEST_MOVE:
            return self._not_a_move(text)
        meanings = self.meanings(text, _NUMBERED_SEAT.fullmatch)
        # Only the referee completes a move from the state of the round.
        whole = (each.action for each in meanings if not (each.claim and each.claim.completes))
        actions = {action.short(): action for action in whole if action}
        if len(actions) > 1:
            return ambiguous(text, actions)
        return actions.popitem()[1] if actions else self.refusal(text)

    def meanings(self, text: str, is_seat: SeatCheck) -> list[Meaning]:
        for wording in without_remarks(text):
            for split in (words_of, plain_words):
                if isinstance(action := self._short_form(split(wording)), Action):
                    return [Meaning(action)]
            spellings = product(*[word.split(EITHER) for word in tokens(wording)])
            said = (self._from_words(each, is_seat) for each in islice(spellings, MOST_MEANINGS))
            if found := list(chain(*said)):
                return found
        return []

    def refusal(self, text: str) -> Refusal:
        """Why this text cannot be read as a move."""
        refusal = self._short_form(words_of(text))
        return refusal if isinstance(refusal, Refusal) else self._not_a_move(text)

    @cached_property
    def choices(self) -> Choices:
        return choices_in([*self.actions, *self.events])

    @cached_property
    def words(self) -> set[str]:
        """Every word that some way to write a move has."""
        patterns = [each[-1] for each in self._sayings] + [each[-1] for each in self._sentences]
        forms = {word for kind in self.actions for word in plain_words(kind.form())}
        return forms.union(*[pattern.words for pattern in patterns])

    def _not_a_move(self, text: str) -> Refusal:
        return Malformed.NOT_A_MOVE(text=text, forms=[kind.form() for kind in self.actions])

    def _short_form(self, words: Sequence[str]) -> Action | Refusal | None:
        for kind in self.actions:
            if words and kind.verb() == words[0] and (fields := kind.fields_from([*words[1:]])):
                return self.read_action(fields)
        return None

    def _from_words(self, words: Sequence[str], is_seat: SeatCheck) -> Iterator[Meaning]:
        if isinstance(action := self._short_form(words), Action):
            yield Meaning(action)
            return
        text = spaced(words)
        for short, claim, pattern in self._sayings:
            if (fields := pattern.read(text, is_seat)) is not None:
                written = {k: " ".join(v) if isinstance(v, tuple) else v for k, v in fields.items()}
                if isinstance(action := self._short_form(short.format(**written).split()), Action):
                    yield Meaning(action, fields, claim)
        for kind, pattern in self._sentences:
            if (fields := pattern.read(text, is_seat)) is not None:
                yield from self._from_sentence(kind, fields)

    def _from_sentence(self, kind: type[Move], fields: dict[str, Any]) -> Iterator[Meaning]:
        try:
            action = kind.model_construct(**fields).action()
        except AttributeError:  # The sentence leaves out a field of the action.
            yield Meaning(None, fields)
        except ValidationError:  # Such as a pair of three cards.
            return
        else:
            if type(action) in self.actions:
                yield Meaning(action, fields)

    @cached_property
    def _sayings(self) -> list[tuple[str, Claim | None, Pattern]]:
        plain = [(short, None, saying) for short, saying in self.vocabulary.moves]
        return [
            (short, claim, Pattern(LEAD_IN + saying, self.choices))
            for short, claim, saying in (*plain, *self.vocabulary.moves_with_claims)
        ]

    @cached_property
    def _sentences(self) -> list[tuple[type[Move], Pattern]]:
        kinds: list[type[Event]] = [CardPlayed, *self.events]
        return [
            (kind, pattern)
            for kind in kinds
            if issubclass(kind, Move) and hasattr(kind, "phrase")
            for phrase in filter(None, (kind.phrase, kind.named_phrase))
            for pattern in Pattern.of_phrase(phrase, self.choices)
        ]


def without_remarks(text: str) -> Iterator[str]:
    """The text, and then with up to two closing remarks taken off: `(played by a bot)`."""
    yield text
    for _ in range(2):
        remark = _LAST_REMARK.search(text)
        # A remark that names another card may be part of the move.
        named = set(re.findall(CARD, spaced(tokens(remark[1])))) if remark else set()
        if not remark or not named.issubset(tokens(text[: remark.start()])):
            return
        yield (text := text[: remark.start()])
