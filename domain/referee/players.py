"""Who plays, in a script that gives the hands of only some players or of none."""

from collections.abc import Iterator
from dataclasses import replace
from functools import reduce

from domain.actions import Action
from domain.cards import STANDARD_ORDER, UNSEEN, Cards
from domain.game import AnyGame, AnyMatch
from domain.language import Refusal
from domain.malformed import Malformed
from domain.reader.clauses import clauses_of, with_cards_guessed
from domain.reader.move_reader import LONGEST_MOVE
from domain.reader.tokens import tokens
from domain.referee.moves import NUMBERING
from domain.referee.reports import may_be_tables_sentence
from domain.referee.script import Script, is_name
from domain.referee.speakers import Speakers

_NAME_WORDS = 3
_NO_HANDS = Malformed.MISSING_FIELD(field="hands")


def with_every_hand(game: AnyGame, script: Script) -> Script | Refusal:
    """The script with a hand for each seat, in which a card that it does not give is unseen."""
    hands, size = script.hands, game.hand_size()
    if size is None:
        return script if hands else _NO_HANDS
    if not hands or (isinstance(hands, dict) and len(hands) < (script.seats or 2)):
        hands = _from_the_moves(game, script)
    if not hands:
        return _NO_HANDS
    if isinstance(hands, dict):
        return script.model_copy(update={"hands": {k: _filled(v, size) for k, v in hands.items()}})
    return script.model_copy(update={"hands": tuple(_filled(hand, size) for hand in hands)})


def dealer_for(game: AnyGame, match: AnyMatch, leader: int) -> int:
    """The dealer after whom this seat begins."""

    def begins(dealer: int) -> bool:
        before = replace(match, dealer=dealer)
        opening = game.begin_round(before, dealer, game.deal(before, game.deck(match)))[:2]
        return leader in game.to_act(reduce(game.evolve, opening, before))

    return next(filter(begins, range(match.seats)), match.dealer)


def _filled(hand: Cards, size: int) -> Cards:
    """A short hand with no `?` is left to be refused, as it is likelier a slip."""
    return hand + (UNSEEN,) * (size - len(hand)) if UNSEEN in hand or not hand else hand


def _from_the_moves(game: AnyGame, script: Script) -> dict[str, Cards] | tuple[Cards, ...]:
    """The players sit in the order in which they first play a card."""
    names, players, numbers = list(script.names), list[str](), set[int]()
    for label, said in _labelled(game, script.moves):
        if not (found := Speakers(tuple(names)).named(label)):
            found, names = [len(names)], [*names, label]
        elif not 0 <= found[0] < len(names):
            numbers.add(found[0])
            continue
        if len(names) > max(game.seat_counts):
            return ()
        if names[found[0]] not in players and not STANDARD_ORDER.keys().isdisjoint(tokens(said)):
            players.append(names[found[0]])
    if not names:
        return _numbered(game, script, numbers)
    silent = [name for name in names if name not in players]
    # Duels are not played in the order of the seats.
    if script.duels or len(names) < 2 or (len(names) > 2 and len(silent) > 1):
        return ()
    given = dict(zip(script.names, script.dealt, strict=True))
    return {name: given.get(name, ()) for name in players + silent}


def _numbered(
    game: AnyGame, script: Script, numbers: set[int]
) -> dict[str, Cards] | tuple[Cards, ...]:
    """People number the players from 1, and then those numbers are their names."""
    is_from_one = len(numbers) > 1 and numbers == set(range(1, len(numbers) + 1))
    if is_from_one and script.seats is None and not isinstance(script.dealer, int):
        return {str(number): () for number in sorted(numbers)}
    enough = (seats for seats in game.seat_counts if numbers and seats > max(numbers))
    seats = script.seats or (max if script.duels else min)(enough, default=0)
    return ((),) * seats if seats in game.seat_counts else ()


def _labelled(game: AnyGame, moves: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    """Each line that starts with a name or a number, as that and the rest."""
    for typed in moves:
        line = NUMBERING.sub("", " ".join(typed.split()))
        if len(line) > LONGEST_MOVE or may_be_tables_sentence(game, line):
            continue
        words, (name, colon, after) = line.split(), line.partition(":")
        splits = ((" ".join(words[:n]), " ".join(words[n:])) for n in range(1, _NAME_WORDS + 1))
        before_a_move = (each for each in splits if _opens_with_move(game, each[1]))
        label, said = next(before_a_move, (name if colon else "", after))
        label = label.partition(":")[0].rstrip(",- ")
        if is_name(label) and len(label.split()) <= _NAME_WORDS:
            yield label, said


def _opens_with_move(game: AnyGame, said: str) -> bool:
    wordings = (said, *[with_cards_guessed(each, "")[0] for each in clauses_of(said)[:1]])
    return any(isinstance(game.parse_action(each), Action) for each in wordings)
