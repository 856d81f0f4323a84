from playwright.sync_api import expect

from tests.slow.web.tabs import assert_tabs_follow_their_tables
from tests.support.client import ok

MORE_THAN_A_BROWSERS_CONNECTIONS = 7


def test_seven_tabs_are_live_and_a_move_is_made_with_no_request(new_user, client):
    table = client.open("dedo_cagado")
    rival = table.join("rival", seat=1)
    user = new_user().join(table.id)
    others = (user.another_tab() for _ in range(MORE_THAN_A_BROWSERS_CONNECTIONS - 1))
    tabs, asked = [user, *(tab.visit(f"/#/table/{table.id}") for tab in others)], []

    def all_show(count):
        for tab in tabs:
            expect(tab.find(".log li", has_text="shuffles")).to_have_count(count)

    for tab in tabs:
        expect(tab.find(".hand")).to_be_visible()
    ok(rival.act({"type": "shuffle"}))
    all_show(1)
    user.context.on("request", lambda request: asked.append(request.url))
    user.press("Shuffle")
    all_show(2)
    assert [url for url in asked if "/v1/" in url] == []


def test_with_no_socket_more_tabs_than_connections_all_follow_their_tables(new_user, client):
    assert_tabs_follow_their_tables(
        new_user().without_sockets(), client, MORE_THAN_A_BROWSERS_CONNECTIONS
    )
