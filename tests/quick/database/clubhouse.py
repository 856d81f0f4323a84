"""A club, driven through the API by its players."""

from tests.support.client import Viewer, ok


class Clubhouse:
    def __init__(self, server, founder=None, name="Peña El Envido", **fields):
        self.server, self.founder = server, founder or server.member("Olga")
        founded = ok(send(server, self.founder, "POST", "/v1/clubs", {"name": name} | fields))
        self.id, self.invitation = founded["id"], founded["invitation"]
        self.path = f"/v1/clubs/{self.id}"

    def send(self, player, method, path="", body=None, key=None):
        return send(self.server, player, method, self.path + path, body, key)

    def join(self, player, invitation=None, key=None):
        body = {"invitation": invitation or self.invitation}
        return self.send(player, "POST", "/members", body, key)

    def member(self, name, role="member"):
        ok(self.join(player := self.server.member(name)))
        ok(self.set_role(player, role))
        return player

    def set_role(self, player, role, by=None, key=None):
        return self.send(by or self.founder, "PUT", f"/members/{player.id}", {"role": role}, key)

    def remove(self, player, by=None):
        return self.send(by or player, "DELETE", f"/members/{player.id}")

    def view(self, player=None):
        return ok(self.send(player or self.founder, "GET"))

    def roles(self, player=None):
        return {each["name"]: each["role"] for each in self.view(player)["members"]}


def send(server, player, method, path, body=None, key=None):
    headers = Viewer(None, "", player and player.token).headers()
    headers |= {"Idempotency-Key": key} if key else {}
    return server.client.request(method, path, json=body, headers=headers)
