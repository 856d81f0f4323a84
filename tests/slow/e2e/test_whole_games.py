"""Games are played to the end, and are the same after a restart and after a rebuild."""

import secrets
import subprocess
from functools import partial

import pytest

from service.store.redis.connection import connect
from tests.support.client import Client, at_once, ok, refusal
from tests.support.servers import TAPETE, wait_until

TABLES = [("dedo_cagado", 2), ("truco", 2), ("brisca", 6), ("escoba", 2)]


@pytest.fixture(scope="module")
def client(site):
    with Client(site.url) as client:
        yield client


def start(client, game, seats):
    bots = {seat: "basic" if seat % 4 == 1 else "random" for seat in range(1, seats, 2)}
    terms = {"options": {"target": 8}} if game == "truco" else {}
    return client.start(game, seats, bots, **terms)


def listen(viewer):
    with viewer.stream() as messages:
        return [message.data for message in messages if message.event == "view"]


def play_while_all_listen(table):
    """Every view that each viewer got: in answer to a request, or from its stream."""
    viewers = [table, *table.players.values()]
    *heard, _ = at_once([*(partial(listen, viewer) for viewer in viewers), table.play_out])
    return {
        viewer: [*views, *getattr(viewer, "seen", ())]
        for viewer, views in zip(viewers, heard, strict=True)
    }


def played_before_a_restart(site, client, kinds):
    """For each table, the views that were given live by a server that has since been restarted."""
    tables = {kind: start(client, *kind) for kind in kinds}
    live = {kind: (table, play_while_all_listen(table)) for kind, table in tables.items()}
    site.restart()
    return live


@pytest.fixture(scope="module")
def played(site, client):
    return played_before_a_restart(site, client, TABLES)


@pytest.mark.parametrize(("game", "seats"), TABLES)
def test_the_replay_at_each_step_is_the_view_that_was_given_live(played, game, seats):
    table, live = played[game, seats]
    assert table.view()["status"] == "finished"
    assert "seat" in {move["actor"] for move in table.moves()}
    for viewer, views in live.items():
        replays = {seq: viewer.replay(seq) for seq in {view["seq"] for view in views}}
        assert [replays[view["seq"]] for view in views] == views
        assert max(replays) == table.view()["seq"]


def test_play_and_keys_carry_on_after_a_restart(site, client):
    key = secrets.token_hex(8)
    body = {"game": "brisca", "seats": 2}
    create = partial(client.post, "/v1/tables", json=body, headers={"Idempotency-Key": key})
    table = client.open(bots=[1])
    join = partial(table.post, "/seats", {"name": "guest"}, key)
    player = table.join(key=key)
    table.on_turn()
    view = player.view()
    action, other = view["legal"][0], {"type": "play", "card": view["state"]["trump"]}
    requests = [create, join, partial(player.act, action, key), partial(client.get, "/v1/keys")]
    answers = [ok(request()) for request in requests]

    site.restart()

    assert [ok(request()) for request in requests] == answers
    assert refusal(player.act(other, key)) == (422, "key_reused")
    assert table.play_out()["status"] == "finished"


def everything(client, tables):
    found = {"listing": client.listing(limit=5)}
    for filters in ({"game": "truco"}, {"status": "finished"}, {"player": "GUEST 2"}):
        found[str(filters)] = client.listing(**filters)
    for table in tables:
        views = [viewer.view() for viewer in (table, *table.players.values())]
        views += [table.replay(seq) for seq in range(1, views[0]["seq"], 25)]
        found[table.id] = (views, table.moves(), ok(table.get("/rounds")))
    return found


def is_listed_as_it_stands(client):
    def stands(summary):
        return summary.items() <= ok(client.get(f"/v1/tables/{summary['id']}")).items()

    return all(map(stands, client.listing()))


def delete_all_that_is_derived(site):
    with connect(site.redis_url, cluster="TAPETE_REDIS_CLUSTER" in site.env) as redis:
        for name in list(redis.scan_iter("tapete:derived:*")):
            redis.delete(name)


def rebuild(site):
    command = [TAPETE, "rebuild", "--data", site.data]
    done = subprocess.run(command, env=site.env, capture_output=True, text=True, timeout=60)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("is_running", [True], ids=["running"])
def test_a_rebuild_gives_the_same_views_and_listings(site, client, played, is_running):
    waiting, unlisted, resigned = client.open(), client.start(listed=False), client.start()
    ok(resigned.players[0].post("/resignation"))
    rematch = ok(resigned.players[0].post("/rematch"))["id"]
    playing = client.start(bots=[1])
    player = playing.on_turn()
    retry = partial(player.act, player.view()["legal"][0], "once")
    answer = ok(retry())
    playing.on_turn()
    tables = [waiting, unlisted, resigned, playing, *(table for table, _ in played.values())]
    expected = {rematch, *(table.id for table in tables)} - {unlisted.id}
    wait_until(lambda: expected <= {summary["id"] for summary in client.listing()})
    wait_until(lambda: is_listed_as_it_stands(client))
    before = everything(client, tables)

    delete_all_that_is_derived(site)
    assert waiting.id not in {summary["id"] for summary in client.listing()}
    if is_running:
        rebuild(site)
    else:
        site.stop()
        try:
            rebuild(site)
        finally:
            site.start()

    assert everything(client, tables) == before
    assert ok(retry()) == answer
    assert playing.play_out(moves=3)["turn"] > answer["turn"] + 4, "The bot should play on"
