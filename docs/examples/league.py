"""A club's league, in which eight players meet once each: python3 league.py URL"""

import json
import random
import sys
from urllib.request import Request, urlopen

(url,) = sys.argv[1:] or sys.exit(__doc__)


def call(path, player=None, body=None):
    headers = {"Authorization": f"Bearer {player['token']}"} if player else {}
    data = None if body is None else json.dumps(body).encode()
    with urlopen(Request(f"{url}/v1{path}", data, headers), timeout=40) as answer:
        return json.load(answer)


def play(table, pair):
    """What the two players' own clients would do."""
    for player in pair:
        call(f"{table}/seats", player, {})
    while (view := call(table, pair[0]))["status"] == "playing":
        player = pair[view["to_act"][0]]
        call(f"{table}/actions", player, random.choice(call(table, player)["legal"]))


organiser = call("/players", body={"name": "Olga"})
club = call("/clubs", organiser, {"name": "El Envido"})
terms = {"club": club["id"], "name": "Winter League", "format": "round_robin"}
table = {"game": "truco", "seats": 2, "options": {"target": 3}, "rated": True}
league = "/tournaments/" + call("/tournaments", organiser, terms | {"table": table})["id"]

players = {}
for name in ("Ana", "Beto", "Cris", "Dani", "Eva", "Fede", "Gabi", "Hugo"):
    player = call("/players", body={"name": name})
    players[player["id"]] = player
    call(f"/clubs/{club['id']}/members", player, {"invitation": club["invitation"]})
    call(f"{league}/entries", player, {"name": name, "players": [player["id"]]})

state, played = call(f"{league}/start", organiser, {}), set()
while state["status"] == "playing":
    for game in (game for match in state["matches"] for game in match["games"]):
        if game["table"] not in played:
            played.add(game["table"])
            play(f"/tables/{game['table']}", [players[id] for id in game["players"]])
    state = call(f"{league}?after={state['version']}&wait=25", organiser)

names = {entry["id"]: entry["name"] for entry in state["entries"]}
for line in state["standings"]:
    points = f"{line['points_for']}-{line['points_against']}"
    print(f"{line['place']}. {names[line['entry']]}: {line['wins']} won, {points}")
