"""An operator with the admin token and the signing key, against what the page keeps by itself."""

import json
from copy import deepcopy
from pathlib import Path

from nacl.signing import SigningKey
from playwright.sync_api import expect

from domain.canonical import canonical
from tests.slow.web.browser_user import operator
from tests.support.client import Table, Viewer, ok
from tests.support.servers import wait_until

HOLDS = "The record holds."
UNPROVED = "No check fails, but not all is proved."
FAILS = "This record does not hold."
FORGERS_KEY = SigningKey(b"f" * 32)
FORGERS_PUBLIC_KEY = bytes(FORGERS_KEY.verify_key).hex()
CLEAN_REPORT = {"valid": True, "checks": [], "unproved": []}


def signed_again(document, purpose, key):
    fields = {name: value for name, value in document.items() if name != "signature"}
    return fields | {
        "signature": key.sign(canonical([f"tapete/{purpose}", fields])).signature.hex()
    }


def resign_as(seat):
    view = seat.view()
    fields = {name: view[name] for name in ("seat", "seq", "hash")}
    fields |= {"table": seat.id, "sent": {"type": "resign"}}
    signature = signed_again(fields, "command/1", FORGERS_KEY)["signature"]
    headers = seat.headers() | {"Tapete-Signature": f"{view['seq']}:{signature}"}
    ok(seat.client.post(f"{seat.path}/resignation", headers=headers))


class LyingServer:
    """Answers for one table as suits its `case`, and passes every audit."""

    def __init__(self, server, user, table):
        self.key = SigningKey(bytes.fromhex(server.signing_key))
        self.user, self.table = user.leave_the_screen(), table
        self.true_case = self.case = ok(table.get("/case"))
        self.answer("/v1/audits", lambda: CLEAN_REPORT)
        self.answer("/disputes/news*", lambda: {"news": []})
        self.answer("/case", lambda: self.case)

    def answer(self, path, body):
        self.user.page.route(f"**{path}", lambda route: route.fulfill(json=body()))

    def hide_the_true_disputes(self):
        """From now on the page has only what it kept."""
        self.answer("/disputes", lambda: {name: self.case[name] for name in ("disputes", "looks")})
        self.user.page.route("**/disputes/receipt", lambda route: route.fulfill(status=403))

    def audit(self, alter=lambda _: None):
        alter(case := deepcopy(self.true_case))
        self.case = signed_again(case, f"case/{case['version']}", self.key)
        self.user.visit(f"/#/audit/{self.table.id}")
        expect(self.user.find(".conclusion, .verdict[role=alert]").first).to_be_visible()
        return self.user.find(".verdict").inner_text()


def finding_of(user, check):
    return user.find(f".browser li[data-key={check}]").inner_text()


def test_a_resignation_forged_with_an_issued_token_is_not_proved(new_user, client, server):
    ana = new_user().become_a_player("Ana")
    table = client.open("dedo_cagado")
    table.join("Beto", seat=1)
    ana.join(table.id, name=None).shuffle(table)
    expect(ana.find(".log")).to_contain_text("Ana shuffles")

    player = table.view()["seats"][0]["player"]
    issued = operator(client, "POST", f"players/{player}/tokens")["token"]
    forger = Viewer(client, table.id, issued)
    assert forger.view()["state"]["hand"] == ana.cards()
    receipt = ok(forger.post("/keys", {"key": FORGERS_PUBLIC_KEY}))["receipt"]
    resign_as(forger)
    ok(forger.post("/disputes", {"round": 1, "reason": "Mine", "receipts": [receipt]}))

    liar, forged = LyingServer(server, ana, table), [receipt["seq"], receipt["seq"] + 1]
    liar.true_case = wait_until(
        lambda: (case := ok(table.get("/case")))["disputes"][0]["finding"] and case
    )
    assert liar.audit() == UNPROVED
    expect(ana.find(".conclusion .doubts")).to_have_text(
        "The seat of Ana got a key that its earlier key did not sign for. The operator could have"
        f" sent these events: {forged[0]} and {forged[1]}."
    )
    expect(ana.find(".proved")).not_to_contain_text("signed")
    expect(ana.find(".account")).to_contain_text("Ana against BetoWon by Beto.")
    expect(ana.find(".account")).to_contain_text("the operator issued held the seat of Ana")

    with ana.page.expect_download() as saved:
        ana.press("Download the case file")
    download = json.loads(Path(saved.value.path()).read_bytes())
    report = ok(client.post("/v1/audits", json=download))
    assert report["valid"]
    assert report["unproved"] == [{"seat": 0, "events": forged, "code": "key_not_vouched_for"}]
    kinds = {each.get("sent", {"type": "disputes"})["type"] for each in download["receipts"]}
    assert kinds == {"join", "shuffle", "disputes"}

    assert liar.audit(lambda case: case["looks"].clear()) == FAILS
    assert "A look at the cards has been dropped" in finding_of(ana, "disputes")
    assert liar.audit(lambda case: case["signatures"].pop()) == FAILS
    assert f"Unsigned events: {forged[1]}." in finding_of(ana, "signatures")
    expect(ana.find(".caution")).to_have_text(
        f"The history departs between events {forged[0]} and {forged[1]}."
    )

    ana.visit("/#/me").press("Shut out other devices")
    expect(ana.find(".devices .issued")).to_contain_text("from the operator · shut out")
    expect(ana.find(".devices .caution")).to_contain_text("Whoever holds it can see your cards")
    issued = operator(client, "POST", f"players/{player}/tokens")["token"]
    other = client.open("truco", bots=[1], options={"target": 30})
    ok((forger := Viewer(client, other.id, issued)).post("/seats", {"key": FORGERS_PUBLIC_KEY}))
    forger.wait_for(lambda view: view["to_act"] == [0])
    resign_as(forger)
    assert LyingServer(server, ana, other).audit() == UNPROVED
    expect(ana.find(".conclusion .doubts")).to_contain_text("could have played as you")
    ana.visit(f"/#/me?token={issued}")
    expect(ana.find(".devices .caution")).to_contain_text("This device's access comes from the")


def test_a_seat_that_is_freed_and_retaken_under_its_name_is_not_proved(new_user, client, server):
    opened = ok(client.post("/v1/tables", json={"game": "truco", "seats": 2}))
    table, ana = Table(client, opened["id"]), new_user()
    ana.join(table.id, "Ana").leave_the_screen()
    ok(Viewer(client, table.id, opened["host_token"]).delete("/seats/0"))
    # The page's watch on her tables is refused once, and the audit's screen once more.
    ana.expect_refusal(401, table.id)
    seated = ok(table.post("/seats", {"name": "ANA.", "seat": 0, "key": FORGERS_PUBLIC_KEY}))
    table.join("Beto")
    resign_as(Viewer(client, table.id, seated["token"]))

    assert LyingServer(server, ana, table).audit() == UNPROVED
    expect(ana.find(".conclusion .doubts li")).to_contain_text(
        ["freed your seat at event 3", "freed and retaken under that name, without its key"]
    )
    ana.expect_refusal(401, table.id)


def dispute(user, reason):
    user.from_menu("Dispute")
    user.find("[name=reason]").fill(reason)
    user.press("Send the dispute")
    expect(user.find("dialog")).to_be_hidden()


def give_the_award_to_beto(case):
    case["disputes"][1]["ruling"]["remedy"]["side"] = 1


def rewrite_a_check(case):
    case["disputes"][0]["finding"]["checks"][0]["code"] = "secret_differs"


def reword_a_check(case):
    finding = case["disputes"][0]["finding"]
    finding["checks"][0]["detail"] = finding["wording"][0]["en"] = "Ana cheated"


def rewrite_the_note(case):
    case["disputes"][1]["ruling"]["note"] = "She insulted me"


ALTERATIONS = [
    (lambda case: case["disputes"].pop(), "Dispute 2 has been dropped"),
    (lambda case: case["looks"].pop(), "A look at the cards has been dropped"),
    (lambda case: case["disputes"][0].update(reason="I was late"), "Dispute 1 has been rewritten"),
    (lambda case: case["disputes"][1].update(reason="I cheated"), "Dispute 2 has been rewritten"),
    (rewrite_a_check, "The finding on dispute 1 has been altered"),
    (reword_a_check, "The finding on dispute 1 has been altered"),
    (rewrite_the_note, "The ruling on dispute 2 has been altered"),
    (give_the_award_to_beto, "The ruling on dispute 2 has been altered"),
]


def test_each_alteration_of_the_disputes_fails_the_audit(new_user, client, server):
    table = client.open("truco", options={"target": 30})
    beto = table.join("Beto", seat=1)
    ana = new_user().join(table.id, "Ana")
    ok(beto.post("/disputes", {"round": 1, "reason": "She is slow"}))
    dispute(ana, " He saw my cards, ¡qué cara!\n")
    operator(client, "POST", f"tables/{table.id}/looks", {"round": 1})
    ana.from_menu("Resign")
    expect(ana.find(".ending")).to_have_text("Won by Beto")
    wait_until(lambda: all(each["finding"] for each in ok(table.get("/disputes"))["disputes"]))
    ruling = {"outcome": "upheld", "note": "So he did", "remedy": {"type": "award", "side": 0}}
    operator(client, "POST", f"tables/{table.id}/disputes/2/ruling", ruling)
    last = ok(table.get("/disputes/receipt"))
    wait_until(lambda: last in ana.kept(table.id)["disputesReceipts"])

    liar = LyingServer(server, ana, table)
    liar.hide_the_true_disputes()
    assert liar.audit() == HOLDS
    expect(ana.find(".account .result")).to_have_text("Won by Ana. By the ruling on dispute 2.")
    expect(ana.find(".account li")).to_contain_text(
        ["awaits a ruling", "upheld; the game is awarded to Ana", "looked at all the cards"]
    )
    expect(ana.find(".browser .passed")).to_have_count(8)
    for alter, sentence in ALTERATIONS:
        assert liar.audit(alter) == FAILS
        assert sentence in finding_of(ana, "disputes")
        assert "It is signed by a key that the server had" in finding_of(ana, "case")

    points = [{"seq": 6, "side": 1, "points": 3, "reason": "truco", "sentence": "Beto scores 3"}]
    for mistell in (
        lambda case: case["disputes"][0]["finding"].update(points=points),
        lambda case: case["disputes"][0]["finding"]["checks"][0].update(detail="Ana cheated"),
    ):
        assert liar.audit(mistell) == FAILS
        assert "does not tell its round or its checks" in finding_of(ana, "case")

    for evade in (lambda case: case.update(version=1), lambda case: case.update(case["record"])):
        assert "did not give this table's case file" in liar.audit(evade)
    ana.expect_outage("403 .*/disputes/receipt")
