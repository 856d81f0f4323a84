"""The Flask application in this process, on fakeredis, behind the same client as a real server."""

import threading
from collections import ChainMap
from copy import copy
from tempfile import TemporaryDirectory

import httpx

from api.app import create_app
from api.hooks import PROBES
from service import clock
from service.store.redis.heartbeats import Heartbeat
from tests.support.client import Client
from tests.support.fake_redis import new_fake_redis
from tests.support.rig import Rig
from tests.support.sqlite import with_schema


class FakeRig(Rig):
    """With SQLite, to which a table moves as soon as it ends. Few shards make it quicker."""

    def __init__(self, **settings):
        self._folder = TemporaryDirectory()
        url = with_schema(f"sqlite:///{self._folder.name}/db")
        database = {"database_url": url, "archive_after_seconds": 0, "shards": 2}
        super().__init__(new_fake_redis(), **database | settings)


_first_app = []


def app_for(service):
    """Adding the routes takes longer than most tests do, so plain applications share them."""
    if service.settings.allowed_origins or service.settings.trusted_proxies:
        return create_app(service)
    if not _first_app:
        _first_app.append(create_app(service))
        del _first_app[0].extensions["tapete"]
    app = copy(_first_app[0])
    app.extensions = ChainMap(app.extensions, {"tapete": service})
    return app


class FlaskTransport(httpx.BaseTransport):
    """Sends each request through Flask's test client. The workers catch up after each change."""

    def __init__(self, rig, follows_real_time=True):
        self._follows_real_time = follows_real_time
        self.rig, self.app = rig, app_for(rig.service)
        self._working = threading.Lock()

    def prepare(self):
        if self._follows_real_time:
            self.rig.time = clock.now()

    def beat(self):
        for role in ("feed", "jobs"):
            self.rig.service.heartbeats.beat(role, Heartbeat(0, self.rig.time))

    def work(self):
        with self._working:
            self.rig.work()

    def handle_request(self, request):
        self.prepare()
        if request.url.path in PROBES:
            self.beat()
        answer = self.app.test_client().open(
            request.url.raw_path.decode(),
            method=request.method,
            headers=[(k.decode(), v.decode("latin-1")) for k, v in request.headers.raw],
            data=request.read(),
        )
        if request.method != "GET" and answer.status_code < 400:
            self.work()
        return httpx.Response(
            answer.status_code, headers=list(answer.headers), stream=_Body(answer)
        )


class _Body(httpx.SyncByteStream):
    def __init__(self, answer):
        self._answer = answer

    def __iter__(self):
        return self._answer.iter_encoded()

    def close(self):
        self._answer.close()


def in_process_client(rig=None, **options):
    return Client("http://localhost", transport=FlaskTransport(rig or FakeRig()), **options)
