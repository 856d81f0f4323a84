"""Every refusal on the page, in both languages."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.client import ok
from tests.support.plain_words import every_problem, faults_in
from tests.support.roles import ADMIN_TOKEN

# The page gets each answer in turn, for a screen that shows whatever refuses its first request.
SHOWN = """async (answers) => {
  const text = () => document.querySelector("main [role=alert], #outage:not(:empty)")?.textContent;
  const shown = [];
  for (const [at, { status, body }] of answers.entries()) {
    window.fetch = async () => {
      if (!status) throw new TypeError("Failed to fetch");
      return new Response(body, { status, statusText: "Not The Thing" });
    };
    location.hash = `#/player/${at}`;
    await new Promise((done) => addEventListener("hashchange", done, { once: true }));
    while (!text()) await new Promise((done) => setTimeout(done));
    shown.push(text());
  }
  return shown;
}"""
ERROR_PAGE = "<html><h1>This is not allowed</h1>nginx</html>"
BY_A_PROXY = [400, 401, 403, 404, 405, 408, 413, 414, 429, 431, 500, 501, 502, 503, 504, 521]


@pytest.mark.parametrize("language", ["en", "es"])
def test_the_page_shows_every_refusal_in_a_person_s_words(new_user, language):
    problems = every_problem(language)
    answers = [{"status": each.status, "body": each.model_dump_json()} for each in problems]
    gateway = json.dumps({"message": "The gateway is not happy", "detail": "Bearer"})
    answers += [{"status": at, "body": body} for at in BY_A_PROXY for body in (ERROR_PAGE, gateway)]
    user = new_user(locale=language).leave_the_screen()
    expect(user.find(".drop")).to_be_visible()
    shown = user.page.evaluate(SHOWN, [*answers, {"status": 0}])
    user.leave_the_screen()

    assert {text: found for text in shown if (found := faults_in(text, language))} == {}
    assert not [text for text in shown if "nginx" in text or "gateway" in text or "Thing" in text]
    for problem, text in zip(problems, shown, strict=False):
        assert text.startswith((problem.message or "").partition(". ")[0]), problem


@pytest.mark.parametrize("language", ["en", "es"])
def test_a_socket_s_refusal_is_in_a_person_s_words(new_user, client, language):
    problem = next(each for each in every_problem(language) if each.code == "origin_not_allowed")
    refused = json.dumps({"type": "refused", "id": None, "problem": problem.model_dump()})
    user = new_user(locale=language)
    user.page.route_web_socket("**/socket", lambda it: it.on_message(lambda _: it.send(refused)))
    user.visit(f"/#/table/{client.start('brisca').id}")
    expect(user.find("body")).to_contain_text(problem.message)
    assert faults_in(user.find("body").inner_text(), language) == []


def test_a_failed_audit_shows_no_code_and_no_english_in_spanish(new_user, client):
    table = client.start("brisca", options={"target": 1})
    table.play_out()
    record = ok(table.get("/record"))
    played = next(each for each in record["events"] if each["type"] == "card_played")
    played["data"]["seat"] = 1 - played["data"]["seat"]
    user = new_user(locale="es").leave_the_screen()
    file = {"name": "acta", "mimeType": "application/json", "buffer": json.dumps(record).encode()}
    user.find("[type=file]").set_input_files(file)
    expect(user.find(".server [data-key=rules]")).to_contain_text("No es tu turno")
    assert faults_in(user.find("main").inner_text(), "es") == []


def test_a_seat_lost_to_a_ban_is_not_blamed_on_the_host(new_user, client):
    table = client.open("truco", 4)
    user = new_user().become_a_player("Ana").join(table.id, name=None)
    player = table.view()["seats"][0]["player"]
    ban, admin = f"/v1/admin/players/{player}/ban", {"Authorization": f"Bearer {ADMIN_TOKEN}"}
    client.put(ban, headers=admin).raise_for_status()
    expect(user.find("dialog")).to_contain_text("The operator has banned Ana")
    table.wait_for(lambda view: view["seats"][0]["name"] is None)
    client.delete(ban, headers=admin).raise_for_status()
    user.page.reload()
    expect(user.find("nav")).to_contain_text("Ana")
    expect(user.find(".lost")).to_contain_text("You no longer have a seat here")
    expect(user.find(".lost")).not_to_contain_text("host")
    # Which of the page's requests met the ban depends on when it made them.
    user.errors[:] = [each for each in user.errors if "status of 40" not in each]


NOWHERE = "0" * 24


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
