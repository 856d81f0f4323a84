"""A Redis in this process, behind a URL that the service takes as it would a real one's."""

import itertools
from contextlib import contextmanager
from copy import copy
from hashlib import sha1
from urllib.parse import parse_qs, urlsplit

from fakeredis import FakeRedis, FakeServer
from redis.exceptions import ResponseError

from service.store.redis import connection

_servers, _numbers, _connect_to_real_redis = {}, itertools.count(), connection.connect


def new_fake_redis():
    """The URL of an empty one. No other process can reach it."""
    path = f"/fakeredis/{next(_numbers)}"
    _servers[path] = FakeServer()
    return f"unix://{path}"


@contextmanager
def fake_redis():
    url = new_fake_redis()
    yield url
    del _servers[urlsplit(url).path]


class _Redis(FakeRedis):
    def xreadgroup(self, *arguments):
        """Redis says NOGROUP of a stream that is missing, and fakeredis does not."""
        try:
            return super().xreadgroup(*arguments)
        except ResponseError as error:
            if "requires the key to exist" in str(error):
                raise ResponseError(f"NOGROUP {error}") from error
            raise


def _without_flags(run):
    """fakeredis cannot read a script's first line of flags, so that becomes a comment."""

    def run_script(client, script, *arguments, **options):
        if isinstance(client.redis, _Redis) and script.source.startswith(b"#!"):
            script = copy(script)
            script.source = b"--" + script.source
            script.sha = sha1(script.source).hexdigest()
        return run(client, script, *arguments, **options)

    return run_script


def _connect(url, **options):
    parts = urlsplit(url)
    if parts.path not in _servers:
        return _connect_to_real_redis(url, **options)
    (db,) = parse_qs(parts.query).get("db", [0])
    return _Redis(server=_servers[parts.path], db=int(db), protocol=2)


def _without_replicas(client, post_init=connection.RedisClient.__post_init__):
    """fakeredis has no INFO to count them by."""
    post_init(client)
    if urlsplit(client.url).path in _servers:
        client.wait_replicas = 0


connection.RedisClient.__post_init__ = _without_replicas
connection.connect = _connect
connection.RedisClient.run = _without_flags(connection.RedisClient.run)
