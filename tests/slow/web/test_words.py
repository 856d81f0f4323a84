"""What the forms offer, and the words in which the page refuses. tests/long has every case."""

import pytest
from playwright.sync_api import expect

from tests.slow.web.forms import accepted_fillings
from tests.support.plain_words import faults_in

NOWHERE = "0" * 24


def test_the_form_offers_only_what_can_be_had_together(user, client):
    user.become_a_player("Ana").visit("/#/")
    user.find(".new-table summary").click()
    flor, signs = user.find("[name='truco.flor']"), user.find("[name='truco.signals']")
    expect(flor.or_(signs)).to_have_count(0)
    user.find("[name='truco.bets']").select_option(label="traditional")
    user.find("[name='truco.ranking']").select_option(label="traditional")
    expect(user.find("[name='truco.falta'] :checked")).to_have_text("what the leader lacks (usual)")
    expect(signs).to_have_count(0)
    user.find("[name=seats]").select_option("4")
    expect(flor.or_(signs)).to_have_count(2)
    user.find("[name=game][value=brisca]").check()
    expect(user.find("[name='brisca.sides'] option")).to_have_text(["4 (usual)", "2", "4"])
    user.find("[name=rated]").select_option("rated")
    expect(user.find("[name=seat-1]")).to_have_count(0)
    assert len(accepted_fillings(user, client, ".new-table", 15)) == 15


@pytest.mark.parametrize("language", ["en", "es"])
def test_a_refusal_is_in_the_screen_s_words(new_user, language):
    def shows(selector, english, spanish):
        expect(user.find(selector)).to_contain_text(spanish if language == "es" else english)
        assert faults_in(user.find(selector).inner_text(), language) == []

    user = new_user(locale=language).visit(f"/#/table/{NOWHERE}")
    shows("main [role=alert]", "Check the link", "Revisa el enlace")
    user.expect_refusal(404, NOWHERE)

    user.visit("/#/operator").find("[name=token]").fill("a guess")
    user.find("main button.main").click()
    shows("#refusal", "not the operator's token", "no es el token del operador")
    user.expect_refusal(401, "/admin/disputes")

    user.visit("/#/referee").find("[name=hands]").fill("Ana: ? ? ?\nBeto: ? ? ?")
    user.find("[name=moves]").fill("Caro: truco")
    user.find("main button.main").click()
    shows(".verdict", "a line of cards for each", "una línea de cartas por jugador")
    user.expect_refusal(422, "/referee")

    user.visit("/#/audit").find("[type=file]").set_input_files(
        {"name": "notas.txt", "mimeType": "text/plain", "buffer": b"hola"}
    )
    shows(".verdict", "not a game's record", "no es el acta de una partida")
    user.expect_refusal(400, "/audits")

    user.visit("/#/").find(".new-table summary").click()
    user.find("[name='truco.target']").fill("5000")
    user.find("[name=company][value=bot]").click()
    shows("#refusal", "“Points to win” takes", "«Puntos para ganar» admite un número entero")

    user.find("[name='truco.target']").fill("")
    user.page.route("**/v1/tables", lambda it: it.fulfill(status=413, body="<h1>Too Large</h1>"))
    user.find("[name=company][value=friends]").click()
    shows("#refusal", "too large for this server", "demasiado grande para este servidor")
    user.expect_refusal(413, "/tables")
