"""A private table that has been deleted looks like one that never existed."""

import json

from api.openapi.document import routes_of
from service.transfer.lines import DatabaseLine, parse_line
from tests.quick.database.club import DISPUTE
from tests.support.client import refusal

BODIES = {
    "join_table": {"name": "Eva"},
    "act": {"type": "fold"},
    "change_seat": {"bot": "basic"},
    "register_key": {"key": "5e" * 32},
    "open_dispute": DISPUTE,
}


def deleted(club, **terms):
    table = club.hosted(**terms)
    table.join("Ana", table.invited.token)
    assert club.operator.delete(f"/v1/admin/tables/{table.id}").status_code == 204
    return table


def test_every_route_answers_as_for_an_unknown_id(club):
    table, unknown, statuses = deleted(club, private=True), "00" * 12, []
    for route in routes_of(club.app):
        for viewer in (table, table.host, table.players[0]) if "/tables/{id}" in route.path else ():
            sent = {"json": BODIES.get(route.view.__name__), "headers": viewer.headers()}
            paths = (
                route.path.format(id=id, seat=0, n=1, seq=1, dispute=1)
                for id in (table.id, unknown)
            )
            gone, never = (club.client.request(route.method, path, **sent) for path in paths)
            assert gone.text.replace(table.id, unknown) == never.text, route.path
            statuses.append(gone.status_code)
    assert statuses.count(404) > 60
    assert refusal(club.as_operator(table).get()) == (410, "table_deleted")


def test_an_export_keeps_which_deleted_tables_were_private(club):
    private, public, lines = deleted(club, private=True), deleted(club), []
    list(club.service.exporter.export([], lines.append))
    club.sql("DELETE FROM tables")
    for line in lines:
        if b'"deleted"' in line:
            club.service.importer.import_database_line(parse_line(DatabaseLine, json.loads(line)))
    assert refusal(private.get()) == (404, "no_such_table")
    assert (
        refusal(public.get()) == refusal(club.as_operator(private).get()) == (410, "table_deleted")
    )
