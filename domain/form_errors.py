"""Malformed input, told to the person who typed it into a form."""

from collections.abc import Mapping

from domain.games import GAMES
from domain.language import Phrase, Refusal, Rule, Translator
from domain.malformed import Malformed
from domain.options import LENGTHS

_BLANK = Phrase("{label:phrase} cannot be left blank", "{label:phrase} no puede quedar en blanco")
_MUST_BE = Phrase(
    "{label:phrase} must be {wanted:phrase}. Change it and try again",
    "{label:phrase} debe ser {wanted:phrase}. Corrígelo y vuelve a intentarlo",
)
_NOT_OFFERED = Phrase(
    "{label:phrase} cannot have that value. Choose another",
    "{label:phrase} no admite ese valor. Elige otro",
)
_TOO_LONG = Phrase(
    "{label:phrase} may have at most {limit} characters. Shorten it",
    "{label:phrase} puede tener {limit} caracteres como máximo. Escribe menos",
)
_TOO_HIGH = Phrase(
    "On this server, {label:phrase} may be at most {limit}. Lower it under “More options”",
    "En este servidor, el máximo de {label:phrase} es {limit}. Bájalo en «Más opciones»",
)
_OPTION_CONFLICTS = Phrase(
    "“{label:phrase}” cannot be had with your other choices. Change it under “More options”",
    "«{label:phrase}» no es compatible con lo demás que has elegido. Cámbialo en «Más opciones»",
)
_CONFLICT = Phrase(
    "These choices do not go together: {why:phrase}. Change one of them",
    "Estas opciones no son compatibles: {why:phrase}. Cambia alguna",
)


def in_quotes(label: Phrase) -> Phrase:
    return Phrase(f"“{label.en}”", f"«{label.es}»")


_OPTIONS = {
    name: in_quotes(option.label)
    for game in GAMES.values()
    for name, option in game.options.described.items()
}


def form_error(refusal: Refusal, labels: Mapping[str, Phrase], words: Translator) -> str | None:
    """`labels` are by field. A mistake in any other field, bar an option, is a program's."""
    facts = refusal.facts
    if refusal.rule is Malformed.CONFLICTING_OPTIONS:
        return words.say(_OPTION_CONFLICTS if "label" in facts else _CONFLICT, facts)
    name = str(facts.get("field") or facts.get("what"))
    if not (label := labels.get(name) or _OPTIONS.get(name)):
        return None
    is_blank = not str(facts.get("value", "")).strip()
    phrases: dict[Rule, Phrase] = {
        Malformed.MISSING_FIELD: _BLANK,
        Malformed.BAD_VALUE: _BLANK if is_blank else _MUST_BE,
        Malformed.NOT_A_CHOICE: _NOT_OFFERED,
        Malformed.OVER_LIMIT: _TOO_HIGH if name in LENGTHS else _TOO_LONG,
    }
    phrase = phrases.get(refusal.rule)
    return words.say(phrase, {**facts, "label": label}) if phrase else None
