"""What every route does at its edges: odd numbers, bodies that it does not take, and dates."""

import pytest

from api.openapi.document import routes_of
from tests.support.client import ok, refusal

BODIES = {"change_seat": {"bot": "basic"}, "rule_on_dispute": {"outcome": "rejected", "note": "No"}}


@pytest.mark.parametrize("number", [0, 2**31, 2**63, 10**30, "9" * 5000], ids=lambda n: str(n)[:12])
def test_no_number_in_a_path_is_a_fault(club, number):
    tables = club.archived(), club.client.start(), club.hosted()
    routes = [each for each in routes_of(club.app) if int in map(each.types.get, each.path_names)]
    assert len(routes) > 5
    for table in tables:
        for route in routes:
            path = route.path.format(**dict.fromkeys(route.path_names, number) | {"id": table.id})
            for viewer in (club.as_operator(table), *table.players.values()):
                body, headers = BODIES.get(route.view.__name__), viewer.headers()
                answer = viewer.client.request(route.method, path, json=body, headers=headers)
                assert answer.status_code < 500, path


def test_a_route_that_takes_no_body_refuses_a_field(club):
    table = club.client.start()
    for route in routes_of(club.app):
        if route.method != "GET" and not {"body", "document"} & {*route.types}:
            path = route.path.format(id=table.id, seat=0, player=table.id, entry=1)
            answer = club.operator.request(route.method, path, json={"reason": "x"})
            assert refusal(answer) == (422, "unknown_field"), path
    assert table.view()["status"] == "playing"
    for body in (b"", b"{}", b"null"):
        closed = club.operator.post(f"/v1/admin/tables/{table.id}/closing", content=body)
        assert ok(closed)["status"] == "abandoned"


def test_an_answer_with_no_content_has_no_type(club):
    answer = club.member().send("DELETE")
    assert (answer.status_code, answer.headers.get("Content-Type")) == (204, None)


@pytest.mark.parametrize("prefix", ["", "ended_"])
def test_a_date_as_the_upper_bound_includes_its_whole_day(club, prefix):
    table = club.resigned()
    assert table.view()["ended_at"].startswith("2027-01-15T08")

    def found(until):
        bounds = {f"{prefix}since": "2027-01-15", f"{prefix}until": until}
        return [each["id"] for each in club.client.listing(**bounds)]

    assert found("2027-01-15") == found("20270115") == [table.id]
    assert found("2027-01-14") == found("2027-01-15T00:00") == []
