"""A script's run, line by line, for a person to read."""

import json
from collections.abc import Iterator
from itertools import pairwise

from domain.cards import Cards, Hands
from domain.events import CardsDealt, RoundStarted
from domain.language import Phrase, Refusal, Translator
from domain.referee.script_run import ScriptRun, Step

_INDENT = " " * 6

_HEADING = Phrase(
    "Script {number}{name}: {game} for {seats}, {rules} rules{options}",
    "Guion {number}{name}: {game} para {seats}, reglas «{rules}»{options}",
)
_DEALER = Phrase(
    "{dealer:Seat} deals, with the scores at {scores:list}",
    "Reparte {dealer:seat}, con el marcador en {scores:list}",
)
_HOLDS = Phrase("{seat:Seat} holds {cards}", "{seat:Seat} tiene {cards}")
_NOW_HOLDS = Phrase("{seat:Seat} now holds {cards}", "{seat:Seat} tiene ahora {cards}")
_NO_CARDS = Phrase("no cards", "0 cartas")
_FACE_UP = Phrase("Face up: {cards}", "Boca arriba: {cards}")

_UNREADABLE = Phrase(
    "Script {number} is unreadable. {why:refusal}", "El guion {number} es ilegible. {why:refusal}"
)
_ILLEGAL = Phrase(
    "Move {move}, {text:quoted}, is illegal. {why:refusal} ({code})",
    "La jugada {move}, {text:quoted}, es ilegal. {why:refusal} ({code})",
)
_VALID = {
    None: Phrase(
        "Valid. The round waits for {to_act:seats}, with the scores at {scores:list}",
        "Válido. La ronda espera por {to_act:seats}, con el marcador en {scores:list}",
    ),
    "round": Phrase(
        "Valid. The round is over, with the scores at {scores:list}",
        "Válido. La ronda ha terminado, con el marcador en {scores:list}",
    ),
    "game": Phrase(
        "Valid. The game goes to {winners:sides}, with the scores at {scores:list}",
        "Válido. La partida es para {winners:sides}, con el marcador en {scores:list}",
    ),
}


def transcript(number: int, run: ScriptRun | Refusal, translator: Translator) -> Iterator[str]:
    if isinstance(run, Refusal):
        yield translator.say(_UNREADABLE, {"number": number, "why": run})
        return
    yield _heading(number, run, translator)
    yield from (_INDENT + line for line in _deal(run, translator))
    for count, (before, step) in enumerate(pairwise(run.steps), start=1):
        move, *effects = _step_lines(run, step, run.game.hands(before.match), translator)
        yield f"{count:>4}. {move}"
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
    return translator.say(_HEADING, facts)


def _deal(run: ScriptRun, translator: Translator) -> Iterator[str]:
    scores = run.script.scores or (0,) * run.match.sides
    yield translator.say(_DEALER, {"dealer": run.match.dealer, "scores": scores})
    for seat, hand in enumerate(run.deal.hands):
        yield translator.say(
            _HOLDS, {"seat": seat, "cards": " ".join(hand) or translator.say(_NO_CARDS, {})}
        )
    if run.deal.face_up:
        yield translator.say(_FACE_UP, {"cards": " ".join(run.deal.face_up)})
    yield from _step_lines(run, run.steps[0], run.deal.hands, translator)


def _step_lines(run: ScriptRun, step: Step, before: Hands, translator: Translator) -> Iterator[str]:
    for event in step.events:
        if not isinstance(event, RoundStarted | CardsDealt):
            yield run.game.tell(event, translator)
    # The events' sentences keep drawn cards secret, which a reader of a script needs to see.
    for seat, hand in enumerate(run.game.hands(step.match)):
        if not step.match.over and not _only_lost_cards(before[seat], hand):
            yield translator.say(_NOW_HOLDS, {"seat": seat, "cards": " ".join(hand)})


def _only_lost_cards(before: Cards, after: Cards) -> bool:
    return after == tuple(card for card in before if card in after)


def _verdict(run: ScriptRun, translator: Translator) -> str:
    if run.illegal_move:
        move, why = run.illegal_move
        return translator.say(
            _ILLEGAL, {"move": move.number, "text": move.text, "why": why, "code": why.code}
        )
    match = run.match
    facts = {"to_act": run.to_act, "scores": match.scores, "winners": match.winners}
    return translator.say(_VALID[match.over], facts)
