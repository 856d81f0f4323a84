"""Which key signs a move on each device, and for which turn."""

import hmac

from nacl.signing import SigningKey
from playwright.sync_api import expect

from domain.canonical import canonical
from tests.slow.web.browser_user import script
from tests.slow.web.relay import Relay
from tests.support.client import ok


def key_from(link, table):
    secret = bytes.fromhex(link.rpartition(".")[2])
    seed = hmac.digest(secret, canonical(["seat key", table.id]), "sha256")
    return bytes(SigningKey(seed).verify_key).hex()


def device_link(user):
    user.visit("/#/me").press("Use another device")
    return user.find("[readonly]").input_value()


def test_a_seat_of_an_earlier_release_moves_between_devices_with_every_command_proved(
    new_user, client
):
    table = client.open("dedo_cagado")
    rival = table.join("Beto", seat=1)
    player = ok(client.post("/v1/players", json={"name": "Ana"}))
    laptop, phone, requests, frames = new_user().visit("/#/audit"), new_user(), [], []
    laptop.page.on("request", lambda request: requests.append(request))
    laptop.page.on("websocket", lambda it: it.on("framesent", lambda text: frames.append(text)))
    laptop.page.evaluate(script("sit_as_release_1.js"), [player, table.id])

    link = device_link(laptop)
    assert table.view()["keys"][0] == key_from(link, table)
    expect(phone.visit(link).find("h1")).to_have_text("Ana")
    phone.shuffle(table)
    laptop.shuffle(table)
    phone.page.close()  # Or else it would be refused whenever it next asked after its player.
    laptop.visit("/#/me").press("Shut out other devices")
    expect(laptop.find(".devices [role=status]")).to_be_visible()
    later_link = device_link(laptop)
    assert table.view()["keys"][0] == key_from(later_link, table) != key_from(link, table)
    laptop.shuffle(table)
    ok(rival.post("/resignation"))

    report = ok(client.post("/v1/audits", content=table.get("/case").content))
    assert (report["valid"], report["unproved"], len(report["seat_keys"])) == (True, [], 3)
    laptop.press("Audit", "link")
    expect(laptop.find(".verdict")).to_have_text("The record holds.")
    expect(laptop.find(".browser [data-key=receipts]")).to_contain_text("Receipts: 5.")
    sent = " ".join(f"{each.url} {each.headers} {each.post_data}" for each in requests)
    sent += " ".join(frames)
    assert player["token"] in sent
    assert not any(each.rpartition(".")[2] in sent for each in (link, later_link))


def test_a_move_is_never_signed_for_a_later_turn_than_the_one_in_view(new_user, client):
    table = client.open("truco", options={"target": 30})
    rival = table.join(seat=1)
    relay = Relay(user := new_user())
    user.join(table.id)
    if table.view()["to_act"] == [1]:
        rival.move()
    user.wait_for_turn()
    seen = user.seat(client).view()
    user.find(".hand .card").first.click()
    relay.wait_until(lambda: table.view()["turn"] > seen["turn"])
    relay.before_command = lambda command: command.pop("turn")
    while table.view()["to_act"] == [1]:
        rival.move(lambda legal: next(each for each in legal if each["type"] == "play"))
    fold_late = """async ([seen, token]) => {
      const { Api } = await import("/static/js/api.js");
      const { SeatCommands } = await import("/static/js/seat/commands.js");
      const api = new Api(new AbortController().signal, token);
      const { TableSocket } = await import("/static/js/table/socket.js");
      const socket = new TableSocket(api, seen.id);
      const { value: update } = await socket.messages({}).next();
      const commands = new SeatCommands(api, update.view, socket);
      return commands.act({ type: "fold" }, seen, false).catch(({ code }) => code);
    }"""
    assert user.page.evaluate(fold_late, [seen, user.seat(client).token]) == "table_moved"
    assert relay.commands[-1]["signature"].partition(":")[0] == str(seen["seq"])
    (notice,) = user.kept(table.id)["notices"]
    assert (notice["sent"], notice["signed_seq"]) == ({"type": "fold"}, seen["seq"])


def test_a_second_receipt_for_one_event_does_not_replace_the_first(user):
    save_two = """async (table) => {
      const { saveEvidence, updateSeat } = await import("/static/js/storage.js");
      updateSeat(table, { table });
      for (const hash of ["first", "second", "first"]) await saveEvidence(table, { seq: 7, hash });
    }"""
    user.page.evaluate(save_two, "forked")
    kept = user.kept("forked")["receipts"]
    assert sorted(each["hash"] for each in kept) == ["first", "second"]
