"""Every refusal as the API sends it, and the words that no person should be shown."""

import re
from string import Formatter
from unittest.mock import Mock

from api import messages
from api.openapi.codes import general_errors
from api.problems import problem_for
from domain.games import GAMES
from domain.language import Phrase
from domain.malformed import WHOLE, Malformed
from domain.referee.refusals import Unreadable
from service.audit.inputs import BadEvidence
from service.errors import RefusedError
from service.referee.messages import UnreadableScriptError

# It stands for whatever the API counts from 0.
FROM_ZERO = 7770
FOR_PROGRAMMERS = re.compile(
    rf"{FROM_ZERO}|\b(seat|asiento|side|bando|position|posición) 0|\w_\w|/v1|/docs|undefined|null"
    r"|Bearer|Authorization|Idempotency|Tapete-|X-Request|JSON|HTTP|POST|Redis|WebSocket|socket"
    r"""|['"«](hands|moves|options|dealer|scores|trump|table|stock|duels|events|format)['"»]"""
)
ENGLISH = re.compile(
    r"\b(the|is|are|not|of|and|or|this|that|must|cannot|with|you|your|seat|table|play|too)\b", re.I
)

RULES = [
    *general_errors(),
    *BadEvidence,
    *(rule for game in GAMES.values() for rule in game.refusals),
]

_BY_FORM = {
    "card": "7o",
    "cards": ("7o",),
    "suit": "o",
    "name": "real_envido",
    "list": ("Ana", "Beto"),
    "phrase": Phrase("one", "uno"),
    "refusal": Unreadable.TOO_MANY_UNSEEN(count=3, left=2),
    "seat": 0,
    "side": 0,
    "seats": (0,),
    "word": "Ana",
}
_BY_NAME = {
    **dict.fromkeys(("seat", "side", "position", "dealer"), FROM_ZERO),
    **dict.fromkeys(("field", "what", "option", "rate", "id", "actor", "choices"), "a_field"),
    "game": "Truco",
    "text": "hola",
    "name": "Ana",
    "card": "7o",
    "key": "stock",
}


def sample_of(rule, **given):
    """A refusal by this rule, in which anything that is not for people stands out."""
    facts = {
        name: _BY_FORM.get(form.lower(), _BY_NAME.get(name, 3))
        for _, name, form, _ in Formatter().parse(rule.phrase.en)
        if name
    }
    return rule(**facts | given)


def every_error():
    """Each rule, and each field of a form with each mistake that can be made in it."""
    options = {name for game in GAMES.values() for name in game.options.model_fields}
    fields = [*messages.LABELS, *messages.PICKED, *sorted(options)]
    for rule in RULES:
        yield RefusedError(sample_of(rule))
    for field in fields:
        yield RefusedError(Malformed.BAD_VALUE(field=field, value="x", wanted=WHOLE))
    for field in ("name", "target", "rounds"):
        yield RefusedError(Malformed.OVER_LIMIT(what=field, limit=40))
    for rule in (*Unreadable, Malformed.SEAT_COUNT, Malformed.AMBIGUOUS, Malformed.NOT_A_CARD):
        yield UnreadableScriptError(sample_of(rule))
    for field in ("hands", "trump", "table"):
        yield UnreadableScriptError(Malformed.MISSING_FIELD(field=field))


def every_problem(language):
    service = Mock()
    return [problem_for(error, service, language)[0] for error in every_error()]


def faults_in(text, language):
    patterns = (FOR_PROGRAMMERS, ENGLISH) if language == "es" else (FOR_PROGRAMMERS,)
    return [found[0] for pattern in patterns for found in pattern.finditer(text)]
