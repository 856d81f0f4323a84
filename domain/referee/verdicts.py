"""What the referee answers for each script."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from domain.events import PointsScored
from domain.language import Refusal, Translator
from domain.model import Model, added
from domain.referee.steps import ScriptRun

ScriptNumber = Annotated[int, Field(description="The script's place in its file, from 1.")]


class AwardedPoints(Model):
    side: int
    points: int
    reason: str = Field(description="The code of the rule that gave them.")
    sentence: str


class ValidScript(Model):
    """Every move is legal."""

    valid: Literal[True] = True
    script: ScriptNumber
    over: Literal["round", "game"] | None = Field(description="Null while the round goes on.")
    scores: tuple[int, ...] = Field(description="By side, after the last move.")
    to_act: tuple[int, ...] = Field(description="The seats waited for; empty once `over` is set.")
    winners: tuple[int, ...] = Field(description="The sides that won the game, if it is over.")
    points: tuple[AwardedPoints, ...] = Field(description="In the order in which they were won.")
    players: tuple[str, ...] = added((), "By seat. Left out if `hands` gave every seat.")


class IllegalMove(Model):
    """The first move that breaks a rule."""

    valid: Literal[False] = False
    script: ScriptNumber
    move: int = Field(description="Counted from 1.")
    code: str
    detail: str
    message: str | None = added(None, "For a form, where `detail` would name a script's keys.")


class UnreadableScript(Model):
    """The script describes no round, so none of its moves was judged."""

    valid: Literal[False] = False
    script: ScriptNumber
    code: str
    detail: str


Verdict: TypeAlias = ValidScript | IllegalMove | UnreadableScript


def verdict_on(number: int, run: ScriptRun | Refusal, translator: Translator) -> Verdict:
    if isinstance(run, Refusal):
        return UnreadableScript(script=number, code=run.code, detail=run.detail(translator))
    translator = run.naming(translator)
    if run.illegal_move:
        move, why = run.illegal_move
        return IllegalMove(
            script=number, move=move.number, code=why.code, detail=why.detail(translator)
        )
    return ValidScript(
        script=number,
        over=run.match.over,
        scores=run.match.scores,
        to_act=run.to_act,
        players=run.written.seated,
        winners=tuple(sorted(run.match.winners)),
        points=tuple(
            AwardedPoints(
                side=event.side,
                points=event.points,
                reason=event.reason,
                sentence=run.game.tell(event, translator, run.scene(step)),
            )
            for step in run.steps
            for event in step.events
            if isinstance(event, PointsScored)
        ),
    )
