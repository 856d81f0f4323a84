"""Clients that play table after table through any fault, and keep all that they are told."""

import secrets
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from random import Random

import httpx

from domain.times import moment
from tests.quick.database.club import DISPUTE
from tests.support.client import ENDED, PATIENCE_SECONDS, SHORT_GAMES, Player, Viewer, at_once

GAMES = tuple(SHORT_GAMES)
OPTIONS = SHORT_GAMES | {"truco": {"target": 5}}
LONGEST_THOUGHT_SECONDS = 0.1
RETRY_SECONDS = 0.1


class BrokenPromiseError(Exception):
    pass


@dataclass
class Sitting:
    """One table as its clients know it. `heard` has, by seat, each event's seq, hash and time."""

    id: str
    game: str
    players: list[Player] = field(default_factory=list)
    heard: dict[int, list[tuple[int, str, int]]] = field(default_factory=dict)


class Crowd:
    """Keeps so many tables going. On leaving the context, it plays those to their end."""

    def __init__(self, client, tables, seed):
        self._client, self._tables, self._seed = client, tables, seed
        self._last_orders = threading.Event()
        self.sittings, self.problems, self.retries = [], [], Counter()

    def __enter__(self):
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
                self._play_table(GAMES[(number + played) % len(GAMES)], chance)
            except BrokenPromiseError as broken:
                self.problems.append(str(broken))

    def _play_table(self, game, chance):
        seats = chance.choice((2, 4))
        people = chance.sample(range(seats), chance.randint(1, 2))
        bots = {seat: "basic" for seat in range(seats) if seat not in people}
        terms = {"game": game, "seats": seats, "options": OPTIONS[game]}
        terms |= {"bots": bots, "bot_delay": 0}
        create = partial(
            self._client.post, "/v1/tables", json=terms, headers={"Idempotency-Key": _key()}
        )
        sitting = Sitting(self._insist(create)["id"], game)
        self.sittings.append(sitting)
        door = Viewer(self._client, sitting.id)
        for seat in people:
            join = partial(door.post, "/seats", {"name": "guest", "seat": seat}, _key())
            sitting.players.append(Player(self._client, sitting.id, self._insist(join)))
        for player in sitting.players:
            if chance.random() < 0.5:
                sitting.heard[player.seat] = []
        while self._insist(door.get)["status"] not in ENDED:
            at_once(
                [
                    partial(self._play_seat, sitting, each, Random(chance.random()))
                    for each in sitting.players
                ]
            )
            # A failover may undo an end that was only seen. A repeat waits for the replica.
            self._insist(join)
        # Whichever store holds the table by now.
        self._insist(partial(sitting.players[0].post, "/disputes", DISPUTE, _key()))

    def _play_seat(self, sitting, player, chance):
        """`views` gives None whenever it has waited in vain."""
        heard = sitting.heard.get(player.seat)
        views = self._polled(player) if heard is None else self._streamed(player, heard)
        last, moved_at, was_overtaken = None, time.monotonic(), False
        for view in views:
            self._check_nothing_is_lost(player, view)
            if view is None or view == last:
                if time.monotonic() - moved_at > PATIENCE_SECONDS:
                    raise BrokenPromiseError(f"hung: {player.id} at {last}")
                # A failover can undo the move that gave a turn, and its retry give the same view.
                if view is None or not was_overtaken:
                    continue
            else:
                last, moved_at = view, time.monotonic()
            # Out of turn too: two seats that keep each pair until their turn swap cards for ever.
            if view["legal"] and view["seq"] >= player.receipts[-1]["seq"]:
                time.sleep(chance.uniform(0, LONGEST_THOUGHT_SECONDS))
                discards = [each for each in view["legal"] if each["type"] == "discard"]
                action = chance.choice(discards or view["legal"])
                act = partial(player.act, action, _key(), turn=view["turn"])
                answer = self._insist(act, may_be_overtaken=True)
                was_overtaken = answer is None
                player.receipts += [answer["receipt"]] if answer else []

    def _check_nothing_is_lost(self, player, view):
        """A seat that is behind its own receipt would otherwise wait, and pass for hung."""
        seq = player.receipts[-1]["seq"]
        if view and view["seq"] < seq and self._insist(player.get)["seq"] < seq:
            raise BrokenPromiseError(f"lost: {player.id} no longer has event {seq}")

    def _polled(self, player):
        view = {"seq": 0, "status": None}
        while view["status"] not in ENDED:
            yield (view := self._insist(partial(player.get, after=view["seq"], wait=5)))

    def _streamed(self, player, heard):
        while True:
            try:
                with player.stream({"Last-Event-ID": str(heard[-1][0] if heard else 0)}) as stream:
                    for message in stream:
                        if message.event not in ("view", None):
                            heard.append(
                                (message.id, message.data["hash"], moment(message.data["at"]))
                            )
                        yield message.data if message.event == "view" else None
            except (httpx.TransportError, AssertionError):  # The latter for a status, as below.
                self.retries["stream"] += 1
                time.sleep(RETRY_SECONDS)
            view = self._insist(player.get)
            if view["status"] in ENDED and heard and heard[-1][0] >= view["seq"]:
                return
            yield None

    def _insist(self, request, *, may_be_overtaken=False):
        """Repeat a request until it is answered. None if the table has moved on."""
        give_up = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < give_up:
            try:
                answer = request()
            except httpx.TransportError:
                self.retries["dropped"] += 1
            else:
                if answer.is_success:
                    return answer.json()
                if answer.status_code == 409 and may_be_overtaken:
                    return None
                if answer.status_code != 503:
                    kind = "lost" if answer.status_code in (401, 404) else "refused"
                    raise BrokenPromiseError(f"{kind}: {answer.url.path} {answer.text}")
                self.retries["503"] += 1
            time.sleep(RETRY_SECONDS)
        raise BrokenPromiseError(f"hung: no answer to {request}")


def _key():
    return secrets.token_hex(16)
