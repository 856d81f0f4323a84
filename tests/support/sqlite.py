"""SQLite databases that are copied from one that was migrated, which is far quicker."""

import secrets
import sqlite3
from contextlib import closing
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from service.store.sql.database import Database


def with_schema(url):
    """If this names an SQLite file that is missing, make it, with an id of its own."""
    if not url.startswith("sqlite:///") or (file := Path(url.removeprefix("sqlite:///"))).exists():
        return url
    file.write_bytes(_migrated())
    with closing(sqlite3.connect(file, isolation_level=None)) as database:
        database.execute("PRAGMA synchronous = OFF")
        database.execute("UPDATE meta SET value = ? WHERE name = 'id'", [secrets.token_hex(12)])
    return url


@cache
def _migrated():
    with TemporaryDirectory() as folder:
        with closing(Database(f"sqlite:///{folder}/db")) as database:
            database.migrate()
        return Path(folder, "db").read_bytes()
