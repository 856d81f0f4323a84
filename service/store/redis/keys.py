"""The names of Redis keys. All of a shard's keys share one hash tag, and so one Cluster slot."""

import re
from functools import partial

DERIVED = "tapete:derived:"

PUBLIC_KEYS = "tapete:public-keys"
NAMING_KEY = "tapete:naming-key"
DATABASE_ID = "tapete:database"
DERIVED_VERSION = DERIVED + "version"
REBUILD_LEASE = DERIVED + "rebuild"
PLAYERS = DERIVED + "players"
METRICS = DERIVED + "metrics"
LATEST_TIME = DERIVED + "{time}:latest"
OUTAGES = DERIVED + "{time}:outages"
REPLICATION_MARK = DERIVED + "replication-mark"
WAKE_CHANNEL = "tapete:wake"
EVERY_STREAM = "tapete:{??}:events:*"
# The derived keys that a shard's tables share. A rebuild deletes any other.
SHARD_KEY_TYPES = {
    "feed": "stream",
    **dict.fromkeys(("progress", "summaries", "set-aside"), "hash"),
    **dict.fromkeys(("listing", "timetable", "disputed", "to-archive"), "zset"),
}

_TABLE_ID = re.compile(r"[0-9a-f]{24}")


def is_table_id(text: str) -> bool:
    return _TABLE_ID.fullmatch(text) is not None


def shard_names(count: int) -> list[str]:
    return [f"{number:02x}" for number in range(count)]


def shard_of(table_id: str) -> str:
    return table_id[:2]


def stream(kind: str, id: str) -> str:
    return f"tapete:{{{shard_of(id)}}}:{kind}:{id}"


events, notes, chat = partial(stream, "events"), partial(stream, "notes"), partial(stream, "chat")


def of_table(table_id: str, name: str) -> str:
    return f"{DERIVED}{{{shard_of(table_id)}}}:{name}:{table_id}"


def of_shard(shard: str, name: str) -> str:
    return f"{DERIVED}{{{shard}}}:{name}"


def hint(table_id: str, seat: int, head: str) -> str:
    return of_table(table_id, f"hint-{seat}-{head}")


def review(table_id: str) -> str:
    """A review's key is kept apart from the shard's derived keys, which a rebuild prunes."""
    return f"{DERIVED}review:{{{shard_of(table_id)}}}:{table_id}"


def presence(table_id: str, occupancy: int) -> str:
    return derived("presence", f"{table_id}:{occupancy}")


def replication_mark(beside: str) -> str:
    """Name a key in the same slot of a Cluster as `beside`."""
    tag = beside.partition("{")[2].partition("}")[0] or beside
    return f"{REPLICATION_MARK}:{{{tag}}}"


def chat_authors(shard: str) -> str:
    return f"tapete:chat-authors:{{{shard}}}"


def removals(shard: str) -> str:
    return f"tapete:removals:{{{shard}}}"


def players_mark(shard: str) -> str:
    return f"tapete:players-mark:{{{shard}}}"


def changes(shard: str) -> str:
    return of_shard(shard, "feed")


def derived(name: str, owner: str) -> str:
    return f"{DERIVED}{name}:{owner}"
