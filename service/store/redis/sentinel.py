"""Reading `redis+sentinel://USER:PASSWORD@HOST:PORT,HOST:PORT/NAME/DB?sentinel_password=…`."""

from collections.abc import Callable
from typing import Any
from urllib.parse import unquote, urlsplit

from redis.connection import parse_url
from redis.exceptions import ConnectionError as RedisConnectionError
from redis.sentinel import MasterNotFoundError, Sentinel

from service.settings import url_of_each_host
from service.store.redis.primary import Address

DEFAULT_PORT = 26379
TIMEOUT_SECONDS = 0.5


def read_sentinel_url(url: str) -> tuple[dict[str, Any], Callable[[], Address]]:
    """Return the options for a connection to the primary, and a function that finds it."""
    seeds = [urlsplit(each) for each in url_of_each_host(url.replace("+sentinel", "", 1))]
    name, _, db = seeds[0].path.strip("/").partition("/")
    options: dict[str, Any] = parse_url(seeds[0]._replace(path=db).geturl())  # type: ignore[no-untyped-call]
    sentinel = Sentinel(
        [(seed.hostname or "localhost", seed.port or DEFAULT_PORT) for seed in seeds],
        sentinel_kwargs={
            "protocol": 2,
            "socket_timeout": TIMEOUT_SECONDS,
            "socket_connect_timeout": TIMEOUT_SECONDS,
            "username": options.pop("sentinel_username", None),
            "password": options.pop("sentinel_password", None),
            "ssl": seeds[0].scheme == "rediss",
            **{option: value for option, value in options.items() if option.startswith("ssl_")},
        },
    )

    def discover() -> Address:
        try:
            host, port = sentinel.discover_master(unquote(name))
        except MasterNotFoundError:
            # Its own message quotes the options of each connection.
            raise RedisConnectionError(
                f"No Sentinel names a working primary for {name}. If that lasts, check their "
                "addresses, that name, sentinel_password and the certificate"
            ) from None
        return host, port

    return options, discover
