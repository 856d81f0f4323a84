"""Records of tables with players and hosts, held to both auditors and to docs/auditor/record.md."""

import json
import shutil
import subprocess

import pytest

from service.store.entries import EVENTS
from tests import ROOT
from tests.support.cli import run
from tests.support.client import SHORT_GAMES, Table, Viewer, ok
from tests.support.grids import grid
from tests.support.parties import Signing, public

CHECKS = ROOT / "api" / "static" / "js" / "audit" / "checks.js"
VERIFY = f"""
import {{ readFileSync }} from "node:fs";
globalThis.navigator ??= {{ languages: [] }};
const {{ verify }} = await import("{CHECKS.as_uri()}");
const given = JSON.parse(readFileSync(0, "utf8"));
const [record, file] = given.record ? [given.record, given] : [given];
const evidence = {{ record, file, receipts: [], serverKeys: record.keys }};
console.log(JSON.stringify(await verify(evidence)));
"""


class HostedTable(Table):
    """Read with the host's token, which a private table needs. It keeps every join's receipt."""

    def __init__(self, client, opened):
        super().__init__(client, opened["id"])
        self.token, self.invitation = opened["host_token"], opened["invitation"]
        self.joined = []

    def join(self, name="guest", token=None, **fields):
        self.joined.append(super().join(name, token, entropy=f"año {len(self.joined)}", **fields))
        return self.joined[-1]

    def arrange(self, seat, **change):
        ok(self.client.put(f"{self.path}/seats/{seat}", json=change, headers=self.headers()))

    def delete(self, path="", token=None):
        headers = Viewer(self.client, self.id, token or self.token).headers()
        ok(self.client.delete(self.path + path, headers=headers))


def hosted(client, **terms):
    body = {"game": "truco", "seats": 2, "options": SHORT_GAMES["truco"], "bot_delay": 0} | terms
    return HostedTable(client, ok(client.post("/v1/tables", json=body)))


def new_player(client, name):
    return ok(client.post("/v1/players", json={"name": name}))


def played(hosted_table, *tokens):
    for token in tokens:
        hosted_table.join(token=token)
    assert hosted_table.play_out()["status"] == "finished"
    return hosted_table


def players(client, ana, beto):
    return played(hosted(client), ana["token"], None)


def reserved_at_opening(client, ana, beto):
    return played(hosted(client, reserved={"0": ana["id"]}), None, ana["token"])


def reserved_and_released(client, ana, beto):
    hosted_table = hosted(client)
    hosted_table.arrange(0, reserved=ana["id"])
    hosted_table.arrange(1, reserved=beto["id"])
    hosted_table.arrange(1, reserved=None)
    return played(hosted_table, None, ana["token"])


def private(client, ana, beto):
    hosted_table = hosted(client, private=True, reference="final")
    hosted_table.join(token=ana["token"], invitation=hosted_table.invitation)
    return played(hosted_table, hosted_table.invitation)


def rated(client, ana, beto):
    return played(hosted(client, rated=True), ana["token"], beto["token"])


def bot_in_the_last_seat(client, ana, beto):
    hosted_table = hosted(client, reserved={"1": beto["id"]})
    hosted_table.join(token=ana["token"])
    hosted_table.arrange(1, bot="basic")
    return played(hosted_table)


def bot_in_a_freed_seat(client, ana, beto):
    """The entropy of whoever sat there must not reach the deal."""
    hosted_table = hosted(client)
    hosted_table.join()
    hosted_table.delete("/seats/0")
    del hosted_table.players[0]
    hosted_table.arrange(0, bot="basic")
    return played(hosted_table, None)


def freed_and_taken_again(client, ana, beto):
    hosted_table = hosted(client, reserved={"0": ana["id"]})
    hosted_table.join(token=ana["token"])
    hosted_table.delete("/seats/0")
    return played(hosted_table, ana["token"], None)


def moved(client, ana, beto):
    hosted_table = hosted(client)
    mover = hosted_table.players[1] = hosted_table.join(token=ana["token"])
    mover.receipts += ok(mover.post("/seats/1/move"))["receipts"]
    return played(hosted_table, None)


def declined(client, ana, beto):
    hosted_table = hosted(client, reserved={"0": ana["id"]})
    hosted_table.delete("/seats/0", ana["token"])
    return played(hosted_table, beto["token"], None)


def cancelled(client, ana, beto):
    hosted_table = hosted(client)
    hosted_table.join(token=ana["token"])
    hosted_table.delete()
    return hosted_table


def rematch(client, ana, beto):
    old = players(client, ana, beto).players
    return played(HostedTable(client, ok(old[1].post("/rematch"))), old[1].token, old[0].token)


def rematch_declined_by_a_guest(client, ana, beto):
    old = players(client, ana, beto).players
    hosted_table = HostedTable(client, ok(old[0].post("/rematch")))
    hosted_table.delete("/seats/1", old[1].token)
    return played(hosted_table, ana["token"], beto["token"])


def erased(client, ana, beto):
    hosted_table = rated(client, ana, beto)
    before = ok(hosted_table.get("/record"))
    assert client.delete("/v1/me", headers=Viewer(client, "", ana["token"]).headers()).is_success
    assert ok(hosted_table.get("/record")) == before
    return hosted_table


# Each story's events before the deal, as type/version/actor.
CREATED, JOINED = "table_created/2/table", "seat_taken/2/seat"
RESERVED, DECLINED = "seat_reserved/1/table", "seat_declined/1/table"
FREED, BOT = "seat_freed/1/table", "bot_seated/1/table"
STORIES = {
    players: [CREATED, JOINED, JOINED],
    reserved_at_opening: [CREATED, JOINED, JOINED],
    reserved_and_released: [CREATED, RESERVED, RESERVED, RESERVED, JOINED, JOINED],
    private: [CREATED, JOINED, JOINED],
    rated: [CREATED, JOINED, JOINED],
    bot_in_the_last_seat: [CREATED, JOINED, BOT],
    bot_in_a_freed_seat: [CREATED, JOINED, FREED, BOT, JOINED],
    freed_and_taken_again: [CREATED, JOINED, FREED, JOINED, JOINED],
    moved: [CREATED, JOINED, "seat_freed/1/seat", JOINED, JOINED],
    declined: [CREATED, DECLINED, JOINED, JOINED],
    cancelled: [CREATED, JOINED, "table_closed/1/table"],
    rematch: [CREATED, JOINED, JOINED],
    rematch_declined_by_a_guest: [CREATED, DECLINED, JOINED, JOINED],
    erased: [CREATED, JOINED, JOINED],
}
each_story = grid(
    "story", STORIES, lambda story: story in (moved, rematch_declined_by_a_guest, erased)
)


@pytest.fixture
def hosted_table(club, story):
    return story(club.client, new_player(club.client, "Anabel"), new_player(club.client, "Beto"))


@each_story
def test_the_record_is_as_the_manual_says_and_passes_tapete_audit(
    club, story, hosted_table, tmp_path
):
    record = ok(hosted_table.get("/record"))
    told = ["{type}/{version}/{actor}".format(**event) for event in record["events"]]
    assert told[: len(STORIES[story])] == STORIES[story]
    joins = [event["data"] for event in record["events"] if event["type"] == "seat_taken"]
    assert all(join["name"] == ("Player" if "player" in join else "guest") for join in joins)
    assert "Anabel" not in json.dumps(record)
    reason = "cancelled" if story is cancelled else "finished"
    assert record["events"][-1]["data"]["reason"] == reason

    receipts = [receipt for player in hosted_table.joined for receipt in player.receipts]
    (tmp_path / "record").write_text(json.dumps(record))
    (tmp_path / "receipts").write_text(json.dumps(receipts))
    audit = run("audit", tmp_path / "record", "--receipt", tmp_path / "receipts", "--json")
    assert [check["ok"] for check in json.loads(audit.stdout)["checks"]] == [True] * 6

    club.later()
    assert not club.service.streams.exists(EVENTS, hosted_table.id)
    assert ok(hosted_table.get("/record")) == record


def checks_of_the_page(file):
    if not shutil.which("node"):
        pytest.skip("The page's auditor needs Node.js here")
    command = ["node", "--input-type=module", "--eval", VERIFY]
    done = subprocess.run(command, input=file, stdout=subprocess.PIPE, check=True, timeout=60)
    return json.loads(done.stdout)


@each_story
def test_the_record_passes_the_auditor_that_is_written_from_the_manual(hosted_table):
    checks = checks_of_the_page(hosted_table.get("/record").content)
    assert [check["ok"] for check in checks[:4]] == [True] * 4, checks


@pytest.mark.parametrize("fate", ["banned", "erased", None])
def test_a_moved_seat_is_proved_unless_the_server_gives_it_to_a_bot(club, fate, tmp_path):
    member, table = club.member(), club.client.open()
    ana = Signing(table, None, member.token)
    ok(ana.send("/seats/1/move", {}, ana.signature({"type": "leave"})))
    beto = Signing(table, "Beto")
    given = [table.view()["seq"] + 1]
    if fate == "banned":
        club.operator.put(f"/v1/admin/players/{member.id}/ban")
    elif fate == "erased":
        member.send("DELETE")
    club.work()
    ok(beto.resign())

    report = ok(table.get("/audit"))
    assert report["valid"]
    unproved = [{"seat": 1, "events": given, "code": "given_to_bot"}]
    assert report["unproved"] == (unproved if fate else [])
    assert (report["servers_word"][0]["code"] == "given_to_bot") == bool(fate)
    for checks in (report["checks"], checks_of_the_page(table.get("/case").content)):
        (check,) = (each for each in checks if each["name"] == "signatures")
        assert check["ok"] is (None if fate else True)
        assert ("to a bot" in json.dumps(check)) == bool(fate)
    (tmp_path / "case").write_bytes(table.get("/case").content)
    said = run("audit", tmp_path / "case", status=3 if fate else 0).stdout
    assert said.count(public(ana.key)) == 1, "Her key is not put down to whoever took her old seat"
