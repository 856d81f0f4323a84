"""Each game's guide, from the deal to the end."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.slow.web.layout import PHONE, SIZES, assert_fits

OBEY = Path(__file__).with_name("obey_guide.js").read_text().rstrip(";\n")
LESSONS = {
    "truco": {"aim", "ranks"},
    "brisca": {"aim", "trumps", "taken", "last"},
    "escoba": {"aim", "points", "take", "last"},
    "dedo_cagado": {"aim", "draw"},
}


@pytest.mark.parametrize("game", LESSONS)
def test_doing_what_the_guide_says_finishes_a_first_game_with_no_card_covered(new_user, game):
    user = new_user(is_newcomer=True, viewport=PHONE, locale="es-ES").start(game)
    seen = []
    while "end" not in seen:
        new = user.page.wait_for_function(OBEY, arg=seen, polling=30, timeout=180_000)
        seen.append(new.json_value())
        assert_fits(user, SIZES[:1])
    assert set(seen) >= LESSONS[game]
    ended = user.table_id
    user.press("Revancha")
    user.page.wait_for_url(lambda url: ended not in url)
    expect(user.find(".hand")).to_be_visible()
    expect(user.find(".guide")).to_be_hidden()
