"""Play against a bot over the WebSocket, at random: python3 socket_client.py URL GAME [OPTIONS]"""

import json
import random
import sys
from urllib.error import HTTPError
from urllib.request import urlopen

from websockets.sync.client import connect

url, game, options, *_ = (*sys.argv[1:], "{}") if len(sys.argv) > 2 else sys.exit(__doc__)


def post(address, body):
    try:
        with urlopen(address, json.dumps(body).encode()) as answer:
            return json.load(answer)
    except HTTPError as refused:
        sys.exit(json.load(refused)["detail"])


terms = {"game": game, "seats": 2, "options": json.loads(options), "bots": {"1": "basic"}}
table = f"{url}/v1/tables/" + post(f"{url}/v1/tables", terms | {"bot_delay": 0})["id"]
token = post(f"{table}/seats", {"name": "guest"})["token"]

with connect(table.replace("http", "ws", 1) + "/socket") as socket:
    socket.send(json.dumps({"type": "hello", "token": token}))
    for message in map(json.loads, socket):
        # A 409 only means that the table has moved on, and an update says how.
        if message["type"] == "refused" and message["problem"]["status"] != 409:
            sys.exit(message["problem"]["detail"])
        if not (view := message.get("view")):
            continue
        if view["status"] in ("finished", "abandoned"):
            print(f"{table} is {view['status']}: winners {view['winners']}")
            break
        if view["legal"]:
            move = {"sent": random.choice(view["legal"]), "turn": view["turn"]}
            socket.send(json.dumps({"type": "command", "id": str(view["seq"])} | move))
    else:
        sys.exit("The socket closed before the end.")
