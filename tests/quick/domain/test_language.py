import pytest

from domain.language import Phrase, Translator
from domain.reader.patterns import Pattern, spaced
from domain.reader.tokens import tokens


@pytest.mark.parametrize(
    ("template", "value", "said"),
    [
        ("turno de {it:seat}", 1, "turno del asiento 1"),
        ("dejar a {it:sides}", (0, 1), "dejar al bando 0 y el bando 1"),
        ("gana a {it:card}", "1e", "gana al as de espadas"),
        ("gana a {it:card}", "10e", "gana a la sota de espadas"),
        ("antes de {it:phrase}", Phrase("event 3", "el evento 3"), "antes del evento 3"),
        ("juega {it:card}", "1e", "juega el as de espadas"),
        ("pierde {it:side}", 0, "pierde el bando 0"),
        ("mesa de {it:text}", "el Niño", "mesa de el Niño"),
    ],
)
def test_spanish_joins_a_and_de_with_an_article(template, value, said):
    assert Translator("es").say(Phrase("", template), {"it": value}) == said


def test_a_name_that_begins_with_el_is_kept_whole():
    phrase = Phrase("", "de {seat:seat} a {side:side}")
    translator = Translator("es", ("el Niño", "el Rubio"), 2)
    assert translator.say(phrase, {"seat": 0, "side": 1}) == "de el Niño a el Rubio"


@pytest.mark.parametrize(
    ("text", "seat", "side"),
    [("del asiento 0 al bando 1", "asiento 0", "bando 1"), ("de Ana a Beto", "ana", "beto")],
)
def test_a_sentence_is_read_back_joined_or_not(text, seat, side):
    _, pattern = Pattern.of_phrase(Phrase("", "de {seat:seat} a {side:side}"), {})
    assert pattern.read(spaced(tokens(text))) == {"seat": seat, "side": side}
