"""Why a script cannot be read, and the illegal moves that only a script can make."""

from collections.abc import Collection
from dataclasses import dataclass

from domain.language import Phrase, Refusal, Rule, Translator
from domain.malformed import ambiguous


class Unreadable(Rule):
    NO_SCRIPTS = "The file holds no script", "El archivo no contiene ningún guion"
    FILE_TOO_LARGE = (
        "The file is larger than {limit} MiB: split it",
        "El archivo ocupa más de {limit} MiB: divídelo",
    )
    TOO_MANY_SCRIPTS = (
        "There are more than {limit} scripts: judge them in smaller lots",
        "Hay más de {limit} guiones: repártelos en tandas más pequeñas",
    )
    UNCLOSED_LIST = (
        "The list of scripts has no closing ], so the file may have been cut short",
        "A la lista de guiones le falta el ] final, así que el archivo puede estar cortado",
    )
    TOO_MANY_MOVES = (
        "A script has at most {limit} moves, and this one has {count}",
        "Un guion tiene {limit} jugadas como máximo, y este tiene {count}",
    )
    TOO_MANY_CLAUSES = (
        "Too many lines say several things, up to move {move}: write one thing a line",
        "Demasiadas líneas dicen varias cosas, hasta la jugada {move}: escribe una cosa por línea",
    )
    MISSPELT_KEY = (
        "{key:quoted} is not a key of a script: did you mean {near:quoted}?",
        "{key:quoted} no es una clave de un guion: ¿querías decir {near:quoted}?",
    )
    UNKNOWN_KEY = (
        "{key:quoted} is not a key of a script; the keys are {known:list}",
        "{key:quoted} no es una clave de un guion; las claves son {known:list}",
    )
    MISPLACED_OPTION = (
        "{key:quoted} is an option: write it inside 'options'",
        "{key:quoted} es una opción: escríbela dentro de 'options'",
    )
    KEY_OF_ANOTHER_GAME = (
        "{key:quoted} belongs to another game: {game} has none",
        "{key:quoted} es de otro juego: en {game} no existe",
    )
    NO_DUELS = (
        "Only Truco with pica-pica has duels: set 'pica_pica' in 'options', or leave out 'duels'",
        "Solo hay duelos en el truco con pica-pica: pon 'pica_pica' en 'options', o quita 'duels'",
    )
    HAND_COUNT = (
        "'hands' must list one hand for each of the {seats} seats, and it lists {count}",
        "'hands' debe tener una mano por cada uno de los {seats} asientos, y tiene {count}",
    )
    HAND_SIZE = (
        "A hand is dealt {size} cards, and {place:phrase} has {count}. Write ? for an unseen card",
        "Una mano se reparte con {size} cartas, y {place:phrase} tiene {count}. Escribe ? por"
        " cada carta que nadie vio",
    )
    NOT_A_CARD = "In {place:phrase}, {why:refusal}", "En {place:phrase}, {why:refusal}"
    FACE_UP_SIZE = (
        "The number of cards in {key:quoted} must be {size}, and it is {count}",
        "El número de cartas de {key:quoted} debe ser {size}, y es {count}",
    )
    CARD_DEALT_TWICE = (
        "{card:Card} ({card}) is dealt twice: in {first:phrase} and again in {second:phrase}",
        "{card:Card} ({card}) se reparte dos veces: en {first:phrase} y de nuevo en"
        " {second:phrase}",
    )
    CARD_OUTSIDE_DECK = (
        "{card:Card} ({card}), in {place:phrase}, is not in the deck:"
        " this game uses {size} cards, without {absent:list}",
        "{card:Card} ({card}), en {place:phrase}, no está en la baraja:"
        " esta partida usa {size} cartas, sin {absent:list}",
    )
    SCORE_COUNT = (
        "'scores' must list one score for each of the {sides} sides, and it lists {count}",
        "'scores' debe tener una puntuación por cada uno de los {sides} bandos, y tiene {count}",
    )
    NO_SUCH_DEALER = (
        "The dealer cannot be seat {dealer}: the seats run from 0 to {last}",
        "No puede repartir el asiento {dealer}: los asientos van de 0 a {last}",
    )
    BAD_NAME = (
        "{name:quoted} cannot be a name in 'hands': write 1 to {limit} printable characters",
        "{name:quoted} no es un nombre para 'hands': usa de 1 a {limit} caracteres imprimibles",
    )
    NO_SUCH_NAME = (
        "The dealer cannot be {name:quoted}: the names in 'hands' are {names:list}",
        "No puede repartir {name:quoted}: los nombres de 'hands' son {names:list}",
    )
    TOO_MANY_UNSEEN = (
        "There are {count} unseen cards (?), and the deck has only {left} that are not listed",
        "Hay {count} cartas no vistas (?), y en la baraja solo quedan {left} que no figuren",
    )
    NEEDS_UNSEEN_CARD = (
        "{why:refusal}. Write down any card that was shown, and any count that was said",
        "{why:refusal}. Anota toda carta que se mostró y todo tanto que se cantó",
    )
    MOVE_WITHOUT_SEAT = (
        "Move {move}, {text:quoted}, {why:refusal}",
        "La jugada {move}, {text:quoted}, {why:refusal}",
    )
    AMBIGUOUS_MOVE = (
        "Move {move} is ambiguous: {why:refusal}",
        "La jugada {move} es ambigua: {why:refusal}",
    )
    UNREADABLE_MOVE = (
        "Move {move}, {who:phrase}: {why:refusal}",
        "Jugada {move}, {who:phrase}: {why:refusal}",
    )


class NoSpeaker(Rule):
    """The causes of a `move_without_seat` refusal."""

    MISSING = (
        "must be who moves and then the move, as in '{who} play 7o'",
        "debe decir quién juega y luego la jugada, como en «{who} juega 7o»",
    )
    STRANGER = (
        "is by {name:word}, but the players are {names:list}. List every player in 'hands'",
        "es de {name:word}, pero quienes juegan son {names:list}. Pon a todos en 'hands'",
    )
    TOO_LONG = "has more than {limit} characters", "tiene más de {limit} caracteres"


class Unsettled(Rule):
    """The parts of a `needs_unseen_card` refusal."""

    DEAL = "The deal", "El reparto"
    MOVE = "Move {move}, {text:quoted},", "La jugada {move}, {text:quoted},"
    DIFFERS = (
        "{what:refusal} depends on a card that nobody saw",
        "{what:refusal} depende de una carta que nadie vio",
    )
    TOO_MANY_WAYS = (
        "{what:refusal} may depend on cards that nobody saw, which have too many values to try",
        "{what:refusal} puede depender de cartas que nadie vio, con demasiados valores que probar",
    )


class IllegalInScript(Rule):
    NOT_AS_WRITTEN = (
        "That is not what happens here. {instead:refusal}",
        "No es eso lo que ocurre aquí. {instead:refusal}",
    )
    NO_CARDS_ALLOW_IT = (
        "The move cannot be made, whichever the cards were",
        "La jugada no es posible, fueran cuales fueran las cartas",
    )
    MOVE_OF_ANOTHER_GAME = (
        "{text:quoted} is a move of another game; those of {game} are: {forms:list}",
        "{text:quoted} es una jugada de otro juego; las de {game} son: {forms:list}",
    )


class Instead(Rule):
    """What is so in the place of a false claim. A game has more in its `claims.py`."""

    THIS = "{sentence:phrase}", "{sentence:phrase}"
    NOT_THEIRS = (
        "{seat:Seat} cannot have got {card:card}",
        "{seat:Seat} no puede haber recibido {card:card}",
    )
    DEALER = (
        "{seat:Seat} deals, unless 'dealer' says otherwise",
        "Reparte {seat:seat}, salvo que 'dealer' diga otra cosa",
    )
    SCORES = "The scores are {scores:list}", "El marcador está en {scores:list}"
    NO_DEAL = (
        "It is untrue whichever the unseen cards were",
        "Es falso, fueran cuales fueran las cartas que nadie vio",
    )


SHOWN_BY = Phrase("{why}. Move {move} shows it", "{why}. Lo demuestra la jugada {move}")
UNLESS = Phrase(
    "{why}, unless an earlier move was illegal",
    "{why}, salvo que fuera ilegal una jugada anterior",
)


@dataclass(frozen=True, kw_only=True)
class Inferred(Refusal):
    """A refusal that rests on what other moves show of the unseen cards."""

    how: Phrase
    move: int = 0

    def detail(self, translator: Translator) -> str:
        return translator.say(self.how, {"why": super().detail(translator), "move": self.move})


def not_as_written(instead: Refusal) -> Refusal:
    return IllegalInScript.NOT_AS_WRITTEN(instead=instead)


def ambiguous_move(move: int, text: str, meanings: Collection[str]) -> Refusal:
    return Unreadable.AMBIGUOUS_MOVE(move=move, why=ambiguous(text, meanings))


def hand_of(player: str | int) -> Phrase:
    if isinstance(player, str):
        return Phrase(f"{player}'s hand", f"la mano de {player}")
    return Phrase(f"seat {player}'s hand", f"la mano del asiento {player}")


def needs_unseen_card(why: Unsettled, move: int = 0, text: str = "") -> Refusal:
    """Refuse a move that depends on an unseen card. Move 0 is the deal."""
    what = Unsettled.MOVE(move=move, text=text) if move else Unsettled.DEAL()
    return Unreadable.NEEDS_UNSEEN_CARD(why=why(what=what))
