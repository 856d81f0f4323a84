"""Chat on the page: in the lobby, on a phone, and before the arbiter."""

from playwright.sync_api import expect

from tests.slow.web.axe import serious_faults
from tests.slow.web.layout import FAULTS
from tests.support.client import ok
from tests.support.roles import ADMIN_TOKEN

PHONE = {"width": 360, "height": 640}


def test_a_phone_chats_from_the_lobby_on_and_the_arbiter_reads_it(user, friend, client):
    def beto_says(text):
        ok(beto.post("/chat", {"text": text}))

    table = client.open(seats=3)
    beto = table.join("Beto")
    beto_says("<b>Hola</b>")
    user.page.set_viewport_size(PHONE)
    user.join(table.id, "Ana")
    user.page.get_by_role("button", name="Hello!").dblclick()
    said, lines = ["Beto: <b>Hola</b>", "Ana: Hello!"], user.find(".chat .messages p")
    expect(lines).to_have_text(said)
    user.find(".chat input").fill("Half a")

    table.join("Caro")
    expect(user.find(".hand")).to_be_visible()
    assert [each for each in user.page.evaluate(FAULTS) if "<h1>" in each] == []
    user.from_menu("Help")
    user.press("Close")
    beto_says("Ready?")
    expect(user.find(".chat-peek")).to_have_text("Beto: Ready?")
    user.press("Chat, 1 unread")
    user.find(".chat input").press("End")
    user.page.keyboard.type(" thought\n")
    said += ["Beto: Ready?", "Ana: Half a thought"]
    expect(lines).to_have_text(said)
    expect(user.find(".chat input")).to_have_value("")
    expect(user.find(".unread")).to_have_count(0)
    assert serious_faults(user, ".chat") == []

    user.press("Mute")
    user.leave_the_screen().visit(f"/#/table/{table.id}").press("Chat")
    expect(lines).to_have_text(["The chat is muted."])
    user.press("Unmute")
    expect(lines).to_have_text(said)

    ok(beto.post("/disputes", {"round": 1, "reason": "She was rude"}))
    friend.visit("/#/operator").find("[name=token]").fill(ADMIN_TOKEN)
    friend.press("Enter")
    expect(friend.find(f"[data-key='{table.id}-1'] .messages p")).to_contain_text(said)
