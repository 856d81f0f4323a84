"""Cards and moves are understood as people write them. The readings are model-labelled."""

from typing import Literal

import pytest

from domain.actions import Action
from domain.cards import DECKS
from domain.games import GAMES
from domain.language import LANGUAGES, Translator
from domain.reader.tokens import tokens

CARDS = {
    "7o": "7 de oros; siete de oro; SIETE DE ORO; 7 oros; 7oros; seven of coins; el siete de velo",
    "1e": "as de espadas; el ancho de espada; ace of swords; uno de espadas; la espadilla; 1 E",
    "1b": "ancho de basto; the ace of clubs; one of batons; ¡as de bastos!",
    "10c": "sota de copas; la sota de copa; jack of cups; diez de copas",
    "11e": "caballo de espadas; knight of swords; once de espada",
    "12c": "rey of copas; king de copas; the king of cups; doce de copas; \uff11\uff12c",
    "7o 6o": "el 7 y el 6 de oros; seven and six of coins",
    "5o 5c": "5 de oros y de copas; el cinco de oros y el de copas",
}
SAID = {
    "truco": {
        "play 7o": "7 de oros; Juega el 7 de oros; tiró el siete de oro.; I play the 7 of coins"
        "; Seat 0 plays the 7 of oros (played by a bot); El asiento 1 juega el 7 de oros",
        "call truco": "truco; ¡TRUCO!; ¿truco?; canto truco; calls truco; dice «truco»",
        "call retruco": "quiero retruco; ¡Quiero, re-truco!; raises to retruco",
        "call vale_cuatro": "quiero vale cuatro; vale 4; vale_cuatro; quiero valecuatro",
        "call envido": "envido; el envido está primero; cantó envido",
        "call real_envido": "Real Envido; call real-envido",
        "call falta_envido": "falta envido; la falta; echo la falta",
        "call contraflor_al_resto": "contraflor al resto; contra flor al resto",
        "accept": "quiero; ¡Sí, quiero!; I accept; quiero el retruco; con flor quiero"
        "; El asiento 1 quiere el truco; quiere la falta envido; dice «quiero» al canto de truco",
        "decline": "no quiero; No quiso; I don\u2019t want it; no quiero retruco; me achico",
        "fold": "me voy al mazo; se fue al mazo (jugada del reloj); al mazo; folds",
        "signal 1e": "signs the ace of swords; hago la seña del ancho de espada; seña 1e",
        "signal three": "signal 3; signs: a 3; hace una seña: un 3; seña del tres",
        "signal false_ace": "signal false ace; signs: a false ace; seña de ancho falso",
        "signal envido": "seña de envido; signs: a good count; hace una seña: buen envido",
        "signal nothing": "signs nothing; seña de ciego; hace una seña: nada",
    },
    "brisca": {
        "play 3b": "tres de bastos; sale con el 3 de bastos; leads the three of clubs",
        "exchange 7o": "cambio el siete de oros; swaps the 7 of coins for the king of coins",
    },
    "escoba": {
        "play 6b": "seis de bastos; deja el 6 de bastos en la mesa; lays down the 6 of clubs",
        "play 6b take 4o 5c": "6b take 5c, 4o; juego 6b y levanto 4o y 5c, ¡escoba!"
        "; takes the 4 of coins and the 5 of cups with the 6 of clubs; con 6b me llevo 4o 5c"
        "; play 6b (take 4o 5c)",
        "continue": "sigo; otra ronda; otra mano; wants to continue",
        "stop": "basta; me planto",
    },
    "dedo_cagado": {
        "draw 2": "robo la 2; roba la tercera carta; draws the third card; takes position two"
        "; draws the 3rd card; roba la 3.ª carta",
        "discard 5o 5c": "5c 5o; descarto el cinco de oros y el cinco de copas; tiro 5o y 5c",
        "move 0 3": "muevo la 0 a la 3; moves the first card to position 3",
        "move 0 0": "keep; guardar; keeps their hand as it is; deja su mano como está",
        "shuffle": "barajo; mezcla sus cartas; shuffles her hand",
    },
}


@pytest.mark.parametrize("cards", CARDS)
def test_a_card_is_read_however_it_is_named(cards):
    for typed in CARDS[cards].split("; "):
        assert [word for word in tokens(typed) if word not in ("y", "and")] == cards.split(), typed


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_card_is_read_as_our_sentences_name_it(language):
    assert [tokens(Translator(language).form_of(card, "card")) for card in DECKS[48]] == [
        (card,) for card in DECKS[48]
    ]


@pytest.mark.parametrize(("game", "move"), [(game, move) for game in SAID for move in SAID[game]])
def test_a_move_is_read_however_it_is_said(game, move):
    for typed in SAID[game][move].split("; "):
        action = GAMES[game].parse_action(typed)
        assert isinstance(action, Action), typed
        assert action.short() == move, typed


@pytest.mark.parametrize(
    ("game", "typed", "meanings"),
    [
        ("truco", "quiero envido", ["accept", "call envido"]),
        ("truco", "paso", ["decline", "fold"]),
        ("truco", "juego el ancho falso", ["play 1o", "play 1c"]),
        ("brisca", "queen of cups", ["play 10c", "play 11c"]),
        ("escoba", "5o con 12c", ["play 5o take 12c", "play 12c take 5o"]),
    ],
)
def test_text_that_could_mean_two_moves_is_refused_with_both(game, typed, meanings):
    refusal = GAMES[game].parse_action(typed)
    assert refusal.code == "ambiguous"
    for language in LANGUAGES:
        assert all(repr(each) in refusal.detail(Translator(language)) for each in meanings)


@pytest.mark.parametrize(
    ("game", "typed"),
    [
        ("truco", "no juega el 7 de oros"),
        ("truco", "no truco"),
        ("truco", "el siete"),
        ("truco", "trece de oros"),
        ("truco", "7o (o 6o)"),
        ("truco", "truco" + " " * 2000),
        ("brisca", "quiero"),
        ("dedo_cagado", "descarta 5o 5c 5e"),
        ("dedo_cagado", "roba ?"),
    ],
    ids=lambda value: value[:25],
)
def test_text_that_is_nearly_a_move_is_not_taken_for_one(game, typed):
    assert GAMES[game].parse_action(typed).code == "not_a_move"


def test_a_new_action_is_read_in_its_short_form_with_no_vocabulary():
    class Wink(Action):
        type: Literal["wink"] = "wink"
        sign: Literal["1e", "three", "false_ace"]

    class Winking(type(GAMES["brisca"])):
        actions = (Wink,)

    typed = ["wink three", "Wink false_ace!", "wink the ace of swords"]
    assert [Winking().parse_action(each).sign for each in typed] == ["three", "false_ace", "1e"]
