"""Hints and verdicts in words."""

from domain.actions import Action
from domain.chance import FairChance
from domain.language import Language, Phrase, Translator
from domain.table.state import Table
from service.errors import or_raise
from worker.advice.adviser import Judgement, explainer_for
from worker.bots.observation import Observation
from worker.bots.reasons import Claim

# A longer reason, in English, loses its last claim, so that it fits a phone.
LONGEST_REASON = 150

_EXPERT, _RIVAL = Phrase("the expert", "el experto"), Phrase("a rival", "un rival")
_HINT = Phrase("Here {move}", "Aquí {move}")
_SAME = Phrase("Fine: the expert does the same", "Bien: el experto hace lo mismo")
_VERDICTS = {
    "fine": Phrase("Fine, though here {move}", "Bien, aunque aquí {move}"),
    "doubtful": Phrase(
        "Doubtful: it gave up {cost}% in the chance of winning. Here {move}",
        "Dudosa: cedió un {cost} % de probabilidad de ganar. Aquí {move}",
    ),
    "mistake": Phrase(
        "A mistake: it gave up {cost}% in the chance of winning. Here {move}",
        "Un error: cedió un {cost} % de probabilidad de ganar. Aquí {move}",
    ),
}
_FOR_POINTS = {
    "doubtful": Phrase(
        "Doubtful: it tends to give away points. Here {move}",
        "Dudosa: suele regalar puntos. Aquí {move}",
    ),
    "mistake": Phrase(
        "A mistake: it gives away points. Here {move}", "Un error: regala puntos. Aquí {move}"
    ),
}
_AND = Phrase(", and ", ", y ")


def hint_sentence(table: Table, seat: int, best: Action) -> Phrase:
    return Phrase(_say(_HINT, "en", table, seat, best), _say(_HINT, "es", table, seat, best))


def verdict_sentence(table: Table, seat: int, played: Action, judgement: Judgement) -> Phrase:
    if judgement.best == played:
        return _SAME
    phrase = (_FOR_POINTS if judgement.is_for_points else _VERDICTS)[judgement.verdict]
    percent = f"{100 * judgement.cost:.1f}"
    return Phrase(
        _say(phrase, "en", table, seat, judgement.best, percent),
        _say(phrase, "es", table, seat, judgement.best, percent.replace(".", ",")),
    )


def reason_sentence(observation: Observation, best: Action, slip: Action | None = None) -> Phrase:
    """Why `best` is advised and, if a slip was made instead, what was wrong with that."""
    explainer = explainer_for(observation.view.game)
    claims = explainer.reason(observation, best)
    fault = explainer.fault(observation, best, slip) if slip else None
    if fault and len(_joined(claims, fault, Translator("en"))) > LONGEST_REASON:
        claims = claims[:-1] or claims
    return Phrase(
        _joined(claims, fault, Translator("en")), _joined(claims, fault, Translator("es"))
    )


def _joined(claims: list[Claim], fault: Claim | None, translator: Translator) -> str:
    clauses, subject = [], ""
    for ground, facts in claims:
        clause = translator.say(ground.phrase, facts)
        # A card that the clause before began with is not named again.
        clauses.append(clause.removeprefix(subject))
        card = f"{translator.form_of(facts['card'], 'card')} " if "card" in facts else ""
        subject = card if clause.startswith(card) else ""
    *first, last = clauses
    text = ", ".join(first) + translator.say(_AND, {}) + last if first else last
    if fault:
        text += f"; {translator.say(fault.ground.phrase, fault.facts)}"
    return f"{text[0].upper()}{text[1:]}."


def _say(
    phrase: Phrase, language: Language, table: Table, seat: int, best: Action, cost: str = ""
) -> str:
    """The move is told as a spectator would hear of it, so its outcome stays unsaid."""
    move, *_ = or_raise(table.game.decide(table.match, seat, best, FairChance(b"", table.id, ())))
    plain = Translator(language)
    names = [plain.say(_EXPERT if each == seat else _RIVAL, {}) for each in range(len(table.seats))]
    told = table.game.tell(move.seen_by(None), Translator(language, (*names,), table.match.sides))
    return plain.say(phrase, {"move": told, "cost": cost})
