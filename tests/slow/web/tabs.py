"""Several tabs of one browser, each at its own table."""

import re

from playwright.sync_api import expect

from tests.support.client import ok


def assert_tabs_follow_their_tables(user, client, count):
    tabs = []
    for tab in [user, *(user.another_tab() for _ in range(count - 1))]:
        table = client.open("dedo_cagado")
        tabs.append((tab.join(table.id), table))
    for _, table in tabs:
        rival = table.join("rival")
        if rival.view()["to_act"] == [1]:
            ok(rival.act({"type": "draw", "position": 0}))
    for tab, _ in tabs:
        expect(tab.page).to_have_title("● Your turn · Dedo Cagado · Tapete")
    expect(user.find("link[rel=icon]")).to_have_attribute("href", "static/icon-turn.svg")
    user.wait_for_turn().move()
    others = rf"^\({count - 1}\) .*: Dedo Cagado with rival · Dedo Cagado · Tapete$"
    expect(user.page).to_have_title(re.compile(others))
