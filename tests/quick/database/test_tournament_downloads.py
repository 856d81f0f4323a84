import csv
import json

import pytest

from service.queries.standings_sheet import as_text
from tests.quick.database.clubhouse import send
from tests.quick.database.cup import Cup
from tests.support.cli import run
from tests.support.client import ok, refusal


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        *((name, f"'{name}") for name in ("=1+1", "+A1", "-A1", "@SUM(A1)", "#N/A", "Verdadero")),
        *((name, f"'{name}") for name in ("007", "1-2", "1e5", "(5)", "$5", "Mar-1", "25 de Mayo")),
        *((name, name) for name in ("Ñandú", "¡Quiero!", "Mario", "Los 3", 'El "Tano", hijo')),
        ("a;=1+1, =2", "a;'=1+1,' =2"),
    ],
)
def test_a_name_stays_text_in_a_spreadsheet(name, cell):
    assert as_text(name) == cell


def test_the_standings_download_for_members_in_their_language(club):
    cup = Cup(club, name='Copa "Ñandú" / 26', format="groups")
    for name, player in [("=1+1", "007"), ("Peña; sur", "José")]:
        ok(cup.enter([cup.member(player)], name))
    cup.start().play("1-1", "2")
    answer = cup.send("GET", "/standings.csv")
    assert answer.headers["Content-Disposition"].endswith('"copa-nandu-26-standings.csv"')
    assert answer.content.startswith(b"\xef\xbb\xbfPlace,Entry,")
    headers = {"Authorization": f"Bearer {cup.organiser.token}", "Accept-Language": "es"}
    answer = club.client.get(f"{cup.path}/standings.csv", headers=headers)
    headings, *rows = csv.reader(answer.content.decode("utf-8-sig").splitlines(), delimiter=";")
    assert (headings[0], headings[-2], len(headings)) == ("Puesto", "Grupo", len(rows[0]))
    assert [row[:5] for row in rows] == [
        ["1", "Peña; sur", "José", "1", "1"],
        ["2", "'=1+1", "'007", "1", "0"],
    ]
    hidden = cup.send("GET", "/standings.csv", by=club.member("Eva"))
    assert refusal(hidden) == (404, "no_such_tournament")


def test_a_tournament_s_case_files_audit_as_downloaded_with_their_rulings(club):
    cup = Cup(club, 2).start()
    cup.dispute(game := cup.play("1-1", "1"))
    cup.rule(game, "2")
    path = f"/v1/records?tournament={cup.id}&cases=true&trailer=true"
    case, trailer = send(club, cup.organiser, "GET", path).text.splitlines(keepends=True)
    report = json.loads(run("audit", "-", "--json", typed=case + trailer).stdout)
    assert report["outcome"] == {"ending": "awarded", "winners": [game["sides"].index("2")]}
    short = run("audit", "-", typed=case + trailer.replace("1", "2"), status=2)
    assert "records are missing" in short.stdout
    assert send(club, club.member("Eva"), "GET", path).json() == {"end": True, "records": 0}
