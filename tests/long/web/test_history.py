"""Finding a past game and replaying it."""

import json
import re
from pathlib import Path

from playwright.sync_api import expect

from tests.slow.web import test_history as slow
from tests.support.client import ok

finished = slow.finished


def test_a_past_game_is_found_and_replayed(user, finished):
    table, record = finished
    moves, rounds = table.moves(names=True), ok(table.get("/rounds"))["rounds"]
    current = user.find(".log [aria-current]")
    user.visit("/#/")
    user.find(".search [name=name]").fill(" nand")
    user.press("Search")
    user.find(f".search [data-key='{table.id}'] a").click()
    user.expect_refusal(404, "/review")
    user.page.go_back()
    expect(user.find(".search [name=name]")).to_have_value(" nand")
    expect(user.find(".search li")).to_have_count(1)
    user.find(f".search [data-key='{table.id}'] a").click()
    user.expect_refusal(404, "/review")
    expect(user.find(".felt .card[aria-label]")).to_have_count(6)
    expect(user.find(".chart .line")).to_have_count(2)

    user.press("Next move")
    expect(current).to_have_text(moves[0]["sentence"])
    user.find("[name=seat]").press("ArrowRight")
    address = rf"#/replay/{table.id}\?at={moves[1]['first_seq']}&seat=all$"
    expect(user.page).to_have_url(re.compile(address))
    user.press("Copy link")
    assert user.copied() == user.page.url
    user.page.reload()
    user.expect_refusal(404, "/review")
    expect(current).to_have_text(moves[1]["sentence"])

    user.find("[name=round]").select_option("2")
    user.find("[name=seat]").select_option("1")
    hand = table.replay(rounds[1]["first_seq"], seat=1)["state"]["hand"]
    expect(user.find(".hand .card").first).to_have_attribute("data-key", hand[0])
    assert user.cards() == hand
    assert user.find(".others .card[aria-label]").count() == 0

    last = len(moves) + 2 * len(rounds) - 1
    user.find("[type=range]").fill(str(last - 2))
    user.press("Play")
    expect(user.find("[type=range]")).to_have_value(str(last))
    scores = [str(each) for each in table.view()["scores"]]
    expect(user.find("[data-key=scores] td")).to_have_text(scores)

    with user.page.expect_download() as saved:
        user.from_menu("Download the record")
    assert json.loads(Path(saved.value.path()).read_bytes()) == record
