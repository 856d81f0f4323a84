"""The verdict on a script: illegal if no deal allows it, valid if all that do give one result."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from domain.cards import UNSEEN
from domain.claims import Claim
from domain.events import Event, PointsScored
from domain.game import AnyGame, Illegal
from domain.language import Refusal
from domain.referee.lines import Line, WrittenClaim, WrittenMove
from domain.referee.refusals import (
    SHOWN_BY,
    UNLESS,
    IllegalInScript,
    Inferred,
    Instead,
    Unsettled,
    ambiguous_move,
    needs_unseen_card,
    not_as_written,
)
from domain.referee.steps import ScriptRun, Step, WrittenRound
from domain.referee.tries import OutOfTriesError, Tries
from domain.referee.unseen_cards import explained
from domain.referee.unseen_hindsight import exposed, with_shown_cards
from domain.referee.unseen_search import Search, Way


def agreed_run(written: WrittenRound, tries: Tries) -> ScriptRun | Refusal:
    """A run with only the events that all possible runs share."""
    with suppress(OutOfTriesError):
        written = with_shown_cards(written, tries)
    claims = [
        replace(line, claim=Claim(line.claim.of_the_deal))
        for line in written.lines
        if isinstance(line, WrittenClaim) and line.claim.of_the_deal and line.seat is not None
    ]
    run = _run(written, claims, tries)
    # Taking claims in first keeps the search small, but a later one must not make a move illegal.
    if isinstance(run, ScriptRun) and run.illegal_move:
        earlier = [claim for claim in claims if claim.number <= run.illegal_move[0].number]
        if len(earlier) < len(claims):
            return _run(written, earlier, tries)
    return run


def _run(
    written: WrittenRound, claims: Sequence[WrittenClaim], tries: Tries
) -> ScriptRun | Refusal:
    search, line = Search(written, tries), None
    ways = [search.start]
    # The moves that only some deals allow, each with the ways before it and its refusals.
    doubtful: list[tuple[Line, Sequence[Way], Sequence[Refusal]]] = []
    try:
        ways = search.assuming(claims) if claims else ways
        for line in (None, *written.lines):
            left, refusals = search.advance(ways, line)
            if isinstance(line, WrittenMove) and (refusal := _still_ambiguous(line, left)):
                return refusal
            if line and not left:
                why = _reason(line, refusals)
                is_inferred = doubtful and search.may_hold(ways[0], line)
                if is_inferred and why.rule == Illegal.CARD_NOT_HELD:
                    why = Inferred(why.rule, why.facts, how=UNLESS)
                return _exposed_run(written, doubtful, tries) or _shared(written, ways, (line, why))
            if refusals and isinstance(line, WrittenMove) and line.is_exact:
                doubtful.append((line, ways, refusals))
            ways = left
    except OutOfTriesError:
        return _disagreement(written, ways) or _unsettled(line, Unsettled.TOO_MANY_WAYS)
    return _disagreement(written, ways) or _shared(written, ways)


def _still_ambiguous(move: WrittenMove, left: Sequence[Way]) -> Refusal | None:
    if not move.others or len({way.last.move and way.last.move.action for way in left}) == 1:
        return None
    actions = (each for each in (move.action, *move.others) if not isinstance(each, Refusal))
    return ambiguous_move(move.number, move.text, [f"{move.seat} {a.short()}" for a in actions])


def _exposed_run(
    written: WrittenRound,
    doubtful: Sequence[tuple[Line, Sequence[Way], Sequence[Refusal]]],
    tries: Tries,
) -> ScriptRun | None:
    """The run up to an earlier move, if the cards that came out since prove it illegal."""
    with suppress(OutOfTriesError):
        if found := exposed(written, [line for line, _, _ in doubtful], tries):
            move, proof = found
            _, ways, (why, *_) = next(each for each in doubtful if each[0] is move)
            why = explained(why, lambda _: proof.cards[0])
            why = Inferred(why.rule, why.facts, how=SHOWN_BY, move=proof.number)
            return _shared(written, ways, (move, why))
    return None


def _reason(line: Line, refusals: Sequence[Refusal]) -> Refusal:
    """Why a line is refused whatever the unseen cards were, naming none of them."""
    first, *others = [why for why in refusals if why.rule != Illegal.CARD_NOT_HELD] or refusals
    if all(why == first for why in others) and explained(first, lambda _: "") == first:
        return first
    is_claim = isinstance(line, WrittenClaim)
    return not_as_written(Instead.NO_DEAL()) if is_claim else IllegalInScript.NO_CARDS_ALLOW_IT()


def _unsettled(line: Line | None, why: Unsettled) -> Refusal:
    return needs_unseen_card(why, line.number, line.text) if line else needs_unseen_card(why)


def _runs(ways: Sequence[Way]) -> list[list[Step]]:
    return [last.so_far() for last in dict.fromkeys(way.last for way in ways)]


def _disagreement(written: WrittenRound, ways: Sequence[Way]) -> Refusal | None:
    """Name the step at which two ways part, if they end with different verdicts."""
    game, (first, *others) = written.game, _runs(ways)
    for other in others:
        if _verdict(game, first) != _verdict(game, other):
            pairs = zip(first, other, strict=True)
            step = next(a for a, b in pairs if _verdict(game, [a]) != _verdict(game, [b]))
            return _unsettled(step.move, Unsettled.DIFFERS)
    return None


def _shared(
    written: WrittenRound, ways: Sequence[Way], illegal: tuple[Line, Refusal] | None = None
) -> ScriptRun:
    steps, *others = _runs(ways)
    for other in others:
        steps = [_intersect(written.game, *pair) for pair in zip(steps, other, strict=True)]
    return ScriptRun(written, steps, illegal, is_one_way=not others)


def _verdict(game: AnyGame, steps: Sequence[Step]) -> object:
    return [each for step in steps for each in _points(game, step)], _outcome(game, steps[-1])


def _outcome(game: AnyGame, step: Step) -> object:
    return step.match.over, step.match.winners, game.to_act(step.match)


def _points(game: AnyGame, step: Step) -> list[object]:
    return [_public_part(game, event) for event in step.events if isinstance(event, PointsScored)]


def _public_part(game: AnyGame, event: Event) -> object:
    """The event as a spectator sees it, ignoring by whose count any points were won."""
    if not isinstance(event, PointsScored):
        return event.seen_by(None)
    sentence = game.reasons[event.reason.upper()].phrase.en
    vague = re.findall(r"\{(\w+)(?::seat)?\}", sentence)
    facts = {name: fact for name, fact in event.facts.items() if name not in vague}
    return event.side, event.points, event.reason, facts


def _intersect(game: AnyGame, step: Step, other: Step) -> Step:
    if step is other:
        return step
    gists, events = [_public_part(game, event) for event in other.events], []
    for event in step.events:
        if (gist := _public_part(game, event)) in gists:
            twin = other.events[gists.index(gist)]
            if isinstance(event, PointsScored) and isinstance(twin, PointsScored):
                facts = {k: v if v == twin.facts[k] else UNSEEN for k, v in event.facts.items()}
                event = event.model_copy(update={"facts": facts})
            events.append(event)
    return replace(step, events=events)
