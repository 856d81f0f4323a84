"""Hostile text, refusals and outages."""

from playwright.sync_api import expect

from tests.slow.web.relay import Relay
from tests.support.client import Viewer, ok

MARKUP = "<img src=x onerror=alert(1)><b>"


def test_markup_in_a_name_or_a_reason_is_text_on_every_screen(user, client):
    def shows_as_text(*places):
        for place in places:
            expect(user.find(place).first).to_contain_text(MARKUP)
        assert user.find("main img[src=x]").count() == 0

    user.start("truco", name=MARKUP, players=["friend"])
    shows_as_text(".lobby .seats")
    table = user.seat(client)
    invited = Viewer(client, table.id, user.invitation.split("invitation=")[1])
    rival = Viewer(client, table.id, invited.post("/seats", {"name": "rival"}).json()["token"])
    shows_as_text(".near .name")

    user.from_menu("Dispute")
    user.find("[name=reason]").fill(MARKUP)
    user.press("Send the dispute")
    expect(user.find("dialog")).to_be_hidden()
    user.from_menu("Audit and disputes", "link")
    expect(user.find(".dispute summary")).to_have_text("Finding: the play holds")
    shows_as_text("h1", ".dispute h3", ".dispute blockquote")

    ok(rival.post("/resignation"))
    user.press("Replay", "link")
    shows_as_text(".felt", "[name=seat]", ".chart")
    user.press("Tapete", "link")
    shows_as_text(".recent")
    user.become_a_player(MARKUP)
    shows_as_text("nav")


def test_the_page_asks_no_other_host_and_can_make_no_markup_from_a_string(new_user, server):
    user, asked = new_user(), []
    user.page.on("request", lambda request: asked.append(request.url))
    user.page.on("websocket", lambda socket: asked.append(socket.url.replace("ws", "http", 1)))
    user.start("escoba")
    assert all(url.startswith(server.url) for url in asked)
    inject = "() => { try { document.body.innerHTML = '<b>' } catch (error) { return error.name } }"
    assert user.page.evaluate(inject) == "TypeError"
    user.expect_error("Trusted")


def test_a_refusal_is_a_sentence_in_the_browser_s_language(new_user):
    user = new_user(locale="es-ES").visit("/#/")
    user.find(".new-table [name=name]").fill("An\u0430")
    user.press("Un bot")
    expect(user.find("#refusal")).to_contain_text("un solo alfabeto en cada palabra")
    user.expect_refusal(422, "/seats")
    expect(user.find("html")).to_have_attribute("lang", "es")
    user.visit(f"/#/table/{'0' * 24}")
    expect(user.find("main [role=alert]")).to_contain_text("mesa")
    user.expect_refusal(404, "0" * 24)


def test_a_move_made_offline_is_played_once_when_the_connection_is_back(new_user, client):
    table = client.open("brisca", bots=[1], rules="traditional")
    user = new_user().without_sockets().join(table.id).wait_for_turn()
    user.context.set_offline(True)
    user.find(".hand .card").first.click()
    expect(user.find("#outage")).to_contain_text("not answering")
    user.context.set_offline(False)
    expect(user.find(".log li", has_text="guest plays")).to_have_count(1)
    expect(user.find("#outage")).to_be_empty()
    user.expect_outage("ERR_INTERNET_DISCONNECTED")


def test_a_shuffle_outlasts_a_rival_s_and_is_signed_again_after_a_draw(new_user, client):
    table = client.open("dedo_cagado")
    rival = table.join(seat=1)
    relay = Relay(user := new_user())
    user.join(table.id)
    # Once the page shows this, its socket is open.
    ok(rival.act({"type": "shuffle"}))
    expect(shuffles := user.find(".log li", has_text="shuffles")).to_have_count(1)
    if table.view()["to_act"] == [0]:
        user.wait_for_turn().move()
        relay.wait_until(lambda: table.view()["to_act"] == [1])
    before = len(table.moves())

    def overtake_with(*actions):
        left = list(actions)
        relay.before_command = lambda _: left and ok(rival.act(left.pop()))
        relay.commands.clear()
        user.press("Shuffle")

    overtake_with({"type": "shuffle"})
    expect(shuffles).to_have_count(3)
    overtake_with({"type": "draw", "position": 0})
    expect(shuffles).to_have_count(4)
    refused, signed_again = relay.commands
    assert refused["signature"] != signed_again["signature"]
    assert [move["seat"] for move in table.moves()[before:]] == [1, 0, 1, 0]
