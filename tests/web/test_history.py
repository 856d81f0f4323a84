"""Finding a past game, replaying it, auditing it and disputing it."""

import hashlib
import hmac
import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from domain.games import GAMES
from tests.support.client import Client, ok


@pytest.fixture(scope="module")
def played(server):
    """A finished Truco table of several rounds, with its record."""
    with Client(server.url) as client:
        table = client.open("truco", bots=[1], options={"target": 18})
        table.join("Ñandú", entropy="año 7")
        table.on_turn().move()  # So that the first move is no fold.
        table.play_out(seed=1)
        yield table, ok(table.get("/record"))


def drop(visitor, content):
    file = {"name": "record.json", "mimeType": "application/json", "buffer": content}
    visitor.page.goto("/#/audit")
    visitor.find("[type=file]").set_input_files(file)
    expect(visitor.find(".verdict")).not_to_have_text("Checking…")
    return visitor.find(".verdict").inner_text()


def test_a_past_game_is_found_and_replayed(visitor, played):
    table, record = played
    moves, rounds = table.moves(names=True), ok(table.get("/rounds"))["rounds"]
    current = visitor.find(".log [aria-current]")
    visitor.page.goto("/")
    visitor.find(".search [name=player]").fill(" ñandú ")
    visitor.press("Search")
    visitor.find(f".search [data-key='{table.id}'] a").click()
    expect(visitor.find(".seat .card[aria-label]")).to_have_count(6)
    expect(visitor.find(".chart .line")).to_have_count(2)

    visitor.press("Next move")
    expect(current).to_have_text(moves[0]["sentence"])
    visitor.page.keyboard.press("ArrowRight")
    expect(visitor.find(".news p").first).to_have_text(moves[1]["sentence"])
    expect(visitor.page).to_have_url(f"/#/replay/{table.id}?at={moves[1]['first_seq']}&seat=all")
    visitor.page.reload()
    expect(current).to_have_text(moves[1]["sentence"])

    visitor.find("[name=round]").select_option("2")
    visitor.find("[name=seat]").select_option("1")
    hand = table.replay(rounds[1]["first_seq"], seat=1)["state"]["hand"]
    expect(visitor.find(".hand .card").first).to_have_attribute("data-key", hand[0])
    assert visitor.cards() == hand
    assert visitor.find(".others .card[aria-label]").count() == 0

    last = len(moves) + len(rounds) - 1
    visitor.find("[type=range]").fill(str(last - 2))
    visitor.press("Play")
    expect(visitor.find("[type=range]")).to_have_value(str(last))
    expect(visitor.find(".scores b")).to_have_text([str(each) for each in table.view()["scores"]])

    with visitor.page.expect_download() as saved:
        visitor.press("Download the record")
    assert json.loads(Path(saved.value.path()).read_bytes()) == record


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_good_record_holds_however_it_was_saved(visitor, played, encoding):
    text = json.dumps(played[1], ensure_ascii=False, indent=2).replace("\n", "\r\n")
    assert drop(visitor, text.encode(encoding)) == "The record holds."
    expect(visitor.find(".browser .passed")).to_have_count(3)


def test_the_browser_catches_an_altered_record_that_the_server_passes(visitor, played):
    record = json.loads(json.dumps(played[1]))
    deal = [event for event in record["events"] if event["type"] == "cards_dealt"][1]
    deal["data"]["hands"].reverse()
    assert drop(visitor, json.dumps(record).encode()) == "This record does not hold."
    for judge in (".browser", ".server"):
        expect(visitor.find(f"{judge} .failed[data-key=deal]")).to_contain_text(str(deal["seq"]))

    visitor.page.route("**/v1/audits", lambda route: route.fulfill(json={"checks": []}))
    record["events"][-1]["data"]["secret"] = "00" * 32
    visitor.page.reload()
    assert drop(visitor, json.dumps(record).encode()) == "This record does not hold."
    expect(visitor.find(".browser .failed[data-key=commitment]")).to_be_visible()


@pytest.mark.parametrize(("content", "cause"), [(b"{", "JSON"), (b"[1]", "record")])
def test_a_file_that_is_no_record_gets_a_plain_sentence(visitor, content, cause):
    assert cause in drop(visitor, content)
    visitor.forgive_failed_requests()


def resign(visitor):
    visitor.page.on("dialog", lambda dialog: dialog.accept())
    visitor.press("Resign")
    expect(visitor.find(".ending h2")).to_have_text("Won by Bot")
    expect(visitor.find(".ending h2")).to_be_focused()


def seating(kind, seq, seat):
    """With no entropy, so that the deals still come out as recorded."""
    return {"type": kind, "seq": seq, "data": {"seat": seat, "entropy": ""}}


# Ways in which an operator could choose among deals, each with the check that must object.
FORGERIES = [
    ("receipts", lambda events: events[1]["data"].update(entropy="the operator's choice")),
    ("receipts", lambda events: events[0]["data"].update(bots=[None, None])),
    ("receipts", lambda events: events[0]["data"]["options"].update(direction="anticlockwise")),
    ("receipts", lambda events: events.insert(-1, seating("seat_freed", len(events), 0))),
    ("receipts", lambda events: events[-3].update(type="folded")),
    ("deal", lambda events: events.insert(-1, seating("seat_taken", len(events), 0))),
    ("deal", lambda events: events.insert(1, seating("seat_taken", 2, 1))),
]


def test_the_browser_holds_a_record_to_what_it_saw_and_sent(visitor, client):
    table = client.open("truco", bots=[1], options={"target": 30})
    resign(visitor.join(table.id))
    for check, hash_commit in FORGERIES:
        record = ok(table.get("/record"))
        hash_commit(record["events"])
        drop(visitor, json.dumps(record).encode())
        expect(visitor.find(f".browser .failed[data-key={check}]")).to_be_visible()
    assert drop(visitor, table.get("/record").content) == "The record holds."

    visitor.page.goto(f"/#/replay/{table.id}")
    visitor.press("Last move")
    expect(visitor.find(".news")).to_contain_text("guest resigns")


def test_entropy_swapped_at_the_moment_of_joining_fails_the_audit(visitor, client):
    def swap(route):
        route.continue_(post_data=route.request.post_data_json | {"entropy": "the operator's"})

    table = client.open("truco", bots=[1], options={"target": 30})
    visitor.page.route("**/seats", swap)
    visitor.page.goto(f"/#/table/{table.id}")
    visitor.press("Sit down")
    expect(visitor.find("#refusal")).to_contain_text("not for what you sent")
    visitor.page.reload()
    resign(visitor)
    visitor.press("Audit", "link")
    expect(visitor.find(".server .passed")).to_have_count(6)
    expect(visitor.find(".verdict")).to_have_text("This record does not hold.")


def test_the_browser_deals_as_the_server_does_at_every_kind_of_table(visitor, client):
    tables = [
        client.start(game, seats, range(seats), rules=rules, options=options)
        for game, seats, rules, options in [
            ("brisca", 3, "house", {"target": 1, "deck": 48}),
            ("brisca", 6, "traditional", {"target": 2}),
            ("brisca", 2, "traditional", {"target": 1}),
            ("escoba", 5, "house", {"rounds": 2, "deck": 36}),
            ("truco", 6, "house", {"target": 3}),
        ]
    ]
    shufflers = dict.fromkeys(range(5), "expert")
    tables += [client.start("dedo_cagado", 5, shufflers, rules="traditional")]
    assert {table.view()["game"] for table in tables} == set(GAMES)
    visitor.page.goto("/#/audit")
    prove = "async record => (await import('/static/js/audit/proof.js')).prove(record)"
    for table in tables:
        table.wait_for(lambda view: view["status"] == "finished")
        checks = visitor.page.evaluate(prove, ok(table.get("/record")))
        assert [check["ok"] for check in checks] == [True, True, True, None], checks


def test_the_browser_s_hashes_are_right_at_every_length_of_padding(visitor):
    visitor.page.goto("/#/audit")
    messages = [bytes(range(length)) for length in range(131)]
    script = """async messages => {
      const { hmac, sha256, toHex } = await import("/static/js/audit/hashing.js");
      return messages.map((each) => [toHex(sha256(each)), toHex(hmac([7, 7], each))]);
    }"""
    assert visitor.page.evaluate(script, [list(each) for each in messages]) == [
        [hashlib.sha256(each).hexdigest(), hmac.digest(b"\7\7", each, "sha256").hex()]
        for each in messages
    ]
