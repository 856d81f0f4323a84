"""A script's `moves`, each line read as the moves and claims that it makes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from domain.actions import Action, words_of
from domain.cards import STANDARD_ORDER, UNSEEN
from domain.game import AnyGame
from domain.games import GAMES
from domain.language import Phrase, Refusal
from domain.reader.clauses import clauses_of, has_pause, with_cards_guessed
from domain.reader.move_reader import LONGEST_MOVE, Meaning
from domain.reader.spelling import misspelt
from domain.reader.tokens import tokens
from domain.referee.lines import Line, WrittenClaim, WrittenMove
from domain.referee.refusals import (
    IllegalInScript,
    NoSpeaker,
    Unreadable,
    Unsettled,
    ambiguous_move,
    needs_unseen_card,
)
from domain.referee.reports import claim_patterns, players_claim, tables_claim
from domain.referee.speakers import Speakers
from domain.referee.tries import OutOfTriesError, Tries

# A line copied from a transcript starts with its number.
NUMBERING = re.compile(r"^[0-9]{1,9}[.)]\s+")

_CARDS = set(STANDARD_ORDER)
_MOST_SEATS = max(max(game.seat_counts) for game in GAMES.values())

# What some text says, why that is ambiguous, or None if it cannot be read.
Reading = Sequence[Line] | Refusal | None


def read_lines(
    game: AnyGame, speakers: Speakers, trumps: str, typed: Sequence[str], tries: Tries
) -> list[Line] | Refusal:
    """`trumps` is the suit of the one card that is turned up, or empty."""
    lines: list[Line] = []
    counted = frozenset[int | None]()
    for number, each in enumerate(typed, start=1):
        text = " ".join(each.split())
        if len(text) > LONGEST_MOVE:
            why = NoSpeaker.TOO_LONG(limit=LONGEST_MOVE)
            return Unreadable.MOVE_WITHOUT_SEAT(move=number, text=each, why=why)
        text = text if text.startswith(speakers.names) else NUMBERING.sub("", text)
        reader = _LineReader(game, speakers, trumps, number, text, tries)
        try:
            read = reader.read() if text else []
            if read is None and lines and (read := reader.continuing(lines[-1])):
                lines.pop()
        except OutOfTriesError:
            return Unreadable.TOO_MANY_CLAUSES(move=number)
        read = reader.unrecognised() if read is None else read
        if isinstance(read, Refusal):
            return read
        for line in read:
            if isinstance(line, WrittenClaim):
                lines.append(replace(line, counted=counted))
                counted |= {line.seat} if "count" in line.fields else set()
            else:
                lines.append(line)
    return lines


@dataclass(frozen=True)
class _LineReader:
    game: AnyGame
    speakers: Speakers
    trumps: str
    number: int
    text: str
    tries: Tries

    def read(self) -> Reading:
        splits = list(self.speakers.splits(self.text))
        # Pauses come first, as `no quiero, truco` is not `no quiero truco`.
        paused = (self._in_clauses(seat, said) for seat, said in splits[-1:] if has_pause(said))
        if isinstance(read := next(paused, None), list):
            return read
        if (whole := self._one_thing(self.text, splits)) is not None:
            return whole
        if claim := tables_claim(self.game, self.speakers, self.text):
            return [WrittenClaim(self.number, self.text, None, claim)]
        readings = (self._in_clauses(seat, said) for seat, said in splits[::-1])
        return next(filter(None, readings), None)

    def continuing(self, last: Line) -> Reading:
        """The last line and this one as one move: `Ana: 6b`, and then `Ana: levanta 4o y 5c`."""
        said = dict(self.speakers.splits(self.text)).get(last.seat or 0)
        if not said or not isinstance(last, WrittenMove) or last.number != self.number - 1:
            return None
        joined = replace(self, text=f"{last.text}, {said}")
        read = joined.read() if len(joined.text) <= LONGEST_MOVE else None
        return None if isinstance(read, Refusal) else read

    def unrecognised(self) -> Sequence[Line] | Refusal:
        game, splits = self.game, list(self.speakers.splits(self.text))
        # In a move with no seat, such as `7 de oros`, the number must not be read as one.
        if not splits or not splits[-1][1] or _is_bare_move(game, self.text):
            why = self._no_speaker()
            return Unreadable.MOVE_WITHOUT_SEAT(move=self.number, text=self.text, why=why)
        seat, said = splits[-1]
        text = " ".join(words_of(said))
        if UNSEEN in text.split() and _is_bare_move(game, text.replace(UNSEEN, "1b")):
            return needs_unseen_card(Unsettled.DIFFERS, self.number, self.text)
        if not any(_is_bare_move(other, text) for other in GAMES.values()):
            why = misspelt(said, self._known_words()) or game.reader.refusal(text)
            return Unreadable.UNREADABLE_MOVE(move=self.number, who=self._who(seat), why=why)
        forms = [kind.form() for kind in game.actions]
        refusal = IllegalInScript.MOVE_OF_ANOTHER_GAME(text=text, game=game.title, forms=forms)
        return [WrittenMove(self.number, self.text, seat, refusal)]

    def _one_thing(self, text: str, splits: Sequence[tuple[int, str]]) -> Reading:
        """One claim or one move, of a seat that `splits` gives or that the text names."""
        for seat, said in splits:
            # In `33 son mejores` the number is a count.
            if seat < _MOST_SEATS and (claim := self._claim(seat, said)):
                return claim
        after_a_seat = [
            (seat, meaning)
            for seat, said in splits
            for meaning in self.game.reader.meanings(said, self.speakers.mentioned)
            if "seat" not in meaning.stated or seat in self._subjects(meaning)
        ]
        meanings = after_a_seat or [
            (seat, meaning)
            for meaning in self.game.reader.meanings(text, self.speakers.mentioned)
            for seat in self._subjects(meaning)
        ]
        return self._move(meanings) if meanings else self._claim(None, text)

    def _claim(self, speaker: int | None, said: str) -> list[Line] | None:
        if not (found := players_claim(self.game, self.speakers, said)):
            return None
        claim, fields = found
        seat = self.speakers.mentioned(str(fields["seat"]))[0] if "seat" in fields else speaker
        if seat is None and fields.get("cards"):
            return None
        return [WrittenClaim(self.number, self.text, seat, claim, fields)]

    def _move(self, meanings: Sequence[tuple[int, Meaning]]) -> Reading:
        moves = {
            f"{seat} {meaning.action.short()}": (seat, meaning.action, meaning)
            for seat, meaning in meanings
            if meaning.action
        }
        if len(moves) > 1:
            (seat, action, _), *others = found = list(moves.values())
            if any(each[0] != seat or not hasattr(each[1], "card") for each in found):
                return ambiguous_move(self.number, self.text, moves)
            actions = tuple(each[1] for each in others)
            return [WrittenMove(self.number, self.text, seat, action, others=actions)]
        # A meaning with no action is a move whose sentence does not say what was done, as a sign's.
        if not moves:
            return []
        seat, action, meaning = moves.popitem()[1]
        move = WrittenMove(self.number, self.text, seat, action, meaning.stated)
        if not (claim := meaning.claim):
            return [move]
        move = replace(move, completes=claim.completes)
        return [move, WrittenClaim(self.number, self.text, seat, claim)]

    def _in_clauses(self, seat: int, said: str) -> Reading:
        """Things said in one breath, such as `no quiero, truco`. Each is as long as it can be."""
        lines: list[Line] = []
        clauses, start = clauses_of(said), 0
        while start < len(clauses):
            for end in range(len(clauses), start, -1):
                self.tries.spend()
                clause = " y ".join(clauses[start:end])
                if read := self._likewise(lines, clause) or self._clause(seat, clause):
                    break
            if not read or isinstance(read, Refusal):
                return read
            # `Sí, quiero` says one thing twice.
            if lines[-1:] != read or read[0].cards:
                lines += read
            seat, start = seat if read[-1].seat is None else read[-1].seat, end
        return lines or None

    def _likewise(self, earlier: Sequence[Line], said: str) -> Reading:
        """The end of `Beto roba el 6 de bastos y Ana el 7 de bastos`, which plays no card."""
        if not earlier or not isinstance(claim := earlier[-1], WrittenClaim) or not claim.cards:
            return None
        for seat, rest in self.speakers.splits(said):
            if (cards := tuple(w for w in rest.split() if w != "y")) and set(cards) <= _CARDS:
                return [replace(claim, seat=seat, fields={"cards": cards})]
        return None

    def _clause(self, seat: int, said: str) -> Reading:
        others = () if said[0].isdecimal() else self.speakers.splits(said)
        splits = [(seat, said), *others]
        if read := self._one_thing(said, splits):
            return read
        guessed, loose = with_cards_guessed(said, self.trumps)
        if guessed != said and (read := self._one_thing(guessed, [(seat, guessed)])):
            return read if isinstance(read, Refusal) else _loosened(read, loose)
        # A count needs no comma after the answer: `quiero 26`.
        move, _, count = said.replace(" con ", " ").rpartition(" ")
        if move and count.isdecimal() and (claim := self._claim(seat, count)):
            read = self._one_thing(move, [(seat, move)])
            if read and not isinstance(read, Refusal) and not read[0].cards:
                return [*read, *claim]
        return None

    def _subjects(self, meaning: Meaning) -> list[int]:
        return self.speakers.mentioned(str(meaning.stated.get("seat", "")))

    def _who(self, seat: int) -> Phrase:
        if 0 <= seat < len(names := self.speakers.names):
            return Phrase(names[seat], names[seat])
        return Phrase(f"seat {seat}", f"asiento {seat}")

    def _no_speaker(self) -> Refusal:
        label, colon, _ = self.text.partition(":")
        if colon and self.speakers.names and not self.speakers.named(label):
            return NoSpeaker.STRANGER(name=label, names=self.speakers.names)
        who = self.speakers.names[0] + ":" if self.speakers.names else "0"
        return NoSpeaker.MISSING(who=who)

    def _known_words(self) -> set[str]:
        patterns = [pattern for _, pattern in claim_patterns(self.game)]
        names = {word for name in self.speakers.names for word in tokens(name)}
        return names.union(self.game.reader.words, *[pattern.words for pattern in patterns])


def _loosened(read: Sequence[Line], loose: dict[str, tuple[str, ...]]) -> Reading:
    """Give a move the cards that its guesses stand for. A claim cannot rest on a guess."""
    first, *rest = read
    if not loose:
        return read
    if not isinstance(first, WrittenMove) or not isinstance(first.action, Action):
        return None
    used = {card: loose[card] for card in first.action.short().split() if card in loose}
    stated = {name: fact for name, fact in first.stated.items() if fact not in loose}
    return [replace(first, loose=used, stated=stated), *rest]


def _is_bare_move(game: AnyGame, text: str) -> bool:
    return isinstance(game.parse_action(text), Action)
