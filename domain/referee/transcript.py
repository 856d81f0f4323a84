"""A script's run, line by line, for a person to read."""

import json
from collections.abc import Iterator
from itertools import pairwise

from domain.cards import UNSEEN, Cards, Hands, is_unseen
from domain.events import CardsDealt, Move, RoundStarted
from domain.language import Phrase, Refusal, Translator
from domain.referee import sentences
from domain.referee.steps import ScriptRun, Step
from domain.referee.unseen_cards import names_unseen_card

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
    for before, step in pairwise(run.steps):
        assert step.move
        lines = list(_step_lines(run, step, run.game.hands(before.match), translator))
        # A card that was named loosely may have been any of several.
        if not step.events or not isinstance(step.events[0], Move):
            lines.insert(0, "".join(filter(str.isprintable, step.move.text)))
        yield f"{step.move.number:>4}. {lines[0]}"
        yield from (_INDENT + line for line in lines[1:])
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
    for seat, hand in enumerate(run.written.deal.hands):
        holds = sentences.HOLDS if hand else sentences.HOLDS_NOTHING
        yield translator.say(holds, {"seat": seat, "cards": _listed(hand)})
    if face_up := run.written.deal.face_up:
        yield translator.say(sentences.FACE_UP, {"cards": _listed(face_up)})
    yield from _step_lines(run, run.steps[0], run.written.deal.hands, translator)


def _step_lines(run: ScriptRun, step: Step, before: Hands, translator: Translator) -> Iterator[str]:
    for event in step.events:
        is_deal = isinstance(event, RoundStarted | CardsDealt)
        if not is_deal and not names_unseen_card(event.seen_by(None)):
            yield run.game.tell(event, translator, run.scene(step))
    if step.match.over or not run.is_one_way:
        return
    # The events' sentences keep drawn cards secret, which a reader of a script needs to see.
    for seat, hand in enumerate(run.game.hands(step.match)):
        if not any(map(is_unseen, (*before[seat], *hand))) and not _only_lost_cards(
            before[seat], hand
        ):
            yield translator.say(sentences.NOW_HOLDS, {"seat": seat, "cards": " ".join(hand)})


def _listed(cards: Cards) -> str:
    return " ".join(UNSEEN if is_unseen(card) else card for card in cards)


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
