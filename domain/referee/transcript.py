"""A script's run, line by line, for a person to read."""

import json
from collections.abc import Iterator
from itertools import pairwise

from domain.cards import Cards, Hands
from domain.events import CardsDealt, RoundStarted
from domain.language import Phrase, Refusal, Translator
from domain.referee import sentences
from domain.referee.steps import ScriptRun, Step

_INDENT = " " * 6

_UNREADABLE = Phrase(
    "Script {number} is unreadable. {why:refusal}", "El guion {number} es ilegible. {why:refusal}"
)
_VALID = {None: sentences.ROUND_WAITS, "round": sentences.ROUND_OVER, "game": sentences.GAME_OVER}


def transcript(number: int, run: ScriptRun | Refusal, translator: Translator) -> Iterator[str]:
    if isinstance(run, Refusal):
        yield translator.say(_UNREADABLE, {"number": number, "why": run})
        return
    translator = run.naming(translator)
    yield _heading(number, run, translator)
    yield from (_INDENT + line for line in _deal(run, translator))
    for written, (before, step) in zip(run.written.moves, pairwise(run.steps), strict=False):
        move, *effects = _step_lines(run, step, run.game.hands(before.match), translator)
        yield f"{written.number:>4}. {move}"
        yield from (_INDENT + line for line in effects)
    yield _verdict(run, translator)


def _heading(number: int, run: ScriptRun, translator: Translator) -> str:
    script, match = run.script, run.match
    preset = run.game.preset(script.rules, match.seats).model_dump()
    changed = [
        f", {name}={value if isinstance(value, str) else json.dumps(value)}"
        for name, value in match.options.model_dump().items()
        if value != preset.get(name)
    ]
    facts = {
        "number": number,
        "name": f" ({translator.form_of(script.name, 'quoted')})" if script.name else "",
        "game": run.game.title,
        "seats": match.seats,
        "rules": script.rules,
        "options": "".join(changed),
    }
    return translator.say(sentences.HEADING, facts)


def _deal(run: ScriptRun, translator: Translator) -> Iterator[str]:
    scores = run.script.scores or (0,) * run.match.sides
    yield translator.say(sentences.DEALER, {"dealer": run.match.dealer, "scores": scores})
    for seat, hand in enumerate(run.script.dealt):
        holds = sentences.HOLDS if hand else sentences.HOLDS_NOTHING
        yield translator.say(holds, {"seat": seat, "cards": " ".join(hand)})
    if face_up := run.script.trump or run.script.table:
        yield translator.say(sentences.FACE_UP, {"cards": " ".join(face_up)})
    yield from _step_lines(run, run.steps[0], run.written.deal.hands, translator)


def _step_lines(run: ScriptRun, step: Step, before: Hands, translator: Translator) -> Iterator[str]:
    for event in step.events:
        if not isinstance(event, RoundStarted | CardsDealt):
            yield run.game.tell(event, translator)
    if run.script.has_unseen_cards:
        return
    # The events' sentences keep drawn cards secret, which a reader of a script needs to see.
    for seat, hand in enumerate(run.game.hands(step.match)):
        if not step.match.over and not _only_lost_cards(before[seat], hand):
            yield translator.say(sentences.NOW_HOLDS, {"seat": seat, "cards": " ".join(hand)})


def _only_lost_cards(before: Cards, after: Cards) -> bool:
    return after == tuple(card for card in before if card in after)


def _verdict(run: ScriptRun, translator: Translator) -> str:
    if run.illegal_move:
        move, why = run.illegal_move
        illegal = {"move": move.number, "text": move.text, "why": why, "code": why.code}
        return translator.say(sentences.ILLEGAL, illegal)
    match = run.match
    facts = {"to_act": run.to_act, "scores": match.scores, "winners": match.winners}
    return translator.say(_VALID[match.over], facts)
