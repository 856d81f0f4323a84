import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from standardwebhooks import Webhook

from service.settings import DAY

SECRET = "whsec_" + "c2VjcmV0" * 4


class Receiver(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        result = Webhook(SECRET).verify(body, dict(self.headers))
        self.server.got.append((self.headers["webhook-id"], result))
        self.server.is_awake.wait(60)
        self.send_response(
            500 if result["reference"] in self.server.refused else self.server.status
        )
        if self.server.retry_after:
            self.send_header("Retry-After", self.server.retry_after)
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def receiver():
    with ThreadingHTTPServer(("127.0.0.1", 0), Receiver) as server:
        server.got, server.refused, server.is_awake = [], set(), threading.Event()
        server.status, server.retry_after = 204, None
        server.url = f"http://127.0.0.1:{server.server_port}/hook"
        server.is_awake.set()
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.is_awake.set()
        server.shutdown()


def test_a_refused_result_is_retried_ever_more_slowly_and_holds_up_no_other(open_club, receiver):
    club = open_club(webhook_url=receiver.url, webhook_secret=SECRET, keep_days=1)
    receiver.refused.add("first")
    first = club.resigned(reference="first", listed=False)
    counts = []
    for _ in range(7):
        club.later(1)
        counts.append(len(receiver.got))
    assert counts == [2, 2, 3, 3, 3, 3, 4]
    second = club.resigned()
    assert receiver.got[-1] == (f"{second.id}-0", club.results()[0])

    club.later(2 * DAY)
    assert (first.get().status_code, second.get().status_code) == (200, 410)
    receiver.refused.clear()
    club.later(600)
    sent = len(receiver.got)
    club.later(DAY)
    assert (len(receiver.got), receiver.got[-1][0]) == (sent, f"{first.id}-0")
    assert first.get().status_code == 410


def test_a_lost_job_loses_no_result(open_club, receiver):
    club = open_club(webhook_url=receiver.url, webhook_secret=SECRET)
    table_id, players = club.start("truco", options={"target": 1})
    club.play(players)
    club.follow()
    club.archive()
    assert club.service.queues.by_name["webhooks"].empty() == 1
    club.work()
    assert [result["table"] for _, result in receiver.got] == [table_id]


@pytest.mark.parametrize(
    ("retry_after", "seconds"),
    [
        ("120", 120),
        ("Fri, 15 Jan 2027 08:05:01 GMT", 300),
        ("Fri Jan 15 08:05:01 2027", 300),
        ("9" * 400, 3600),
        ("Fri, 15 Jan 1999 08:05:01 GMT", 1),
        ("soon", 1),
    ],
    ids=["seconds", "date", "old form of date", "too long", "past", "nonsense"],
)
def test_nothing_is_posted_until_retry_after_has_passed(open_club, receiver, retry_after, seconds):
    club = open_club(webhook_url=receiver.url, webhook_secret=SECRET)
    receiver.status, receiver.retry_after = 429, retry_after
    club.resigned()
    receiver.status = 204
    club.later(seconds - 0.5)
    assert len(receiver.got) == 1
    club.later(0.5)
    assert len(receiver.got) == 2


@pytest.mark.parametrize("change", ["restart", "url"])
def test_a_url_that_is_gone_gets_no_more_posts_and_no_result_is_lost(open_club, receiver, change):
    club = open_club(webhook_url=receiver.url, webhook_secret=SECRET, keep_days=1)
    receiver.status = 410
    tables = [club.resigned().id for _ in range(3)]
    receiver.status = 204
    club.later(2 * DAY)
    assert len(receiver.got) == 1
    if change == "url":
        moved = club.another_process(webhook_url=f"{receiver.url}/new")
        assert not moved.webhook_pause.is_paused()
        moved.close()
    url = f"{receiver.url}/new" if change == "url" else receiver.url
    restarted = open_club(webhook_url=url, webhook_secret=SECRET)
    restarted.later(3 * DAY)
    assert sorted(result["table"] for _, result in receiver.got[1:]) == sorted(tables)
