"""The client that openapi-python-client generates, against a real server."""

import json
import random
import re
import sys
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import pytest
from pydantic.alias_generators import to_pascal

from tests import ROOT
from tests.long.clients.running import run
from tests.support.bots_at_rest import bots_at_rest
from tests.support.client import ENDED, SHORT_GAMES, Client, ok
from tests.support.parties import Signing, dispute, finding
from tests.support.roles import ADMIN_TOKEN
from tests.support.servers import wait_until

MANUAL = ROOT / "docs/client/README.md"


@pytest.fixture(scope="module")
def package(server, tmp_path_factory):
    folder = tmp_path_factory.mktemp("python")
    run("openapi-python-client", "generate", "--url", f"{server.url}/openapi.json", cwd=folder)
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder / "tapete-client")
        patch.setenv("no_proxy", "127.0.0.1")
        yield import_module("tapete_client")


@pytest.fixture(scope="module")
def document(server):
    with Client(server.url) as client:
        return ok(client.get("/openapi.json"))


@pytest.fixture(scope="module")
def models(package):
    return import_module("tapete_client.models")


@pytest.fixture(scope="module")
def api(package, document):
    """Every operation's module, by its id."""
    operations = [each for verbs in document["paths"].values() for each in verbs.values()]
    tags = {each["operationId"]: each["tags"][0].lower() for each in operations}
    return SimpleNamespace(
        **{name: import_module(f"tapete_client.api.{tag}.{name}") for name, tag in tags.items()}
    )


@pytest.fixture
def anyone(package, server):
    with package.Client(server.url, raise_on_unexpected_status=True) as client:
        yield client


def test_every_operation_imports_and_every_object_has_a_class(api, models, document):
    assert all(callable(operation.sync_detailed) for operation in vars(api).values())
    for name, schema in document["components"]["schemas"].items():
        if schema.get("type") == "object" and "oneOf" not in schema:
            assert hasattr(models, name.replace("-", ""))


def play_out(api, models, table_id, me):
    chance = random.Random(0)
    view = api.get_view.sync(table_id, client=me)
    for _ in range(3000):
        if view.status in ENDED:
            return view
        if not (view.legal and bots_at_rest(view.to_dict())):
            view = api.get_view.sync(table_id, client=me, after=view.seq, wait=5)
            continue
        discards = [each for each in view.legal if isinstance(each, models.Discard)]
        action = chance.choice(discards or view.legal)
        view = api.act.sync(table_id, client=me, body=action, turn=view.turn)
        assert not isinstance(view, models.Problem), view
    pytest.fail(f"The game does not end: {view}")


@pytest.mark.parametrize("game", SHORT_GAMES)
def test_a_game_is_played_read_back_and_audited(server, package, api, models, anyone, game):
    view_class = getattr(models, f"{to_pascal(game)}View")
    terms = models.NewTable(
        game=models.NewTableGame(game),
        seats=2,
        options=getattr(models, f"Partial{to_pascal(game)}Options")(**SHORT_GAMES[game]),
        bots=models.NewTableBots.from_dict({"1": "basic"}),
        bot_delay=0,
    )
    table = api.create_table.sync(client=anyone, body=terms)
    assert table.options.to_dict().items() >= SHORT_GAMES[game].items()
    seated = api.join_table.sync(table.id, client=anyone, body=models.NewSeat(name="Ana"))

    with package.AuthenticatedClient(server.url, token=seated.token) as me:
        view = play_out(api, models, table.id, me)
        events = api.list_events.sync(table.id, client=me).events
    assert isinstance(view, view_class)
    assert view.status == "finished"

    assert [event.seq for event in events] == list(range(1, min(view.seq, 200) + 1))
    unhidden = api.list_events.sync(table.id, client=anyone, seat=models.ListEventsSeatType1.ALL)
    for event in events + unhidden.events:
        assert type(event).__name__ == f"{to_pascal(event.type_)}Event"
        assert event.additional_properties == event.data.additional_properties == {}
    move = api.list_moves.sync(table.id, client=anyone).moves[0]
    assert api.list_rounds.sync(table.id, client=anyone).rounds
    assert isinstance(api.replay.sync(table.id, move.seq, client=anyone, seat=0), view_class)
    assert "event: view" in api.stream.sync(table.id, client=anyone)
    assert api.audit_table.sync(table.id, client=anyone).valid

    record = api.get_record.sync(table.id, client=anyone)
    assert len(record.events) == view.seq
    bundle = models.Bundle(
        record=models.RecordInput.from_dict(record.to_dict()),
        receipts=[models.ReceiptInput.from_dict(seated.receipt.to_dict())],
    )
    assert api.audit_record.sync(client=anyone, body=bundle).valid


def test_a_case_file_and_its_receipts_pass_after_a_trip_through_it(server, api, models, anyone):
    admin = {"Authorization": f"Bearer {ADMIN_TOKEN}"}
    with Client(server.url) as client:
        table = client.open("truco", turn_seconds=600)
        player = ok(client.post("/v1/players", json={"name": "Ana"}))
        seats = [Signing(table, None, player["token"]), Signing(table, "Beto")]
        due, path = seats[table.view()["to_act"][0]], f"/v1/admin/tables/{table.id}"
        evidence = [ok(due.act())["receipt"], ok(table.get("/disputes/receipt"))]
        notice = due.act({"type": "fold"}).json()["notice"]
        ok(dispute(due.player, pause=True, receipts=evidence, notices=[notice]))
        wait_until(lambda: finding(table))
        ok(client.post(f"{path}/looks", headers=admin))
        ruling = {"outcome": "upheld", "note": "So it is", "remedy": {"type": "annul"}}
        ok(client.post(f"{path}/disputes/1/ruling", json=ruling, headers=admin))
    receipt = api.get_disputes_receipt.sync(table.id, client=anyone).to_dict()
    case = api.get_case.sync(table.id, client=anyone).to_dict() | {"receipts": [receipt]}
    report = api.audit_record.sync(client=anyone, body=models.PostedCase.from_dict(case))
    assert [check.ok for check in report.checks] == [True] * 10


def test_a_player_takes_the_seat_that_a_host_keeps(server, package, api, models, anyone):
    ana = api.create_player.sync(client=anyone, body=models.PlayerName(name="Ana"))
    terms = models.NewTable(game=models.NewTableGame.TRUCO, seats=2, private=True)
    table = api.create_table.sync(client=anyone, body=terms)
    with (
        package.AuthenticatedClient(server.url, token=table.host_token) as host,
        package.AuthenticatedClient(server.url, token=ana.token) as me,
    ):
        api.change_seat.sync(table.id, 1, client=host, body=models.SeatChange(reserved=ana.id))
        assert api.join_table.sync(table.id, client=me, body=models.NewSeat()).seat == 1
        assert api.issue_ticket.sync(table.id, client=me).ticket
        view = api.cancel_table.sync(table.id, client=host)
        assert (view.ending, view.seats[1].player) == ("cancelled", ana.id)
        assert api.get_me.sync(client=me).name == "Ana"
        assert api.erase_me.sync_detailed(client=me).status_code == 204


def test_records_in_bulk_come_as_a_file(server, api, anyone):
    with Client(server.url) as client:
        table = client.start(reference="in bulk")
        ok(table.players[0].post("/resignation"))
        lines = wait_until(
            lambda: api.list_records.sync(client=anyone, reference="in bulk").payload.readlines()
        )
        assert list(map(json.loads, lines)) == [ok(table.get("/record"))]


def test_the_referee_takes_typed_options(api, models, anyone):
    script = models.Script(game="truco", hands=["7o 6o 4c", "3e 2b 12c"], moves=["0 play 7o"])
    assert isinstance(api.referee.sync(client=anyone, body=script), models.ValidScript)
    script.options = models.PartialTrucoOptions(flor=True)
    assert api.referee.sync(client=anyone, body=script).code == "conflicting_options"


def test_the_manuals_example_runs(server, package):
    (code,) = re.findall(r"```python\n(from tapete_client.*?)```", MANUAL.read_text(), re.DOTALL)
    code = code.replace("http://127.0.0.1:8000", server.url)
    run(sys.executable, "-c", code, PYTHONPATH=Path(package.__file__).parents[1])
