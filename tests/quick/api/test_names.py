import pytest

from service.commands.requests import NewSeat
from service.players.callers import Caller
from tests.support.client import Table, ok, refusal
from tests.support.in_process import FakeRig, in_process_client

BLANK = (
    "\u200b\u200d\u2060\ufeff\u00ad\u180e\u034f\u0301\u20dd\u093e\ufe0f\U000e0100\u17b4"
    "\u115f\u1160\u3164\uffa0\u2800\u2065\ufff0\U000e0041\U000e0fff\U0001d159\U00013441"
)
REAL = [
    *("Begoña", "李", "한", "مریم\u200cبیگم", "कि", "น้ำ", "⠁⠝⠁", "7", "?"),
    *("❤\ufe0f", "👩\u200d👩\u200d👧", "🇦🇷", "#\ufe0f\u20e3", "\U0001fae9"),
]


def test_a_name_must_show_something_in_any_script():
    client = in_process_client()
    table = client.open()
    for name in (*BLANK, BLANK, "\u200b \u3000\u200b"):
        answer = table.post("/seats", {"name": name})
        assert answer.status_code == 422, ascii(name)
        assert refusal(answer)[1] == "bad_value"
        assert "visible" in answer.json()["detail"]


@pytest.mark.parametrize("name", REAL)
def test_a_real_name_is_kept(name):
    assert NewSeat(name=name).name == name


def test_a_table_that_already_holds_a_blank_name_opens_and_passes_its_audit():
    rig = FakeRig()
    table_id = rig.create(bots={"1": "basic"})
    seated = rig.service.seats.join(Caller(), table_id, NewSeat.model_construct(name="\u200b"))
    rig.service.seats.resign(Caller(seated.token), table_id)
    rig.service = rig.another_process()
    client = in_process_client(rig)
    table = Table(client, table_id)
    assert table.view()["seats"][0]["name"] == "\u200b"
    evidence = {"record": ok(table.get("/record")), "receipts": seated.receipt.model_dump()}
    assert ok(client.post("/v1/audits", json=evidence))["valid"]
