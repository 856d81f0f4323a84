"""A league in which eight players meet once each: TAPETE_ADMIN_TOKEN=... python3 league.py URL"""

import json
import os
import random
import sys
import time
from collections import Counter
from itertools import combinations
from urllib.request import Request, urlopen

url, operator = sys.argv[1], os.environ["TAPETE_ADMIN_TOKEN"]


def call(path, token=None, body=None):
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    data = None if body is None else json.dumps(body).encode()
    with urlopen(Request(url + path, data, headers), timeout=40) as answer:
        return json.load(answer)


def play(table, pair):
    """What the two players' own clients would do."""
    tokens = [call(f"{table}/seats", player["token"], {})["token"] for player in pair]
    view = call(table, tokens[0])
    while view["status"] == "playing":
        token = tokens[view["to_act"][0]]
        view = call(f"{table}/actions", token, random.choice(call(table, token)["legal"]))


players = [call("/v1/players", body={"name": f"Player {letter}"}) for letter in "ABCDEFGH"]
terms = {"game": "truco", "seats": 2, "options": {"target": 3}, "private": True, "rated": True}
awaited = set()
for number, pair in enumerate(combinations(players, 2), 1):
    reserved = {seat: player["id"] for seat, player in enumerate(pair)}
    table = call("/v1/tables", body=terms | {"reserved": reserved, "reference": f"match {number}"})
    awaited.add(table["id"])
    play(f"/v1/tables/{table['id']}", pair)

wins, cursor = Counter(), "0"
while awaited:
    page = call(f"/v1/results?after={cursor}&wait=25", operator)
    cursor = page["cursor"]
    for result in page["results"]:
        if result["table"] in awaited:
            awaited.remove(result["table"])
            winner = result["seats"][result["winners"][0]]
            wins[winner["player"]] += 1
            print(f"{result['reference']}: {winner['name']} wins")

for player in sorted(players, key=lambda player: -wins[player["id"]]):
    while (rated := call(f"/v1/players/{player['id']}")["ratings"].get("truco", {})).get(
        "games"
    ) != 7:
        time.sleep(0.2)  # Ratings follow the results by a moment.
    print(f"{player['name']}: {wins[player['id']]} won, rating {rated['rating']}")
