"""Finding a past game, replaying it, auditing it and disputing it."""

import hashlib
import hmac
import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from domain.games import GAMES
from tests.slow.web.browser_user import GAME_SECONDS
from tests.slow.web.layout import assert_fits
from tests.support.client import Client, ok


@pytest.fixture(scope="module")
def finished(server):
    """A finished Truco table of several rounds, with its record."""
    with Client(server.url) as client:
        table = client.open("truco", bots=[1], options={"target": 18})
        table.join("Ñandú", entropy="año 7")
        table.on_turn().move()  # So that the first move is no fold.
        table.play_out(seed=1)
        yield table, ok(table.get("/record"))


def audit_file(user, content):
    file = {"name": "record.json", "mimeType": "application/json", "buffer": content}
    user.page.goto("/#/audit")
    user.find("[type=file]").set_input_files(file)
    expect(user.find(".verdict")).not_to_have_text("Checking…")
    return user.find(".verdict").inner_text()


def test_a_past_game_is_found_and_replayed(user, finished):
    table, record = finished
    moves, rounds = table.moves(names=True), ok(table.get("/rounds"))["rounds"]
    current = user.find(".log [aria-current]")
    user.page.goto("/")
    user.find(".search [name=name]").fill(" nand")
    user.press("Search")
    user.find(f".search [data-key='{table.id}'] a").click()
    expect(user.find(".felt")).to_be_visible()
    user.page.go_back()
    expect(user.find(".search [name=name]")).to_have_value(" nand")
    expect(user.find(".search li")).to_have_count(1)
    user.find(f".search [data-key='{table.id}'] a").click()
    expect(user.find(".felt .card[aria-label]")).to_have_count(6)
    expect(user.find(".chart .line")).to_have_count(2)

    user.press("Next move")
    expect(current).to_have_text(moves[0]["sentence"])
    user.find("[name=seat]").press("ArrowRight")
    expect(user.page).to_have_url(f"/#/replay/{table.id}?at={moves[1]['first_seq']}&seat=all")
    user.press("Copy link")
    assert user.copied() == user.page.url
    user.page.reload()
    expect(current).to_have_text(moves[1]["sentence"])

    user.find("[name=round]").select_option("2")
    user.find("[name=seat]").select_option("1")
    hand = table.replay(rounds[1]["first_seq"], seat=1)["state"]["hand"]
    expect(user.find(".hand .card").first).to_have_attribute("data-key", hand[0])
    assert user.cards() == hand
    assert user.find(".others .card[aria-label]").count() == 0

    last = len(moves) + len(rounds) - 1
    user.find("[type=range]").fill(str(last - 2))
    user.press("Play")
    expect(user.find("[type=range]")).to_have_value(str(last))
    scores = [str(each) for each in table.view()["scores"]]
    expect(user.find("[data-key=scores] td")).to_have_text(scores)

    with user.page.expect_download() as saved:
        user.from_menu("Download the record")
    assert json.loads(Path(saved.value.path()).read_bytes()) == record


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_good_record_passes_however_it_was_saved(auditor, finished, encoding):
    text = json.dumps(finished[1], ensure_ascii=False, indent=2).replace("\n", "\r\n")
    assert audit_file(auditor, text.encode(encoding)) == "The record holds."
    expect(auditor.find(".browser .passed")).to_have_count(3)


def test_a_record_in_windows_1252_is_refused_and_not_called_false(auditor, finished):
    text = json.dumps(finished[1] | {"note": "Begoña"}, ensure_ascii=False)
    assert "not UTF-8" in audit_file(auditor, text.encode("cp1252"))


def test_the_browser_catches_an_altered_record_that_the_server_passes(user, finished):
    record = json.loads(json.dumps(finished[1]))
    deal = [event for event in record["events"] if event["type"] == "cards_dealt"][1]
    deal["data"]["hands"].reverse()
    assert audit_file(user, json.dumps(record).encode()) == "This record does not hold."
    for checker in (".browser", ".server"):
        expect(user.find(f"{checker} .failed[data-key=deal]")).to_contain_text(str(deal["seq"]))

    user.page.route("**/v1/audits", lambda route: route.fulfill(json={"checks": []}))
    record["events"][-1]["data"]["secret"] = "00" * 32
    user.page.reload()
    assert audit_file(user, json.dumps(record).encode()) == "This record does not hold."
    expect(user.find(".browser .failed[data-key=commitment]")).to_be_visible()


@pytest.mark.parametrize(("content", "cause"), [(b"{", "JSON"), (b"[1]", "record")])
def test_a_file_that_is_no_record_gets_a_plain_sentence(auditor, content, cause):
    assert cause in audit_file(auditor, content)
    auditor.ignore_failed_requests()


def resign(user):
    user.from_menu("Resign")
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
    assert audit_file(user, table.get("/record").content) == "The record holds."

    user.page.goto(f"/#/replay/{table.id}")
    user.press("Last move")
    expect(user.find(".news")).to_contain_text("guest resigns")


@pytest.mark.slow
def test_entropy_swapped_at_the_moment_of_joining_fails_the_audit(user, client):
    def swap(route):
        route.continue_(post_data=route.request.post_data_json | {"entropy": "the operator's"})

    table = client.open("truco", bots=[1], options={"target": 30})
    user.page.route("**/seats", swap)
    user.page.goto(f"/#/table/{table.id}")
    user.press("Sit here")
    expect(user.find("#refusal")).to_contain_text("not for what you sent")
    resign(user)
    user.press("Audit", "link")
    expect(user.find(".server .passed")).to_have_count(8)
    expect(user.find(".verdict")).to_have_text("This record does not hold.")


@pytest.mark.slow
def test_the_browser_deals_as_the_server_does_at_every_kind_of_table(auditor, client):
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
    auditor.page.goto("/#/audit")
    verify = "async record => (await import('/static/js/audit/checks.js')).verify(record)"
    for table in tables:
        table.wait_for(lambda view: view["status"] == "finished")
        checks = auditor.page.evaluate(verify, ok(table.get("/record")))
        assert [check["ok"] for check in checks] == [True, True, True, None], checks


def test_the_browser_s_hashes_are_right_at_every_length_of_padding(auditor):
    auditor.page.goto("/#/audit")
    messages = [bytes(range(length)) for length in range(131)]
    script = """async messages => {
      const { hmac, sha256, toHex } = await import("/static/js/audit/hashing.js");
      return messages.map((each) => [toHex(sha256(each)), toHex(hmac([7, 7], each))]);
    }"""
    assert auditor.page.evaluate(script, [list(each) for each in messages]) == [
        [hashlib.sha256(each).hexdigest(), hmac.digest(b"\7\7", each, "sha256").hex()]
        for each in messages
    ]


def test_a_review_marks_mistakes_on_the_moves_and_the_chart_with_the_better_move(user, client):
    # In one lopsided deal, no move makes a difference.
    table = client.start("brisca", rules="traditional", options={"target": 2})
    table.play_out(seed=2)
    user.page.goto(f"/#/replay/{table.id}")
    user.press("Review")
    # Reviews give way to all other work, the other tests' too.
    user.page.get_by_role("button", name="Next slip").click(timeout=GAME_SECONDS * 1000)
    slips = [move for move in ok(table.get("/review"))["moves"] if move["verdict"] != "fine"]
    expect(user.find(".remark")).to_have_text(slips[0]["sentence"])
    expect(user.find(".remark")).to_contain_text("Here the expert")
    expect(user.find(".chart circle")).to_have_count(len(slips))
    shown = [move for move in slips if move["round"] == slips[0]["round"]]
    mistakes = [move for move in shown if move["verdict"] == "mistake"]
    expect(user.find(".log .mistake")).to_have_text([f"? {move['sentence']}" for move in mistakes])
    assert_fits(user)
