"""docs/record.md against the code. Its vectors are a promise: never change one to pass a test."""

import hmac
import json
import re
from itertools import islice
from pathlib import Path
from typing import get_args

from domain.canonical import canonical
from domain.cards import DECKS
from domain.chance import FairChance
from domain.events import Move
from domain.games import GAMES
from domain.table.catalog import EVENTS
from domain.table.chain import salt
from domain.table.commands import Join, Resign
from domain.table.events import BotSeated, Closing, SeatDeclined, SeatReserved
from service.audit.inputs import BadEvidence
from service.audit.messages import Failed
from tests.service.audit.forging import RecordedTable, failures, first
from tests.support.rig import SIGNING_KEY
from tests.support.tables import SECRET

PAGE = (Path(__file__).parents[3] / "docs" / "record.md").read_text(encoding="utf-8")
VECTORS = PAGE.partition("## Test vectors")[2]
RECORD, RECEIPT = map(json.loads, re.findall(r"```json\n(.*?)```", VECTORS, re.DOTALL))
TABLE, ENTROPY = RECORD["table"], "año 7"


def against_bots(game, seats):
    bots = (None, *["basic"] * (seats - 1))
    table = RecordedTable(game, seats, table=TABLE, bots=bots, max_events=50_000)
    table.do(Join(0, "guest", ENTROPY))
    return table


def test_record_and_receipt_are_what_the_code_writes_and_accepts():
    table = against_bots("truco", 2)
    table.do(Resign(0))
    assert table.record() == RECORD
    assert table.receipts[0].model_dump() == RECEIPT
    assert failures(RECORD, table.receipts) == {}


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
    codes = [rule.code for rule in (*BadEvidence, *Failed) if rule is not Failed.WITHHELD]
    events = [name for name, kind in EVENTS.items() if kind.by_chance or issubclass(kind, Move)]
    assert [name for name in codes + events if f"`{name}`" not in PAGE] == []
