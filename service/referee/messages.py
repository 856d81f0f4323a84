"""The referee's refusals in the words of its form, which has labels where a script has keys."""

from collections.abc import Mapping
from typing import Any

from domain.form_errors import form_error, in_quotes
from domain.games.dedo_cagado.moves import Refused as DedoRefused
from domain.games.truco.claims import Instead as TrucoInstead
from domain.language import Phrase, Refusal, Rule, Translator
from domain.malformed import Malformed
from domain.referee.refusals import IllegalInScript, Instead, NoSpeaker, Unreadable
from service.errors import RefusedError

_LABELS = {
    "hands": Phrase("Each line of cards", "Cada línea de cartas"),
    "trump": in_quotes(Phrase("The turned card", "La muestra")),
    "table": in_quotes(Phrase("The four cards on the table", "Las cuatro cartas de la mesa")),
    "stock": in_quotes(Phrase("Next in the stock", "Siguientes del mazo")),
    "scores": Phrase("Each figure in “Score before”", "Cada cifra de «Tanteo previo»"),
    "dealer": in_quotes(Phrase("Dealer", "Reparte")),
}
_LIST_THE_PLAYERS = Phrase(
    "Write a line for each player under the cards, such as “Ana: ? ? ?” if nobody saw them",
    "Escribe en las cartas una línea por jugador, como «Ana: ? ? ?» si nadie las vio",
)
_NO_MOVE = Phrase(
    "this is not a move of the game. Write it as it was said, or name the card that was played",
    "esto no es una jugada de este juego. Escríbela como se cantó, o nombra la carta jugada",
)

# Only a script that somebody wrote as JSON can be refused for these.
NOT_FROM_THE_FORM = {
    Unreadable.NO_SCRIPTS,
    Unreadable.FILE_TOO_LARGE,
    Unreadable.TOO_MANY_SCRIPTS,
    Unreadable.UNCLOSED_LIST,
    Unreadable.MISSPELT_KEY,
    Unreadable.UNKNOWN_KEY,
    Unreadable.MISPLACED_OPTION,
    Unreadable.KEY_OF_ANOTHER_GAME,
    Unreadable.NO_DUELS,
    Unreadable.HAND_COUNT,
}

REWORDED: dict[Rule, Phrase] = {
    Malformed.SEAT_COUNT: Phrase(
        "The number of players in {game} is one of {counts:list}. Write a line of cards for each",
        "El número de jugadores de {game} es uno de estos: {counts:list}. Escribe una línea de"
        " cartas por cada uno",
    ),
    Malformed.REPEATED_KEY: Phrase(
        "{key:word} has two lines of cards. Give each player a different name",
        "{key:word} tiene dos líneas de cartas. Da a cada jugador un nombre distinto",
    ),
    Malformed.AMBIGUOUS: Phrase(
        "{text:word} could mean more than one thing. Write it in full",
        "{text:word} puede significar varias cosas. Escríbelo completo",
    ),
    Malformed.NOT_A_CARD: Phrase(
        "{value:quoted} is not a card. Write it as 7o or 7 of oros",
        "{value:quoted} no es una carta. Escríbela como 7o o 7 de oros",
    ),
    Malformed.NOT_A_MOVE: _NO_MOVE,
    Malformed.NOT_A_CHOICE: _NO_MOVE,
    Malformed.BAD_VALUE: _NO_MOVE,
    Unreadable.FACE_UP_SIZE: Phrase(
        "The number of cards in {key:label} must be {size}, and it is {count}",
        "El número de cartas de {key:label} debe ser {size}, y es {count}",
    ),
    Unreadable.SCORE_COUNT: Phrase(
        "“Score before” needs a figure for each of the {sides} sides, and it has {count}",
        "«Tanteo previo» necesita una cifra por cada uno de los {sides} bandos, y tiene {count}",
    ),
    Unreadable.NO_SUCH_DEALER: Phrase(
        "In “Dealer”, write the name of one of the players",
        "En «Reparte», escribe el nombre de uno de los jugadores",
    ),
    Unreadable.NO_SUCH_NAME: Phrase(
        "{name:word} does not play. In “Dealer”, write one of these: {names:list}",
        "{name:word} no juega. En «Reparte», escribe uno de estos nombres: {names:list}",
    ),
    Unreadable.BAD_NAME: Phrase(
        "{name:word} cannot be a player's name. Write 1 to {limit} ordinary characters",
        "{name:word} no vale como nombre de jugador. Escribe de 1 a {limit} caracteres corrientes",
    ),
    NoSpeaker.MISSING: Phrase(
        "must say who moves and then the move, as in “Ana: plays the 7 of oros”",
        "debe decir quién juega y luego la jugada, como en «Ana: juega el 7 de oros»",
    ),
    NoSpeaker.STRANGER: Phrase(
        "is by {name:word}, but the players are {names:list}. Write a line of cards for each",
        "es de {name:word}, pero juegan {names:list}. Escribe una línea de cartas por jugador",
    ),
    IllegalInScript.MOVE_OF_ANOTHER_GAME: Phrase(
        "It is not a move of {game}. Check the choice of “Game”",
        "No es una jugada de {game}. Revisa el «Juego» que has elegido",
    ),
    Instead.DEALER: Phrase(
        "{seat:Seat} deals, unless you name another in “Dealer”, under “More options”",
        "Reparte {seat:seat}, salvo que pongas a otro en «Reparte», en «Más opciones»",
    ),
    TrucoInstead.MANO: Phrase(
        "{seat:Seat} is mano, unless you change “Dealer”, under “More options”",
        "{seat:Seat} es mano, salvo que cambies «Reparte», en «Más opciones»",
    ),
    DedoRefused.NO_SUCH_POSITION: Phrase(
        "That hand does not have so many cards", "Esa mano no tiene tantas cartas"
    ),
}
# A pile is named by its key, in quotes.
_SWAPS = {rule.phrase: words for rule, words in REWORDED.items()} | {
    Phrase(repr(key), repr(key)): label for key, label in _LABELS.items()
}


class UnreadableScriptError(RefusedError):
    """The one script that was sent describes no round."""


class _FormWords(Translator):
    """It rewords a refusal wherever that stands, since one may be the cause of another."""

    def say(self, phrase: Phrase, facts: Mapping[str, object]) -> str:
        return super().say(_SWAPS.get(phrase, phrase), facts)

    def form_of(self, value: Any, format_spec: str) -> str:
        if format_spec == "label":
            return super().form_of(_LABELS[value], "phrase")
        if format_spec == "quoted" and isinstance(value, str):
            return super().form_of(value, "word")
        is_phrase = isinstance(value, Phrase)
        return super().form_of(_SWAPS.get(value, value) if is_phrase else value, format_spec)


def script_message(refusal: Refusal, translator: Translator) -> str | None:
    """Why a script is unreadable, or a move in it illegal. None if no form can cause that."""
    rule, facts = refusal.rule, refusal.facts
    if refusal == Malformed.MISSING_FIELD(field="hands"):
        return translator.say(_LIST_THE_PLAYERS, {})
    if isinstance(rule, Malformed) and (rule not in REWORDED or "field" in facts):
        return form_error(refusal, _LABELS, translator)
    return None if rule in NOT_FROM_THE_FORM else refusal.detail(_FormWords(**vars(translator)))
