"""Hints and verdicts in words."""

from domain.actions import Action
from domain.chance import FairChance
from domain.language import Language, Phrase, Translator
from domain.table.state import Table
from service.errors import or_raise
from worker.advice.adviser import Judgement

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


def hint_sentence(table: Table, seat: int, best: Action) -> Phrase:
    return Phrase(_say(_HINT, "en", table, seat, best), _say(_HINT, "es", table, seat, best))


def verdict_sentence(table: Table, seat: int, played: Action, judgement: Judgement) -> Phrase:
    if judgement.best == played:
        return _SAME
    phrase, percent = _VERDICTS[judgement.verdict], f"{100 * judgement.cost:.1f}"
    return Phrase(
        _say(phrase, "en", table, seat, judgement.best, percent),
        _say(phrase, "es", table, seat, judgement.best, percent.replace(".", ",")),
    )


def _say(
    phrase: Phrase, language: Language, table: Table, seat: int, best: Action, cost: str = ""
) -> str:
    """The move is told as a spectator would hear of it, so its outcome stays unsaid."""
    move, *_ = or_raise(table.game.decide(table.match, seat, best, FairChance(b"", table.id, ())))
    plain = Translator(language)
    names = [plain.say(_EXPERT if each == seat else _RIVAL, {}) for each in range(len(table.seats))]
    told = table.game.tell(move.seen_by(None), Translator(language, (*names,), table.match.sides))
    return plain.say(phrase, {"move": told, "cost": cost})
