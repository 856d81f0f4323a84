"""The OpenAPI document, its page, and the probes."""

import html
import re

import httpx
import jsonschema_rs
import pytest
import schemathesis
from prometheus_client.parser import text_string_to_metric_families
from schemathesis.core.failures import Failure, FailureGroup

from api.openapi.examples import curl, example
from api.problems import status_of
from domain.games import GAMES
from domain.language import Rule
from tests.support.client import SHORT_GAMES, ok
from tests.support.in_process import in_process_client
from tests.support.servers import wait_until

ACTIONS = {
    "dedo_cagado": {"draw", "discard", "move", "shuffle"},
    "truco": {"play", "call", "accept", "decline", "fold", "signal"},
    "brisca": {"play", "exchange"},
    "escoba": {"play", "continue", "stop"},
}


def accepts(document, schema, value):
    return jsonschema_rs.is_valid(schema | {"components": document["components"]}, value)


@pytest.fixture(scope="module")
def description(document):
    return schemathesis.openapi.from_dict(document)


def operations(document):
    return [(path, *each) for path, verbs in document["paths"].items() for each in verbs.items()]


def test_the_document_is_valid_openapi_3_1(document, description):
    assert document["openapi"].startswith("3.1.")
    description.validate()
    named = set(re.findall(r"#/components/schemas/([^']+)", str(document)))
    assert named == set(document["components"]["schemas"])


@pytest.mark.parametrize("game", ACTIONS)
def test_each_game_has_its_own_view_state_options_and_actions(client, document, game):
    def component(reference):
        return document["components"]["schemas"][reference.rpartition("/")[2]]

    fields = component(component("View")["discriminator"]["mapping"][game])["properties"]
    assert fields["legal"]["items"]["discriminator"]["mapping"].keys() == ACTIONS[game]
    if game == "truco":  # These options, and signs, are written only where a table has them.
        table = client.start(game, 4, rules="traditional", options={"malas": 9, "signals": True})
        ok(table.players[0].act({"type": "signal", "sign": "1e"}))
    else:
        table = client.start(game)
    view = table.view()
    only_when_set = {"forfeited", "ruling", "receipt", "host_token", "invitation", "match"}
    only_when_set.add("awaited")
    assert fields.keys() == {*view, *only_when_set}
    assert component(fields["options"]["$ref"])["properties"].keys() == view["options"].keys()
    state = component(fields["state"]["$ref"])["properties"]
    assert state.keys() - {"duels", "flor", "opening"} == {*view["state"], "hands"}


@pytest.mark.parametrize("rules", ["house", "traditional"])
@pytest.mark.parametrize("game", ACTIONS)
def test_a_whole_game_is_told_as_the_document_says(client, game, rules):
    options = {"truco": {"target": 5}, "escoba": {"target": 1}}.get(game, SHORT_GAMES[game])
    table = client.start(game, 4, bots=[1, 2, 3], rules=rules, options=options)
    last = table.play_out()["seq"]
    # The client checks each of these answers.
    assert len(table.events(seat=0)) == len(table.events(seat="all")) == last
    assert table.moves()
    assert ok(table.get("/rounds"))["rounds"]
    assert len(table.replay(last // 2, seat="all")["state"]["hands"]) == 4


@pytest.mark.parametrize("change", [{"game": "truco"}, {"legal": [{"type": "fold"}]}, {"seq": "1"}])
def test_the_document_rejects_a_view_that_is_wrong(description, table, change):
    real = table.get()
    wrong = httpx.Response(200, json=real.json() | change, request=real.request)
    wrong.elapsed = real.elapsed
    with pytest.raises((Failure, FailureGroup)):
        description["/v1/tables/{id}"]["GET"].validate_response(wrong)


def test_the_page_shows_every_route_and_needs_no_other_host(client, document):
    answer = client.get("/docs")
    assert "default-src 'self'" in answer.headers["Content-Security-Policy"]
    assert [path for path in document["paths"] if path not in answer.text] == []
    commits = set(re.findall(r'(?:href|src)="([^"]*)"', answer.text))
    anchors = {link for link in commits if link.startswith("#")}
    assert anchors <= {f"#{name}" for name in re.findall(r'id="([^"]*)"', answer.text)}
    assert "//" not in answer.text
    assert "<code>Accept-Language</code>" in answer.text
    for link in commits - anchors:
        served = in_process_client().get(link)
        assert served.status_code == 200
        assert not re.search(r"url\(|@import", served.text)


def test_no_two_schemas_share_a_title_and_no_optional_field_has_a_default(document):
    for name, schema in document["components"]["schemas"].items():
        assert schema["title"] == name
        for field, about in schema.get("properties", {}).items():
            assert "default" not in about or field in schema["required"]
    rules = document["components"]["schemas"]["NewTable"]["properties"]["rules"]
    assert rules["description"].endswith('Default: `"house"`.')


@pytest.mark.parametrize("body", ["NewTable", "Script"])
def test_a_request_takes_any_of_its_games_options_and_no_others(document, body):
    schema = document["components"]["schemas"][body]

    def takes(game, options):
        sent = example(document, schema) | {"game": game, "options": options}
        return accepts(document, schema, sent)

    for name, game in GAMES.items():
        preset = game.preset("house", 2).model_dump()
        for chosen in ({}, preset, *({option: value} for option, value in preset.items())):
            assert takes(name, chosen)
    for wrong in ({"deck": 36}, {"target": "9"}, {"colour": 1}, {"flor": True}):
        assert not takes("brisca", wrong)


def test_the_page_has_an_example_of_every_route_and_explains_every_token(client, document):
    page = html.unescape(client.get("/docs").text)
    for path, method, operation in operations(document):
        section = page.partition(f'<details id="{operation["operationId"]}">')[2]
        shown = "Hello" if "x-messages" in operation else curl(document, path, method)
        assert shown in section.partition("</details>")[0]
    for scheme in document["components"]["securitySchemes"].values():
        assert scheme["description"].replace("`", "") in re.sub("</?code>", "", page)


def test_every_example_body_is_accepted_by_its_schema(document):
    for path, _, operation in operations(document):
        for content in operation.get("requestBody", {}).get("content", {}).values():
            assert accepts(document, content["schema"], example(document, content["schema"])), path


def test_the_probes_answer_and_the_metrics_count_refusals(client):
    def refused():
        families = text_string_to_metric_families(client.get("/metrics").text)
        samples = (sample for family in families for sample in family.samples)
        return sum(each.value for each in samples if each.labels.get("code") == "no_such_route")

    assert ok(client.get("/healthz")) == ok(client.get("/readyz")) == {"status": "ok"}
    before = refused()
    client.get("/v2")
    assert wait_until(lambda: refused() > before)


def test_the_page_names_every_field_of_every_type(client, document):
    page = client.get("/docs").text
    for name, schema in document["components"]["schemas"].items():
        section = page.partition(f'<section id="{name}">')[2].partition("</section>")[0]
        assert re.findall('"row"><code>(.*?)</code>', section) == [*schema.get("properties", ())]
    assert "number, from 0.1, up to 86400" in page


def test_the_page_gives_every_refusal_with_its_status_and_every_reason(client):
    rows = re.findall(r"<code>(\w+)</code> <small>(\d*)</small>", client.get("/docs").text)
    # These are parts of an answer or of another sentence, and have no status.
    reasons = {"Scored", "Ending", "IllegalInScript", "Proved", "Word"}
    unlisted = {"Category", "Unsettled", "Passed", "Skipped", "Failed"}
    unlisted |= {"Instead", "Misspelt", "NoSpeaker"}
    assert set(rows) >= {
        (rule.code, "" if kind.__name__ in reasons else str(status_of(rule)))
        for kind in Rule.__subclasses__()
        if kind.__module__.startswith(("domain.", "service.")) and kind.__name__ not in unlisted
        for rule in kind
    }
    assert {("no_such_table", "404"), ("must_follow_suit", "409"), ("baza", "")} <= set(rows)


def test_the_reference_explains_signing_and_the_headers_of_an_answer(client, document):
    answer = client.get("/docs")
    section = answer.text.partition('<h2 id="headers">')[2].partition("<h2")[0]
    for words in ("Tapete-Signature", "tapete/command/1", "Tapete-Time"):
        assert words in section
    described = document["paths"]["/docs"]["get"]["responses"]["200"]["headers"]
    assert [name for name in described if name not in answer.headers] == ["Retry-After"]
