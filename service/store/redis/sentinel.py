"""Reading `redis+sentinel://USER:PASSWORD@HOST:PORT,HOST:PORT/NAME/DB?sentinel_password=…`."""

from typing import Any
from urllib.parse import unquote, urlsplit

from redis.connection import parse_url
from redis.exceptions import ConnectionError as RedisConnectionError
from redis.exceptions import RedisError, ResponseError
from redis.sentinel import MasterNotFoundError, Sentinel

from service.settings import url_of_each_host
from service.store.redis.primary import Address, Primary

DEFAULT_PORT = 26379
TIMEOUT_SECONDS = 0.5


def read_sentinel_url(url: str, primary: Primary) -> dict[str, Any]:
    """Return the options for a connection, and let `primary` ask the Sentinels."""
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

    def may_be_replaced() -> bool:
        """Sentinels that lack a quorum may be cut off from others that have promoted a replica."""
        has_answered = False
        for each in sentinel.sentinels:
            try:
                each.execute_command("SENTINEL", "CKQUORUM", unquote(name))  # type: ignore[no-untyped-call]
                has_answered = True
            except ResponseError:
                return True
            except RedisError:
                continue
        return not has_answered

    primary.discover, primary.may_be_replaced = discover, may_be_replaced
    return options
