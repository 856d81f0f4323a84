"""Players who erase themselves in the middle of a game, and what is left of them afterwards."""

import secrets
import time
from dataclasses import dataclass, field

from tests.faults.insisting import PATIENCE_SECONDS, BrokenPromiseError, bearing
from tests.support.client import at_once

RATED = {"game": "brisca", "seats": 2, "rated": True}
# About as long as an erasure takes, so that the kill falls between any two of its steps.
LONGEST_DELAY_SECONDS = 0.05
TABLE_PATHS = ("", "/replay/4", "/events", "/moves", "/rounds", "/record", "/case")


@dataclass
class Leaver:
    id: str
    name: str
    # Those of its two devices, and then that of its seat at each table.
    tokens: list[str]
    tables: list[str] = field(default_factory=list)


class Erasures:
    """Each leaver is made well before its turn, so that the exports in between hold its name."""

    def __init__(self, insist, open_table, chance):
        self._insist, self._open_table, self._chance = insist, open_table, chance
        self._rival = insist.post("/v1/players", json={"name": "Rival"})["token"]
        self._next, self.erased = self._with_a_result(), []

    def seat_next(self):
        """Return a function that erases the player, and calls its argument at about that time."""
        leaver = self._next
        path = self._seat(leaver)

        def erase(kill):
            def kill_soon():
                time.sleep(self._chance.uniform(0, LONGEST_DELAY_SECONDS))
                kill()

            # A repeat of an erasure that has landed finds its token dead.
            token = leaver.tokens[0]
            at_once([lambda: self._insist.send("DELETE", "/v1/me", token, unless=401), kill_soon])
            self.erased.append(leaver)
            self._await_leaving(path)
            self._insist.post(f"{path}/resignation", self._rival)
            self._next = self._with_a_result()

        return erase

    def remains(self, client):
        for leaver in self.erased:
            tables = [f"/v1/tables/{each}" for each in leaver.tables]
            paths = [table + each for table in tables for each in TABLE_PATHS]
            paths += [f"/v1/tables?player_id={leaver.id}", "/v1/results?limit=1000"]
            for path in [*paths, "/v1/leaderboard?game=brisca"]:
                if not (answer := client.get(path)).is_success or leaver.name in answer.text:
                    yield f"leaked: {path} gives {answer.status_code} or the name {leaver.name}"
            if client.get(f"/v1/players/{leaver.id}").status_code != 404:
                yield f"leaked: {leaver.id} is still a player"
            if client.listing(player=leaver.name):
                yield f"leaked: a search finds the name {leaver.name}"
            for path, token in zip(["/v1/me"] * 2 + tables, leaver.tokens, strict=True):
                if client.get(path, headers=bearing(token)).status_code != 401:
                    yield f"leaked: a token of {leaver.id} still opens {path}"

    def _with_a_result(self):
        made = self._insist.post("/v1/players", json={"name": f"Leaver {secrets.token_hex(6)}"})
        other_device = self._insist.post("/v1/me/tokens", made["token"])
        leaver = Leaver(made["id"], made["name"], [made["token"], other_device["token"]])
        self._insist.post(f"{self._seat(leaver)}/resignation", self._rival)
        return leaver

    def _seat(self, leaver):
        leaver.tables.append(self._open_table(**RATED))
        path = f"/v1/tables/{leaver.tables[-1]}"
        seated = self._insist.post(f"{path}/seats", leaver.tokens[1], json={"seat": 0})
        leaver.tokens.append(seated["token"])
        self._insist.post(f"{path}/seats", self._rival, json={"seat": 1})
        return path

    def _await_leaving(self, path):
        give_up, view = time.monotonic() + PATIENCE_SECONDS, self._insist.send("GET", path)
        while not view["seats"][0]["left"]:
            if time.monotonic() > give_up:
                raise BrokenPromiseError(f"hung: {path} still waits for an erased player")
            view = self._insist.send("GET", path, params={"after": view["seq"], "wait": 5})
