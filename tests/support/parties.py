"""The parties to a dispute. A seat signs as the manual says, with none of Tapete's code."""

import rfc8785
from nacl.signing import SigningKey

from tests.quick.service.audit.forging import SIGNER
from tests.support.client import Player, Viewer, ok


def public(key):
    return key.verify_key.encode().hex()


def join_with_key(table, key, name="Ana", token=None, **fields):
    joined = Viewer(table.client, table.id, token).post(
        "/seats", {"name": name, "key": key, **fields}
    )
    player = Player(table.client, table.id, ok(joined))
    table.players[player.seat] = player
    return player


class Signing:
    def __init__(self, table, name="Ana", token=None, **fields):
        self.key = SigningKey.generate()
        self.player = join_with_key(table, public(self.key), name, token, **fields)
        self.seat = self.player.seat

    def signature(self, sent, **changes):
        view = self.player.view()
        fields = {"table": view["id"], "seat": self.seat, "sent": sent}
        fields |= {"seq": view["seq"], "hash": view["hash"]} | changes
        signed = self.key.sign(rfc8785.dumps(["tapete/command/1", fields]))
        return f"{fields['seq']}:{signed.signature.hex()}"

    def send(self, path, body, signature, key=None, method="POST"):
        headers = self.player.headers(key) | {"Tapete-Signature": signature}
        return self.player.client.request(
            method, self.player.path + path, json=body, headers=headers
        )

    def act(self, action=None):
        action = action or self.player.view()["legal"][0]
        return self.send("/actions", action, self.signature(action))

    def resign(self):
        return self.send("/resignation", None, self.signature({"type": "resign"}))


def dispute(player, round=1, key=None, **fields):
    return player.post("/disputes", {"round": round, "reason": "Look again", **fields}, key)


def rule(club, table, number=1, remedy=None, outcome="upheld", key=None):
    body = {"outcome": outcome, "note": "So it is"} | ({"remedy": remedy} if remedy else {})
    path, headers = f"/v1/admin/tables/{table.id}/disputes/{number}/ruling", table.headers(key)
    return club.operator.post(path, json=body, headers=headers)


def look(club, table, key=None, **body):
    path = f"/v1/admin/tables/{table.id}/looks"
    return club.operator.post(path, json=body or None, headers=table.headers(key))


def checks_of(report):
    return {check["name"]: check for check in report["checks"]}


def audit(club, document, **more):
    """Each check of a case file, or of `{"record": …}`, by name."""
    return checks_of(ok(club.client.post("/v1/audits", json=document | more)))


def finding(viewer, number=1):
    return ok(viewer.get("/disputes"))["disputes"][number - 1]["finding"]


def failing(checks):
    return {name: check["code"] for name, check in checks.items() if check["ok"] is False}


def signed_again(case, signer=SIGNER):
    case = {name: value for name, value in case.items() if name != "signature"}
    case |= {"keys": [signer.public.public_key], "key_id": signer.public.id}
    return case | {"signature": signer.sign("case", case, case["version"])}
