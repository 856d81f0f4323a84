"""`tapete api` and `tapete worker` as they are deployed, and ways to look at them from outside."""

import json
import re
import socket
from contextlib import suppress

from prometheus_client.parser import text_string_to_metric_families

from tests.support.client import Client
from tests.support.servers import TAPETE, Background
from tests.support.wire import written

SIGNING_KEY = "5e" * 32
ADMIN_TOKEN = "the-operators-own-token"
BRISCA = {"game": "brisca", "seats": 2}


def environment(redis_url, **settings):
    settings = {"signing_key": SIGNING_KEY, "admin_token": ADMIN_TOKEN} | settings
    named = {f"TAPETE_{name.upper()}": value for name, value in settings.items()}
    return {"REDIS_URL": redis_url} | named


class Role(Background):
    def lines(self):
        """The whole lines of the log, all of which must be JSON but the API's greeting."""
        *whole, _ = self.log().split("\n")
        return [json.loads(line) for line in whole if not line.startswith("The API listens on")]

    def said(self, message):
        return [line for line in self.lines() if line["message"] == message]


class Worker(Role):
    def __init__(self, log_file, redis_url, **settings):
        super().__init__([TAPETE, "worker"], log_file, environment(redis_url, **settings))


class Api(Role):
    """It is listening once started, so a request waits for the process to load."""

    def __init__(self, log_file, redis_url, **settings):
        command = [TAPETE, "api", "--port", "0"]
        super().__init__(command, log_file, environment(redis_url, **settings))

    def is_ready(self):
        if found := re.search(r"listens on \S+, port (\d+)\n", self.log_of_this_run()):
            self.port = int(found[1])
            self.url = f"http://127.0.0.1:{self.port}"
        return bool(found)

    def client(self, forwarded_for=None):
        return Client(self.url, headers={"X-Forwarded-For": forwarded_for} if forwarded_for else {})

    def send(self, request_line, *headers, body=b""):
        """A socket on which these bytes have been sent as they are."""
        connection = socket.socket()
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
        connection.settimeout(20)
        connection.connect(("127.0.0.1", self.port))
        connection.sendall(written(request_line, *headers) + body)
        return connection


def until_hung_up(connection):
    received = b""
    with connection, suppress(ConnectionResetError):
        while chunk := connection.recv(65536):
            received += chunk
    return received


def figures(client):
    """From a sample's name and its label's value, as `tapete_commands_total seat`, to its value."""
    families = text_string_to_metric_families(client.get("/metrics").raise_for_status().text)
    samples = (sample for family in families for sample in family.samples)
    return {" ".join([each.name, *each.labels.values()]): each.value for each in samples}
