import pytest

from domain.names import labels
from domain.table.state import Seat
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
    *("Иван", "Νίκος", "Ωmega", "Ana Иванова", "Ли-Anne", "Nguyễn", "Iş\u0131k", "O\u2019Neil"),
    *("山田Taro", "क्\u200dष", "葛\U000e0100"),
    "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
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


@pytest.mark.parametrize(
    "unseen", "\u200b\u200c\u200d\u200e\u2060\ufeff\u00ad\u034f\ufe0f\u3164\u2800"
)
def test_what_draws_nothing_is_dropped_from_a_name(unseen):
    typed = f"{unseen}Jose{unseen}\u0301{unseen}\u00a0{unseen} \u2003Ana{unseen}"
    assert NewSeat(name=typed).name == "José Ana"


def test_a_latin_word_with_a_twin_from_another_alphabet_is_refused():
    table = in_process_client().open()
    for name in ("\u0410na", "Bet\u03bf", "Jos\u0435\u0301"):
        assert "one alphabet" in table.post("/seats", {"name": name}).json()["detail"]


def guest(name):
    return Seat(name)


def player(name):
    return Seat(name, player="1")


BOT = Seat("Bot", "basic")
# The page's tests put these to its own copy of the rule.
LOOK_ALIKES = [
    ([guest("Ana"), guest("Ana\u200b"), guest("ANA")], ("Ana 1", "Ana\u200b 2", "ANA 3")),
    ([guest("Eva"), guest("\uff25va"), guest("\u0415va")], ("Eva 1", "\uff25va 2", "\u0415va 3")),
    ([player("Lola"), player("L0Ia")], ("Lola 1", "L0Ia 2")),
    ([guest("Peña"), guest("Pena"), guest("李")], ("Peña", "Pena", "李")),
    ([guest("ana"), player("Ana")], ("ana (guest)", "Ana")),
    ([BOT, BOT, guest("Bot"), player("B0T")], ("Bot 1", "Bot 2", "Bot (guest)", "B0T (player)")),
    ([player("Player"), guest("Player")], ("Player", "Player (guest)")),
    ([guest("Ana 2"), guest("Ana"), guest("Ana")], ("Ana 2 1", "Ana 2", "Ana 3")),
]


@pytest.mark.parametrize(("seats", "shown"), LOOK_ALIKES)
def test_nobody_at_a_table_passes_for_another(seats, shown):
    assert labels([each.name for each in seats], seats, "en") == shown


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
