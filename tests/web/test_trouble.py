"""Hostile text, refusals and outages."""

from playwright.sync_api import expect

from tests.support.client import Viewer
from tests.support.servers import Server

MARKUP = "<img src=x onerror=alert(1)><b>"


def test_markup_in_a_name_or_a_reason_is_text_on_every_screen(visitor, client):
    def shows_as_text(*places):
        for place in places:
            expect(visitor.find(place).first).to_contain_text(MARKUP)
        assert visitor.find("main img").count() == 0

    visitor.start("truco", name=MARKUP, players=["friend"])
    shows_as_text(".lobby .seats")
    table = Viewer(client, visitor.table_id)
    rival = Viewer(client, table.id, table.post("/seats", {"name": "rival"}).json()["token"])
    shows_as_text(".near .name", ".scores", ".log")

    visitor.press("Dispute", "link")
    visitor.find("[name=reason]").fill(MARKUP)
    visitor.press("Dispute this round")
    expect(visitor.find(".dispute summary")).to_have_text("Finding: the play holds")
    shows_as_text("h1", ".dispute h3", ".dispute blockquote")
    assert table.get("/disputes").json()["disputes"][0]["round"] == 1

    rival.post("/resignation")
    visitor.press("Replay", "link")
    shows_as_text(".felt", "[name=seat]", ".chart")
    visitor.press("Tapete", "link")
    shows_as_text(".recent")


def test_the_page_asks_no_other_host_and_can_make_no_markup_from_a_string(visitor, server):
    asked = []
    visitor.page.on("request", lambda request: asked.append(request.url))
    visitor.start("escoba")
    assert all(url.startswith(server.url) for url in asked)
    inject = "() => { try { document.body.innerHTML = '<b>' } catch (error) { return error.name } }"
    assert visitor.page.evaluate(inject) == "TypeError"
    assert "Trusted" in visitor.errors.pop()


def test_a_refusal_is_a_sentence_in_the_browser_s_language(visitors):
    visitor = visitors(locale="es-ES")
    visitor.page.goto("/")
    visitor.find(".new-table summary").click()
    visitor.find("[name='truco.flor']").select_option("true")
    visitor.press("Jugar")
    expect(visitor.find("#refusal")).to_contain_text("flor")
    expect(visitor.find("html")).to_have_attribute("lang", "es")
    visitor.page.goto(f"/#/table/{'0' * 24}")
    expect(visitor.find("main [role=alert]")).to_contain_text("mesa")
    visitor.forgive_failed_requests()


def test_a_move_made_during_an_outage_is_played_once_when_the_server_is_back(visitors, tmp_path):
    with Server(tmp_path / "data") as server:
        visitor = visitors(server.url).start("brisca", rules="traditional").await_turn()
        server.stop()
        expect(visitor.find("#outage")).to_contain_text("not answering")
        visitor.find(".hand .card").first.click()
        server.start()
        expect(visitor.find(".log li", has_text="guest plays")).to_have_count(1)
        visitor.await_turn()
        expect(visitor.find("#outage")).to_be_empty()
        visitor.page.close()
    visitor.forgive_failed_requests()
