"""New tables write today's event versions and every option, and old charters still serve."""

from functools import partialmethod

import pytest

from domain.games.truco.options import TrucoOptions
from tests.fixtures.make import Http

KEY = "the key that opens a table"
TERMS = {"game": "truco", "seats": 2}
OLD_OPTIONS = {"ranking", "bets", "target", "falta", "flor", "direction"}
NEW_OPTIONS = {"malas": 15, "signals": False, "pica_pica": False}


@pytest.fixture
def ask(rig):
    return Http(rig)


@pytest.fixture
def old_table(ask, monkeypatch):
    """Opened as by 1.0.0 and 1.1.0, which left out the options that were at their defaults."""
    with monkeypatch.context() as patch:
        dump = partialmethod(TrucoOptions.model_dump, exclude_defaults=True)
        patch.setattr(TrucoOptions, "model_dump", dump)
        return ask("/tables", body=TERMS, key=KEY)["id"]


def resign(ask, table, tokens=(None, None)):
    path = f"/tables/{table}"
    tokens = [ask(f"{path}/seats", token, {"name": "Ana"})["token"] for token in tokens]
    ask(f"{path}/resignation", tokens[0], {})
    assert ask(f"{path}/audit")["valid"]
    return tokens, ask(f"{path}/record")["events"]


def test_a_new_table_writes_version_2_and_every_option(ask):
    _, (created, seated, *_) = resign(ask, ask("/tables", body=TERMS)["id"])
    assert (created["version"], seated["version"]) == (2, 2)
    assert created["data"]["options"].keys() == OLD_OPTIONS | NEW_OPTIONS.keys()
    assert not created["data"].keys() & {"reference", "reserved", "private", "rated"}
    assert seated["data"].keys() == {"seat", "name", "entropy"}


def test_a_key_still_gives_the_old_table_that_it_opened(ask, old_table):
    assert ask("/tables", body=TERMS, key=KEY)["id"] == old_table
    other = TERMS | {"options": {"target": 9}}
    assert ask("/tables", body=other, key=KEY, refused=True)["code"] == "key_reused"


def test_a_rematch_of_an_old_table_writes_every_option(ask, old_table):
    tokens, (old, *_) = resign(ask, old_table)
    _, (new, *_) = resign(ask, ask(f"/tables/{old_table}/rematch", tokens[0], {})["id"], tokens)
    assert old["data"]["options"].keys() == OLD_OPTIONS
    assert new["data"]["options"] == old["data"]["options"] | NEW_OPTIONS
