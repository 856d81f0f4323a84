"""What later lines show of earlier hands: a card that a seat played was one that it had got."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from domain.actions import Action
from domain.cards import Card, is_unseen, without
from domain.events import CardsDealt
from domain.game import Illegal
from domain.referee.lines import Line, WrittenClaim
from domain.referee.refusals import IllegalInScript
from domain.referee.steps import Step, WrittenRound
from domain.referee.tries import Tries
from domain.referee.unseen_cards import with_cards
from domain.referee.unseen_search import Search, Way

_NOT_HELD = (Illegal.CARD_NOT_HELD, IllegalInScript.NOT_AS_WRITTEN)


def with_shown_cards(written: WrittenRound, tries: Tries) -> WrittenRound:
    """The same round, with each card in its deal that the lines leave only one place for."""
    written = replace(written, deal=_with_face_up(written))
    listed = {*chain(*written.deal.hands), *written.deal.face_up, *written.deal.stock}
    if not _can_follow(written) or all(listed.issuperset(line.cards) for line in written.lines):
        return written
    search, learnt = Search(written, tries), dict[str, Card]()
    # Places that came to a hand together are interchangeable, unless they have met others there.
    came_at: dict[str, int] = {}
    mixed: set[str] = set()
    for at, (line, before, after) in enumerate(_followed(search, written.lines)):
        if line and (new := after.known.placed.items() - before.known.placed.items()):
            places = before.known.open_in(search.pile(before.last, line))
            if len({came_at[each] for each in places}) == 1 and mixed.isdisjoint(places):
                learnt.update(new)
            else:
                mixed.update(places)
        for place in after.known.open_in(tuple(chain(*written.game.hands(after.last.match)))):
            came_at.setdefault(place, at)
    return replace(written, deal=with_cards(written.deal, lambda place: learnt.get(place, place)))


def exposed(
    written: WrittenRound, suspects: Sequence[Line], tries: Tries
) -> tuple[Line, Line] | None:
    """The first of these moves that a later line proves illegal by itself, and that line.

    Each was legal only if its seat lacked some cards, as when it did not follow suit.
    """
    if not suspects or not _can_follow(written):
        return None
    search = Search(written, tries)
    reached = len([*_followed(search, written.lines)])
    for suspect in suspects:
        ways = [after for _, _, after in _followed(search, written.lines, suspect)]
        tries.spend(len(ways))
        if written.lines.index(suspect) + 1 < len(ways) < reached:
            proof = written.lines[len(ways) - 1]
            # A move that breaks some other rule is no proof, as the fault may be its own.
            left, refusals = search.advance(ways[-1:], proof)
            if not left and all(why.rule in _NOT_HELD for why in refusals):
                return suspect, proof
    return None


def _with_face_up(written: WrittenRound) -> CardsDealt:
    deal = written.deal
    if not (places := [card for card in deal.face_up if is_unseen(card)]):
        return deal
    moves = (line for line in written.lines if not isinstance(line, WrittenClaim))
    actions = [move.action for move in moves if isinstance(move.action, Action) and move.is_exact]
    shown = written.game.face_up_shown(written.before_deal, actions)
    unlisted = without(shown, *chain(*deal.hands), *deal.face_up, *deal.stock)
    learnt = dict(zip(places, unlisted, strict=False))
    return with_cards(deal, lambda place: learnt.get(place, place))


def _can_follow(written: WrittenRound) -> bool:
    """Whether the cards go to the same hands whatever the unseen ones are."""
    return not written.game.hand_order_matters and not any(map(is_unseen, written.deal.face_up))


def _followed(
    search: Search, lines: Sequence[Line], trusted: Line | None = None
) -> Iterator[tuple[Line | None, Way, Way]]:
    """Follow the cards alone as far as they can go, with each line's way before and after.

    Nothing is inferred from any line's being legal, except from the `trusted` one.
    """
    way = search.start
    for line in (None, *lines):
        before, shows_cards = way, bool(line and line.cards)
        if shows_cards or not isinstance(line, WrittenClaim):
            ways = [*_first_ways(search, way, line, is_trusted=bool(line) and line is trusted)]
            if len(ways) == 1:
                way = ways[0]
            elif shows_cards:
                return
        yield line, before, way


def _first_ways(search: Search, way: Way, line: Line | None, *, is_trusted: bool) -> Iterator[Way]:
    for reading, known in search.starts(way, line):
        for case, step in search.outcomes(way.last, known, reading):
            if isinstance(step, Step):
                yield Way(step, case if is_trusted else known)
                break
