"""Who looked at the cards, ruled or closed a table: the operator, or one of a club's arbiters."""

from collections.abc import Mapping
from typing import Any

from domain.language import Phrase, Translator
from domain.model import Model, added

_OPERATOR = Phrase("The operator", "El operador")
_ERASED = Phrase("An arbiter", "Un árbitro")
_NAMED = Phrase("{name} (arbiter)", "{name} (árbitro)")
_ISSUED = Phrase(
    "The operator's token for {arbiter}", "El token que el operador emitió para {arbiter}"
)
_ISSUED_FOR_ERASED = Phrase(
    "The operator's token for an arbiter", "El token que el operador emitió para un árbitro"
)


class Acted(Model):
    """What is stored and signed. It has no name, so that its player can be erased."""

    by: str | None = added(None, "The arbiter's id as a player. Absent for the operator.")
    by_issued_token: bool = added(False, "It used a token that the operator issued, and may hold.")

    def attribution(self, names: Mapping[str, str]) -> dict[str, Any]:
        """The fields of `NamedActed`."""
        name = names.get(self.by or "") or None
        return {"by": self.by, "by_issued_token": self.by_issued_token, "by_name": name}


class NamedActed(Acted):
    by_name: str | None = added(None, "The arbiter's present name, unless it has been erased.")

    def who(self, translator: Translator) -> str:
        """The subject with which a sentence begins."""
        if not self.by:
            return translator.say(_OPERATOR, {})
        if not self.by_name:
            return translator.say(_ISSUED_FOR_ERASED if self.by_issued_token else _ERASED, {})
        arbiter = translator.say(_NAMED, {"name": self.by_name})
        return translator.say(_ISSUED, {"arbiter": arbiter}) if self.by_issued_token else arbiter
