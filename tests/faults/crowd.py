"""Clients that play table after table through any fault, and keep all that they are told."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from random import Random

import httpx

from tests.faults.insisting import (
    PATIENCE_SECONDS,
    RETRY_SECONDS,
    BrokenPromiseError,
    Insisting,
    new_key,
)
from tests.faults.socket_client import SocketClient
from tests.quick.database.club import DISPUTE
from tests.support.client import ENDED, SHORT_GAMES, Player, Viewer, at_once
from tests.support.roles import ADMIN_TOKEN

GAMES = tuple(SHORT_GAMES)
OPTIONS = SHORT_GAMES | {"truco": {"target": 5}}
LONGEST_THOUGHT_SECONDS = 0.1
REGULARS = 4
RATED = (True, False, False)
SEAT_TRANSPORTS = ("poll", "stream", "socket", "socket")
# Half of the tables have no watcher.
WATCHER_TRANSPORTS = (None, None, "stream", "socket")
REMEDIES = (
    {"type": "annul"},
    {"type": "award", "side": 0},
    {"type": "award", "side": 1},
    None,
    None,
)


@dataclass
class Sitting:
    """One table as its clients know it.

    `transports` and `heard` are by seat, where None is the watcher. `heard` has the seq and hash of
    each event that a stream or a socket gave, and `seen` those of every view.
    """

    id: str
    game: str
    players: list[Player] = field(default_factory=list)
    transports: dict[int | None, str] = field(default_factory=dict)
    heard: dict[int | None, list[tuple[int, str]]] = field(default_factory=dict)
    seen: set[tuple[int, str]] = field(default_factory=set)
    remedy: dict | None = None


class Crowd:
    """Keeps so many tables going. On leaving the context, it plays those to their end."""

    def __init__(self, client, tables, seed):
        self._client, self._tables, self._seed = client, tables, seed
        self._last_orders = threading.Event()
        self._insist = Insisting(client)
        self.sittings, self.problems, self.retries = [], [], self._insist.retries

    def __enter__(self):
        names = [{"name": f"Regular {number}"} for number in range(REGULARS)]
        self._regulars = [self._insist.post("/v1/players", json=each)["token"] for each in names]
        self._pool = ThreadPoolExecutor(self._tables)
        self._hosts = [self._pool.submit(self._host, number) for number in range(self._tables)]
        return self

    def __exit__(self, *_):
        self._last_orders.set()
        self._pool.shutdown()
        for host in self._hosts:
            host.result()

    def _host(self, number):
        for played in count():
            if self._last_orders.is_set():
                return
            chance = Random(f"{self._seed} {number} {played}")
            try:
                self._play_table(number + played, chance)
            except BrokenPromiseError as broken:
                self.problems.append(str(broken))

    def _play_table(self, number, chance):
        """The lengths of the three cycles share no factor, so in time they meet in every way."""
        game, is_rated, remedy = (each[number % len(each)] for each in (GAMES, RATED, REMEDIES))
        if is_rated:
            seats, tokens = 2, dict(enumerate(chance.sample(self._regulars, 2)))
        else:
            seats = chance.choice((2, 4))
            tokens = dict.fromkeys(chance.sample(range(seats), chance.randint(1, 2)))
        bots = {seat: "basic" for seat in range(seats) if seat not in tokens}
        terms = {"game": game, "seats": seats, "options": OPTIONS[game], "rated": is_rated}
        terms |= {"bots": bots, "bot_delay": 0}
        sitting = Sitting(self._insist.post("/v1/tables", json=terms)["id"], game)
        self.sittings.append(sitting)
        path = f"/v1/tables/{sitting.id}"
        for seat, token in tokens.items():
            asked = {"seat": seat} | ({} if token else {"name": "guest"})
            seated = self._insist.post(f"{path}/seats", token, json=asked)
            sitting.players.append(Player(self._client, sitting.id, seated))
        sitting.transports = {seat: chance.choice(SEAT_TRANSPORTS) for seat in tokens}
        viewers = {each.seat: each for each in sitting.players}
        if watching := chance.choice(WATCHER_TRANSPORTS):
            sitting.transports[None], viewers[None] = watching, Viewer(self._client, sitting.id)
        attending = (partial(self._attend, sitting, *each) for each in viewers.items())
        at_once([partial(each, Random(chance.random())) for each in attending])
        # Whichever store holds the table by now.
        self._insist.post(f"{path}/disputes", sitting.players[0].token, json=DISPUTE)
        if remedy:
            ruling = {"outcome": "upheld", "note": "So ruled", "remedy": remedy}
            ruled = f"/v1/admin/tables/{sitting.id}/disputes/1/ruling"
            self._insist.post(ruled, ADMIN_TOKEN, json=ruling)
            sitting.remedy = remedy

    def _attend(self, sitting, seat, viewer, chance):
        transport, act = sitting.transports[seat], partial(self._post_action, viewer)
        if transport == "poll":
            self._play(sitting, viewer, self._polled(viewer), act, chance)
            return
        heard = sitting.heard[seat] = []
        if transport == "stream":
            self._play(sitting, viewer, self._streamed(viewer, heard), act, chance)
            return
        with closing(SocketClient(viewer, heard, self.retries)) as socket:
            self._play(sitting, viewer, socket.views(), socket.act, chance)

    def _play(self, sitting, viewer, views, act, chance):
        """`views` gives None whenever it has waited in vain. A watcher's have no legal action."""
        last, moved_at = None, time.monotonic()
        for view in views:
            if viewer.token:
                self._check_nothing_is_lost(viewer, view)
            if view is None or view == last:
                if time.monotonic() - moved_at > PATIENCE_SECONDS:
                    raise BrokenPromiseError(f"hung: {viewer.id} at {last}")
                continue
            last, moved_at = view, time.monotonic()
            sitting.seen.add((view["seq"], view["hash"]))
            # Out of turn too: two seats that keep each pair until their turn swap cards for ever.
            if view["legal"] and view["seq"] >= viewer.receipts[-1]["seq"]:
                time.sleep(chance.uniform(0, LONGEST_THOUGHT_SECONDS))
                discards = [each for each in view["legal"] if each["type"] == "discard"]
                if receipt := act(chance.choice(discards or view["legal"]), view["turn"]):
                    viewer.receipts.append(receipt)

    def _post_action(self, player, action, turn):
        """The receipt, or None if the table has moved on."""
        answer = self._insist(partial(player.act, action, new_key(), turn=turn), unless=409)
        return answer and answer["receipt"]

    def _check_nothing_is_lost(self, player, view):
        """A seat that is behind its own receipt would otherwise wait, and pass for hung."""
        seq = player.receipts[-1]["seq"]
        if view and view["seq"] < seq and self._insist(player.get)["seq"] < seq:
            raise BrokenPromiseError(f"lost: {player.id} no longer has event {seq}")

    def _polled(self, player):
        view = {"seq": 0, "status": None}
        while view["status"] not in ENDED:
            yield (view := self._insist(partial(player.get, after=view["seq"], wait=5)))

    def _streamed(self, viewer, heard):
        while True:
            try:
                with viewer.stream({"Last-Event-ID": str(heard[-1][0] if heard else 0)}) as stream:
                    for message in stream:
                        if message.id and message.event != "view":
                            heard.append((message.id, message.data["hash"]))
                        yield message.data if message.event == "view" else None
            except (httpx.TransportError, AssertionError):  # The latter for a status, as below.
                self.retries["stream"] += 1
                time.sleep(RETRY_SECONDS)
            view = self._insist(viewer.get)
            if view["status"] in ENDED and heard and heard[-1][0] >= view["seq"]:
                return
            yield None
