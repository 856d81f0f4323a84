"""What a previewer is told of a link to a table or a replay."""

import logging
import re
from html import unescape

import pytest

from service.errors import DatabaseError
from service.store.tables import Tables
from tests.support.client import ok
from tests.support.in_process import in_process_client

NOWHERE = "0" * 24


@pytest.fixture(scope="module")
def client():
    return in_process_client()


def preview(client, path, language="en"):
    page = client.get(path, headers={"Accept-Language": language})
    assert page.status_code == 200
    found = re.findall(r'<meta property="og:(?:title|description)" content="([^"]*)">', page.text)
    return [*map(unescape, found)]


def test_a_public_tables_link_names_the_game_its_people_and_how_it_stands(client):
    table = client.open("brisca", rules="traditional")
    assert preview(client, f"/table-{table.id}")[0] == "La Brisca: a table for 2"
    table.join("Ana")
    assert preview(client, f"/table-{table.id}", "es") == [
        "La Brisca: mesa con Ana",
        "Reglas tradicionales, 2 jugadores. Esperando jugadores.",
    ]
    beto = table.join("Beto")
    assert preview(client, f"/table-{table.id}")[0] == "La Brisca: Ana vs Beto"
    beto.post("/resignation")
    assert preview(client, f"/replay-{table.id}") == [
        "Replay of La Brisca: Ana vs Beto",
        "Traditional rules, 2 players. Won by Ana. See it move by move.",
    ]


def test_a_name_stays_text(client):
    table, name = client.open("truco"), '"></title><b>{game}&amp;'
    table.join(name)
    assert preview(client, f"/table-{table.id}")[0] == f"Truco: a table with {name}"
    assert "<b>" not in client.get(f"/table-{table.id}").text


@pytest.mark.parametrize("screen", ["table", "replay"])
def test_a_private_tables_link_looks_like_that_of_no_table_whoever_asks(client, screen):
    view = ok(client.post("/v1/tables", json={"game": "truco", "seats": 2, "private": True}))

    def answer(table_id):
        headers = {"Authorization": f"Bearer {view['invitation']}"}
        page = client.get(f"/{screen}-{table_id}", headers=headers)
        varying = ("x-request-id", "tapete-time")
        return page.status_code, page.text, {**page.headers} | dict.fromkeys(varying)

    assert answer(view["id"]) == answer(NOWHERE) == answer("no id")


def test_the_page_loads_while_a_table_cannot_be_read(client, monkeypatch):
    def fail(*_):
        raise DatabaseError

    monkeypatch.setattr(Tables, "load", fail)
    assert preview(client, f"/table-{NOWHERE}") == preview(client, "/")


def test_a_token_in_a_link_that_was_escaped_whole_is_not_logged(client, caplog):
    with caplog.at_level(logging.INFO, "tapete.requests"):
        client.get(f"/table-{NOWHERE}%23/table/{NOWHERE}%3Finvitation=secret")
    assert [each.fields["path"] for each in caplog.records if each.name == "tapete.requests"] == [
        f"/table-{NOWHERE}"
    ]


@pytest.mark.parametrize("path", ["/", f"/table-{NOWHERE}", "/static/js/main.js"])
def test_a_browser_asks_again_before_it_uses_the_pages_code(client, path):
    assert client.get(path).headers["Cache-Control"] == "no-cache"
