"""The lines of a transcript that are no event's sentence. The reader passes over them all."""

from domain.language import Phrase

HEADING = Phrase(
    "Script {number}{name}: {game} for {seats}, {rules} rules{options}",
    "Guion {number}{name}: {game} para {seats}, reglas {rules:rules}{options}",
)
DEALER = Phrase(
    "{dealer:Seat} deals, with the scores at {scores:list}",
    "Reparte {dealer:seat}, con el marcador en {scores:list}",
)
HOLDS = Phrase("{seat:Seat} holds {cards}", "{seat:Seat} tiene {cards}")
HOLDS_NOTHING = Phrase("{seat:Seat} holds no cards", "{seat:Seat} tiene 0 cartas")
NOW_HOLDS = Phrase("{seat:Seat} now holds {cards}", "{seat:Seat} tiene ahora {cards}")
FACE_UP = Phrase("Face up: {cards}", "Boca arriba: {cards}")

ROUND_WAITS = Phrase(
    "Valid. The round waits for {to_act:seats}, with the scores at {scores:list}",
    "Válido. Le toca a: {to_act:seats}, con el marcador en {scores:list}",
)
ROUND_OVER = Phrase(
    "Valid. The round is over, with the scores at {scores:list}",
    "Válido. La mano ha terminado, con el marcador en {scores:list}",
)
GAME_OVER = Phrase(
    "Valid. The game goes to {winners:sides}, with the scores at {scores:list}",
    "Válido. La partida es para {winners:sides}, con el marcador en {scores:list}",
)
ILLEGAL = Phrase(
    "Move {move}, {text:quoted}, is illegal. {why:refusal} ({code})",
    "La jugada {move}, {text:quoted}, es ilegal. {why:refusal} ({code})",
)

# The terminal adds these to a table's events, for the cards that its viewer saw.
GETS = Phrase("{seat:Seat} gets {cards}", "{seat:Seat} recibe {cards}")
DRAWN = Phrase("It is {card:card}", "Es {card:card}")
NEW_ORDER = Phrase("It now lies {cards}", "Queda así: {cards}")
