"""The verdict on a script with unseen cards, if it is the same whatever they were."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count, islice, zip_longest

from domain.cards import UNSEEN
from domain.events import Event, PointsScored
from domain.game import AnyGame
from domain.language import Refusal
from domain.referee.refusals import Unsettled
from domain.referee.steps import ScriptRun, Step, WrittenRound
from domain.referee.unseen_search import MOST_TRIES, Search


def agreed_run(written: WrittenRound, tries: Iterator[int] | None) -> ScriptRun | Refusal:
    """A run with only the events that all possible runs share."""
    runs = Search(written).runs(islice(tries or count(), MOST_TRIES))
    if isinstance(first := next(runs), Refusal):
        return first
    agreed, verdict = first, _verdict(first)
    for run in runs:
        if isinstance(run, Refusal):
            return run
        if _verdict(run) != verdict:
            return written.unsettled_after(_common_steps(first, run), Unsettled.DIFFERS)
        steps = [_intersect(run.game, *pair) for pair in zip(agreed.steps, run.steps, strict=True)]
        agreed = replace(agreed, steps=steps)
    return agreed


def _verdict(run: ScriptRun) -> object:
    if run.refusal:
        return len(run.steps), run.refusal
    points = [each for step in run.steps for each in _points(run.game, step)]
    return points, _outcome(run.game, run.steps[-1])


def _common_steps(one: ScriptRun, other: ScriptRun) -> Sequence[Step]:
    """The steps before the first at which two runs part."""
    game = one.game
    for place, pair in enumerate(zip_longest(one.steps, other.steps)):
        mine, theirs = (step and (_points(game, step), _outcome(game, step)) for step in pair)
        if mine != theirs:
            return one.steps[:place]
    return one.steps


def _outcome(game: AnyGame, step: Step) -> object:
    return step.match.over, step.match.winners, game.to_act(step.match)


def _points(game: AnyGame, step: Step) -> list[object]:
    return [_public_part(game, event) for event in step.events if isinstance(event, PointsScored)]


def _public_part(game: AnyGame, event: Event) -> object:
    """The event as a spectator sees it, ignoring the count by which any points were won."""
    if not isinstance(event, PointsScored):
        return event.seen_by(None)
    sentence = game.reasons[event.reason.upper()].phrase.en
    facts = {name: fact for name, fact in event.facts.items() if f"{{{name}}}" not in sentence}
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
