"""A server that holds back a true receipt, and a device that lacks the signing secret."""

import pytest
from playwright.sync_api import expect

from tests.slow.web.test_dishonest_operator import FAILS, UNPROVED, LyingServer, dispute, finding_of
from tests.slow.web.test_signing import device_link, key_from
from tests.support.client import ok
from tests.support.servers import wait_until


@pytest.mark.parametrize("answer", ["without_it", "none"])
def test_a_complaint_that_gets_no_true_receipt_cannot_be_dropped(new_user, client, server, answer):
    table = client.open("truco", options={"target": 30})
    beto = table.join("Beto", seat=1)
    before = ok(table.get("/disputes/receipt"))
    ana = new_user()
    lies = {"without_it": {"json": before}, "none": {"status": 403}}
    ana.page.route("**/disputes/receipt", lambda route: route.fulfill(**lies[answer]))
    dispute(ana.join(table.id, "Ana"), "He saw my cards")
    ok(beto.post("/resignation"))
    wait_until(lambda: ok(table.get("/disputes"))["disputes"][0]["finding"])

    liar = LyingServer(server, ana, table)
    assert liar.audit() == {"without_it": FAILS, "none": UNPROVED}[answer]
    assert liar.audit(lambda case: case["disputes"].clear()) == FAILS
    assert "Dispute 1 has been dropped" in finding_of(ana, "disputes")
    if answer == "none":
        ana.expect_outage("403 .*/disputes/receipt")


def test_a_device_without_the_secret_replaces_the_key_and_says_so(user, friend, client):
    table = client.open("dedo_cagado")
    rival = table.join("Beto", seat=1)
    laptop, phone = user.become_a_player("Ana").join(table.id, name=None), friend
    link = device_link(laptop)
    expect(phone.visit(link[:-1]).find("main [role=alert]")).to_contain_text("cut short")
    expect(phone.visit(link.rpartition(".")[0]).find("h1")).to_have_text("Ana")
    phone.shuffle(table)
    phone.press("Menu")
    expect(phone.find(".signing")).to_contain_text("Your seat's key was not this device's")

    # With the whole link it signs for a return to the first key, which clears the doubt.
    expect(phone.visit(link).find("h1")).to_have_text("Ana")
    assert table.view()["keys"][0] == key_from(link, table)
    (question,) = phone.questions
    assert question.startswith("Whoever made this link will be able to sign")
    ok(rival.post("/resignation"))
    for device, verdict in ((phone, "The record holds."), (laptop, "not all is proved")):
        expect(device.visit(f"/#/audit/{table.id}").find(".verdict")).to_contain_text(verdict)
