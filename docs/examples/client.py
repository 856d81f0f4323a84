"""Play any game against a bot, at random: python3 client.py GAME [URL]"""

import json
import random
import sys
from urllib.error import HTTPError
from urllib.request import Request, urlopen

game, url = sys.argv[1], sys.argv[2] if len(sys.argv) > 2 else "http://127.0.0.1:8000"
headers = {"Content-Type": "application/json"}


def call(path, body=None):
    request = Request(url + path, body and json.dumps(body).encode(), headers)
    try:
        with urlopen(request, timeout=40) as answer:
            return json.load(answer)
    except HTTPError as refused:
        problem = json.load(refused)
        if problem["code"] not in ("turn_passed", "game_over"):  # Someone else moved first.
            sys.exit(problem["detail"])


terms = {"game": game, "seats": 2, "bots": {"1": "basic"}, "bot_delay": 0}
table = "/v1/tables/" + call("/v1/tables", terms)["id"]
headers["Authorization"] = "Bearer " + call(f"{table}/seats", {"name": "guest"})["token"]

view = call(table)
while view["status"] in ("waiting", "playing"):
    if view["legal"]:
        action = random.choice(view["legal"])
        view = call(f"{table}/actions?turn={view['turn']}", action) or call(table)
    else:
        view = call(f"{table}?after={view['seq']}&wait=30")
print(f"{url}{table} is {view['status']}: scores {view['scores']}, winners {view['winners']}")
