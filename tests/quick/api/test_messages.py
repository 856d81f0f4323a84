"""A refusal's `message`, which is what a person is shown."""

import pytest

from api import messages
from domain.games import GAMES
from domain.language import LANGUAGES, Rule, Translator
from domain.malformed import Malformed
from domain.referee.refusals import IllegalInScript, Instead, NoSpeaker, Unreadable
from service.audit.wording import in_words
from service.referee.messages import NOT_FROM_THE_FORM, script_message
from tests.support.client import ok
from tests.support.plain_words import RULES, every_problem, faults_in, sample_of

SPANISH = {"Accept-Language": "es"}
HANDS = {"Ana": "1e 7o 4c", "Beto": "? ? ?"}


def test_every_refusal_has_a_person_s_words_unless_only_a_program_can_meet_it():
    worded = messages.REWORDED.keys() | messages.PLAIN_ALREADY
    assert [rule for rule in RULES if (rule in worded) == (rule in messages.FOR_PROGRAMS)] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_message_has_a_programmer_s_words_or_another_language_s(language):
    problems = every_problem(language)
    said = {each.message for each in problems if each.message}
    assert {text: found for text in said if (found := faults_in(text, language))} == {}
    unworded = {each.code for each in problems if not each.message}
    assert unworded <= {rule.code for rule in messages.FOR_PROGRAMS | NOT_FROM_THE_FORM}
    # The details have such words, so the search can find them.
    assert sum(bool(faults_in(each.detail, language)) for each in problems) > 50


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_referee_s_form_is_told_of_no_key_of_a_script(language):
    claims = [kind for kind in Rule.__subclasses__() if kind.__name__ == Instead.__name__]
    kinds = [*claims, IllegalInScript, NoSpeaker, *(game.refusals for game in GAMES.values())]
    refusals = [sample_of(rule) for kind in kinds for rule in kind]
    for rule in (Malformed.NOT_A_MOVE, Malformed.BAD_VALUE, Malformed.NOT_A_CHOICE):
        refusals.append(sample_of(Unreadable.UNREADABLE_MOVE, why=sample_of(rule)))
    said = [script_message(each, Translator(language, ("Ana", "Beto"), 2)) for each in refusals]
    assert {text: found for text in said if (found := faults_in(text, language))} == {}


def test_a_program_keeps_its_precise_detail_beside_the_message(client, table):
    problem = client.post(f"{table.path}/resignation").json()
    assert "Authorization: Bearer" in problem["detail"]
    assert problem["message"].startswith("You have no seat at this table")
    problem = client.post("/v1/tables", json={"game": "truco", "seats": 2, "sets": 3}).json()
    assert (problem["detail"], problem.get("message")) == ("'sets' is not a known field", None)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"signals": True}, "«Señas entre compañeros» no es compatible con lo demás"),
        ({"target": 1001}, "el máximo de «Puntos para ganar» es 1000"),
        ({"target": 0}, "«Puntos para ganar» debe ser como mínimo 1"),
    ],
)
def test_an_option_is_named_by_its_label(client, options, words):
    terms = {"game": "truco", "seats": 2, "options": options}
    assert words in client.post("/v1/tables", json=terms, headers=SPANISH).json()["message"]


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ({"hands": HANDS | {"Ana": "4 de copaz"}}, "mano de Ana, «copaz» no es un palo. ¿Copas?"),
        ({"hands": {}}, "una línea por jugador"),
        ({"dealer": "Caro"}, "«Caro» no juega. En «Reparte»"),
        ({"dealer": "7"}, "En «Reparte», escribe el nombre"),
        ({"scores": [1]}, "«Tanteo previo» necesita una cifra"),
        ({"scores": ["x", 1]}, "Cada cifra de «Tanteo previo» debe ser un número entero"),
        ({"game": "brisca", "trump": "7 de copaz"}, "En «La muestra», «copaz»"),
        ({"game": "brisca", "trump": "7o"}, "de nuevo en «La muestra»"),
        ({"game": "escoba", "table": "2o"}, "de «Las cuatro cartas de la mesa» debe ser 4"),
        ({"moves": ["Caro: truco"]}, "pero juegan Ana, Beto"),
        ({"moves": ["Ana: juega"]}, "no es una jugada de este juego"),
        ({"moves": ["Ana: shuffle"]}, "No es una jugada de Truco"),
        ({"moves": ["Beto: es mano"]}, "salvo que cambies «Reparte»"),
    ],
)
def test_the_referee_speaks_of_its_form(client, script, words):
    script = {"game": "truco", "hands": HANDS} | script
    message = client.post("/v1/referee", json=script, headers=SPANISH).json()["message"]
    assert words in message
    assert faults_in(message, "es") == []


def test_an_illegal_move_whose_detail_is_plain_has_no_message(client):
    script = {"game": "truco", "hands": HANDS, "moves": ["Beto: truco"]}
    verdict = ok(client.post("/v1/referee", json=script))
    assert verdict["detail"].endswith("waits for Ana")
    assert "message" not in verdict


@pytest.mark.parametrize("game", GAMES)
def test_an_audit_quotes_every_kind_of_move_in_spanish(game):
    for kind in GAMES[game].actions:
        assert in_words({"type": kind.verb()}).es != kind.verb()
    assert in_words({"type": "draw", "position": 0}).en == "draw 1st"
