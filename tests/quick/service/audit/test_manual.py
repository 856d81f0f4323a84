"""The auditors' pages against the code. Never change one of their vectors to pass a test."""

import hmac
import json
import re
from copy import deepcopy
from itertools import islice
from typing import get_args

import rfc8785
from nacl.signing import SigningKey

from cli.client import Client
from cli.files.player_file import PlayerFile
from domain.canonical import canonical
from domain.cards import DECKS
from domain.chance import FairChance
from domain.events import Move
from domain.games import GAMES
from domain.language import Translator
from domain.table.catalog import EVENTS
from domain.table.chain import salt
from domain.table.commands import Join, Resign
from domain.table.events import BotSeated, Closing, SeatDeclined, SeatReserved
from domain.table.receipts import Receipt
from domain.table.signatures import WITHIN_A_TURN
from service.audit.case_docket import read_docket
from service.audit.cases import Case
from service.audit.digests import digests_of
from service.audit.inputs import read_evidence
from service.audit.messages import Failed
from service.audit.report import audit
from tests import ROOT
from tests.quick.service.audit.forging import RecordedTable, failures, first
from tests.support.rig import SIGNING_KEY
from tests.support.tables import SECRET

PAGE = (ROOT / "docs/auditor/record.md").read_text(encoding="utf-8")
EVIDENCE = (ROOT / "docs/auditor/evidence.md").read_text(encoding="utf-8")
VECTORS = PAGE.partition("## Test vectors")[2]
RECORD, RECEIPT = map(json.loads, re.findall(r"```json\n(.*?)```", VECTORS, re.DOTALL))
TABLE, ENTROPY = RECORD["table"], "año 7"


def against_bots(game, seats, **terms):
    bots = (None, *["basic"] * (seats - 1))
    table = RecordedTable(game, seats, table=TABLE, bots=bots, max_events=50_000, **terms)
    table.do(Join(0, "guest", ENTROPY))
    return table


def test_the_record_and_its_receipt_pass_the_audit():
    assert failures(RECORD, [Receipt.model_validate(RECEIPT)]) == {}


def test_the_code_writes_that_record_with_the_changes_that_the_page_states():
    table = against_bots("truco", 2)
    table.do(Resign(0))
    written, stated = table.record()["events"], deepcopy(RECORD["events"])
    stated[0]["version"] = stated[1]["version"] = 2
    stated[0]["data"]["options"] |= {"malas": 15, "signals": False, "pica_pica": False}
    assert [each | {"hash": ""} for each in written] == [each | {"hash": ""} for each in stated]
    assert f"`{written[-1]['hash']}`" in VECTORS
    assert table.receipts[0].model_dump() | {"hash": "", "signature": ""} == (
        RECEIPT | {"hash": "", "signature": ""}
    )


def test_steps_are_those_that_the_code_takes():
    chance = FairChance(SECRET, TABLE, (ENTROPY, ""))
    message = canonical(["chance", TABLE, chance.entropy, "deck/1", 0])
    envelope = {name: value for name, value in RECORD["events"][1].items() if name != "hash"}
    assert re.findall(r"^\| [^|]+ \| `([^|]+)` \|$", VECTORS, re.MULTILINE) == [
        SIGNING_KEY,
        message.decode(),
        hmac.digest(SECRET, message, "sha256").hex(),
        " ".join(map(str, islice(chance._words("deck/1"), 3))),
        " ".join(chance.shuffled(DECKS[40][:5], "hand/0/1")),
        salt(2, SECRET).hex(),
        canonical(envelope).decode(),
    ]


def test_each_games_deal_is_the_one_that_the_code_makes():
    rows = re.findall(r"\| `(\w+)` \| (\d) \| (\d) \| `(.+?)` \| `?(.*?)`? \|", VECTORS)
    assert {game for game, *_ in rows} == {*GAMES}
    for game, seats, dealer, hand, face_up in rows:
        table = against_bots(game, int(seats))
        dealt = first(table.record(), "cards_dealt")["data"]
        assert table.state.match.dealer == int(dealer)
        assert (dealt["hands"][0], dealt["face_up"]) == (hand.split(), face_up.split())


def test_every_closing_and_arrangement_of_a_seat_is_on_the_page():
    names = [*get_args(Closing), SeatReserved.type, SeatDeclined.type, BotSeated.type]
    assert [name for name in names if f"`{name}`" not in PAGE] == []


def test_every_code_move_and_event_of_chance_is_on_the_page():
    codes = [rule.code for rule in Failed if rule is not Failed.WITHHELD]
    events = [name for name, kind in EVENTS.items() if kind.by_chance or issubclass(kind, Move)]
    assert [name for name in codes + events if f"`{name}`" not in PAGE + EVIDENCE] == []


def later_cards(game, kind):
    """The first and last such event, when each seat plays the first card in its hand."""
    table = against_bots(game, 2, options={"follow": "free"} if game == "brisca" else {})
    while table.state.match.round_number == 1 and not table.state.closing:
        card = table.state.game.hands(table.state.match)[table.due][0]
        table.play(f"{table.due} play {card}", actor="bot" if table.due else "seat")
    found = [event for event in table.events if event.type == kind]
    return [canonical(each.model_dump(mode="json")).decode() for each in (found[0], found[-1])]


def test_a_stock_draw_and_a_refill_are_the_ones_that_the_code_makes():
    rows = re.findall(r"\| `(\w+)` \| `(\w+)` \| `({.+?})` \| `({.+?})` \|", VECTORS)
    assert [kind for _, kind, *_ in rows] == ["stock_drawn", "hands_refilled"]
    for game, kind, *data in rows:
        assert later_cards(game, kind) == data


def test_the_case_file_is_in_the_shape_that_is_served_and_passes_every_check():
    text, receipt = re.findall(r"```json\n(.*?)```", EVIDENCE, re.DOTALL)
    assert Case.model_validate_json(text).model_dump(mode="json") == json.loads(text)
    with_receipt = json.loads(text) | {"receipts": [json.loads(receipt)]}
    checks = audit(read_evidence(json.dumps(with_receipt).encode())).checks
    assert [check.name for check in checks if not check.ok] == ["receipts"]
    assert len(checks) == 10


def test_the_code_gives_the_digest_of_the_vectors_wording():
    case = json.loads(re.findall(r"```json\n(.*?)```", EVIDENCE, re.DOTALL)[0])
    ((wording, digest),) = re.findall(r"the finding's were `(.+)` \| `(\w+)`", EVIDENCE)
    case["disputes"][0]["finding"]["wording"] = json.loads(wording)
    assert digests_of(read_docket(case), SECRET)[0][0].wording == digest


def test_the_events_that_a_signature_outlasts_are_those_on_the_page():
    listed = EVIDENCE.partition("| Of | Types |")[2].partition("###")[0]
    assert {*re.findall(r"`(\w+)`", listed)} == WITHIN_A_TURN <= {*EVENTS}


def test_the_terminal_derives_the_seed_of_the_vector(monkeypatch):
    secret, seed = re.findall(r"signing secret `(\w+)` .* `(\w+)`", EVIDENCE)[0]
    monkeypatch.setattr(PlayerFile, "signing_secret", lambda *_: secret)
    file = PlayerFile(Client("http://localhost", Translator(), print), Translator())
    assert file.seed_at(TABLE, "0" * 20) == seed


def test_the_pages_own_code_makes_the_signature_of_its_vector():
    (code,) = re.findall(r"```python\n(.*?)```", EVIDENCE, re.DOTALL)
    exec(code, names := {"SigningKey": SigningKey, "rfc8785": rfc8785})
    seed, message, header = re.findall(
        r"^\| [^|`]+(?:`Tap.*`)? \| `([^|]+)` \|$", EVIDENCE.partition("## Test")[2], re.MULTILINE
    )
    _, signed = json.loads(message)
    view = signed | {"id": signed["table"]}
    assert (
        names["signature_header"](SigningKey(bytes.fromhex(seed)), view, signed["sent"]) == header
    )
    assert f'"{header.partition(":")[2]}"' in EVIDENCE
