"""A past game on the page: its replay, its audit and its disputes."""

import hashlib
import hmac
import json

import pytest
from playwright.sync_api import expect

from tests.support.client import Client, ok
from tests.support.servers import wait_until


@pytest.fixture(scope="module")
def finished(server):
    """A finished Truco table of several rounds, with its record."""
    with Client(server.url) as client:
        table = client.open("truco", bots=[1], options={"target": 18})
        table.join("Ñandú", entropy="año 7")
        table.on_turn().move()  # So that the first move is no fold.
        table.play_out(seed=1)
        wait_until(lambda: client.listing(status="finished", name="nand"))
        yield table, ok(table.get("/record"))


def audit_file(user, content):
    file = {"name": "record.json", "mimeType": "application/json", "buffer": content}
    user.visit("/#/audit")
    user.find("[type=file]").set_input_files(file)
    expect(user.find(".verdict")).not_to_have_text("Checking…")
    return user.find(".verdict").inner_text()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_good_record_passes_however_it_was_saved(user, finished, encoding):
    text = json.dumps(finished[1], ensure_ascii=False, indent=2).replace("\n", "\r\n")
    assert audit_file(user, text.encode(encoding)) == "The record holds."
    expect(user.find(".browser .passed")).to_have_count(4)


def test_a_record_in_windows_1252_is_refused_and_not_called_false(user, finished):
    text = json.dumps(finished[1] | {"note": "Begoña"}, ensure_ascii=False)
    assert "not UTF-8" in audit_file(user, text.encode("cp1252"))


def test_the_browser_catches_an_altered_record_that_the_server_passes(new_user, finished):
    user = new_user()
    record = json.loads(json.dumps(finished[1]))
    deal = [event for event in record["events"] if event["type"] == "cards_dealt"][1]
    deal["data"]["hands"].reverse()
    assert audit_file(user, json.dumps(record).encode()) == "This record does not hold."
    for checker in (".browser", ".server"):
        expect(user.find(f"{checker} .failed[data-key=deal]")).to_contain_text(str(deal["seq"]))

    user.page.route("**/v1/audits", lambda route: route.fulfill(json={"checks": []}))
    record["events"][-1]["data"]["secret"] = "00" * 32
    assert audit_file(user, json.dumps(record).encode()) == "This record does not hold."
    expect(user.find(".browser .failed[data-key=commitment]")).to_be_visible()


@pytest.mark.parametrize(
    ("content", "status", "cause"), [(b"{", 400, "record"), (b"[1]", 422, "record")]
)
def test_a_file_that_is_no_record_gets_a_plain_sentence(user, content, status, cause):
    assert cause in audit_file(user, content)
    user.expect_refusal(status, "/audits")


def resign(user):
    user.wait_for_turn().from_menu("Resign")
    expect(user.find(".ending")).to_have_text("Won by Bot")
    expect(user.find(".ending")).to_be_focused()


def seat_event(kind, seq, seat):
    """With no entropy, so that the deals still come out as recorded."""
    return {"type": kind, "seq": seq, "data": {"seat": seat, "entropy": ""}}


# Ways in which an operator could choose among deals, each with the check that must object.
FORGERIES = [
    ("receipts", lambda events: events[1]["data"].update(entropy="the operator's choice")),
    ("receipts", lambda events: events[0]["data"].update(bots=[None, None])),
    ("receipts", lambda events: events[0]["data"]["options"].update(direction="anticlockwise")),
    ("receipts", lambda events: events.insert(-1, seat_event("seat_freed", len(events), 0))),
    ("receipts", lambda events: events[-3].update(type="folded")),
    ("deal", lambda events: events.insert(-1, seat_event("seat_taken", len(events), 0))),
    ("deal", lambda events: events.insert(1, seat_event("seat_taken", 2, 1))),
]


def test_the_browser_checks_a_record_against_what_it_saw_and_sent(user, client):
    table = client.open("truco", bots=[1], options={"target": 30})
    resign(user.join(table.id))
    for check, forge in FORGERIES:
        record = ok(table.get("/record"))
        forge(record["events"])
        audit_file(user, json.dumps(record).encode())
        expect(user.find(f".browser .failed[data-key={check}]")).to_be_visible()
    assert "not all is proved" in audit_file(user, table.get("/record").content)
    assert audit_file(user, table.get("/case").content) == "The record holds."

    user.visit(f"/#/replay/{table.id}")
    user.press("Last move")
    expect(user.find(".news")).to_contain_text("guest resigns")


def test_entropy_swapped_at_the_moment_of_joining_fails_the_audit(new_user, client):
    def swap(route):
        route.continue_(post_data=route.request.post_data_json | {"entropy": "the operator's"})

    table = client.open("truco", bots=[1], options={"target": 30})
    user = new_user()
    user.page.route("**/seats", swap)
    user.visit(f"/#/table/{table.id}")
    user.press("Sit here")
    expect(user.find("#refusal")).to_contain_text("not for what you sent")
    resign(user)
    user.press("Audit", "link")
    expect(user.find(".server .passed")).to_have_count(9)
    expect(user.find(".verdict")).to_have_text("This record does not hold.")


def test_the_browser_s_hashes_are_right_at_every_length_of_padding(user):
    messages = [bytes(range(length)) for length in range(131)]
    script = """async messages => {
      const { hmac, sha256, toHex } = await import("/static/js/audit/hashing.js");
      return messages.map((each) => [toHex(sha256(each)), toHex(hmac([7, 7], each))]);
    }"""
    assert user.page.evaluate(script, [list(each) for each in messages]) == [
        [hashlib.sha256(each).hexdigest(), hmac.digest(b"\7\7", each, "sha256").hex()]
        for each in messages
    ]


def test_an_ending_by_forfeit_names_who_won_and_who_forfeited(user, client):
    view = client.start("dedo_cagado").view()
    first, second = (seat["name"] for seat in view["seats"])
    endings = [("abandoned", [1], [0]), ("played_out", [1], [0]), ("played_out", [], [0, 1])]
    views = [view | dict(zip(("ending", "winners", "forfeited"), e, strict=True)) for e in endings]
    script = "async views => views.map((await import('/static/js/board/sentences.js')).outcomeOf)"
    won = f"Won by {second} (forfeit by {first})"
    assert user.page.evaluate(script, views) == [won, won, "Nobody wins: all forfeited"]
