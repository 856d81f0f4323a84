"""Play any game against a bot, at random: python3 client.py URL GAME [OPTIONS]"""

import json
import random
import sys
from urllib.error import HTTPError
from urllib.request import Request, urlopen

url, game, options, *_ = (*sys.argv[1:], "{}") if len(sys.argv) > 2 else sys.exit(__doc__)
headers = {"Content-Type": "application/json"}


def call(path, body=None):
    request = Request(url + path, body and json.dumps(body).encode(), headers)
    try:
        with urlopen(request, timeout=40) as answer:
            return json.load(answer)
    except HTTPError as refused:
        if refused.code != 409:  # A 409 only means that someone else moved first.
            sys.exit(json.load(refused)["detail"])


terms = {"game": game, "seats": 2, "options": json.loads(options)}
table = "/v1/tables/" + call("/v1/tables", terms | {"bots": {"1": "basic"}, "bot_delay": 0})["id"]
headers["Authorization"] = "Bearer " + call(f"{table}/seats", {"name": "guest"})["token"]

view = call(table)
while view["status"] in ("waiting", "playing"):
    if view["legal"]:
        action = random.choice(view["legal"])
        view = call(f"{table}/actions?turn={view['turn']}", action) or call(table)
    else:
        view = call(f"{table}?after={view['seq']}&wait=25")
print(f"{url}{table} is {view['status']}: scores {view['scores']}, winners {view['winners']}")
