"""What a replay shows. tests/long/web/test_replay.py has every game at every number of seats."""

from playwright.sync_api import expect

from tests.slow.web.browser_user import operator
from tests.slow.web.layout import PHONE, SIZES, assert_fits
from tests.slow.web.stored_rounds import seat_long_names, step_to_the_count
from tests.support.client import ok
from tests.support.servers import wait_until

LEGIBLE_PX, LARGE_PX = 32, 55
WIDTHS = "all => all.map(each => each.getBoundingClientRect().width)"
IS_IN_THE_LIST = """() => {
  const [line, list] = [".log [aria-current]", ".log"].map((each) =>
    document.querySelector(each).getBoundingClientRect());
  return line.height && line.top >= list.top && line.bottom <= list.bottom && !scrollY;
}"""


def assert_hands_are_readable(user, client, game, seats, **terms):
    """At the deal, when they are fullest."""
    table = seat_long_names(client.open(game, seats, **terms))
    operator(client, "POST", f"tables/{table.id}/closing")
    user.visit(f"/#/replay/{table.id}")
    hands = table.replay(table.view()["seq"], seat="all")["state"]["hands"]
    expect(user.find(".hands .card")).to_have_count(sum(map(len, hands)))
    assert [user.cards(f"[data-key=hand-{seat}]") for seat in range(seats)] == hands
    for size, least in ((SIZES[0], LEGIBLE_PX), (SIZES[-1], LARGE_PX)):
        assert_fits(user, [size])
        assert min(user.find(".hands .card").evaluate_all(WIDTHS)) >= least, size


def test_every_hand_is_readable_with_all_cards_up(user, client):
    for seats in (2, 8):
        assert_hands_are_readable(user, client, "dedo_cagado", seats)


def test_the_last_move_comes_before_its_sheet_and_the_list_follows_it(user, client):
    table = client.start("escoba")
    table.play_out()
    last = table.moves(round=1, names=True)[-1]
    user.page.set_viewport_size(PHONE)
    user.open_replay(table.id, f"?at={last['first_seq']}")
    expect(user.find(".news p").first).to_have_text(last["sentence"])
    user.press("Moves")
    user.page.wait_for_function(IS_IN_THE_LIST)
    for name, line in (("First move", "deals"), ("Last move", "the count")):
        user.press(name)
        expect(user.find(".log [aria-current]")).to_contain_text(line)
        user.page.wait_for_function(IS_IN_THE_LIST)
    user.press("Table")
    user.press("Previous move")
    expect(user.find(".ending")).to_have_count(0)
    step_to_the_count(user)
    for place in (".ending", ".log .result"):
        expect(user.find(place)).to_contain_text(("A draw", "Won by guest")[has_a_winner(table)])


def has_a_winner(table):
    return len(table.view()["winners"]) == 1


def test_a_game_annulled_in_play_is_found_and_its_replay_ends_by_saying_so(user, client):
    table = client.open("brisca", bots=[1])
    ok(table.join("Anulfo").post("/disputes", {"round": 1, "reason": "The deal"}))
    ruling = {"outcome": "upheld", "note": "So it was", "remedy": {"type": "annul"}}
    operator(client, "POST", f"tables/{table.id}/disputes/1/ruling", ruling)
    wait_until(lambda: client.listing(status="abandoned", name="anulfo"))
    found = user.visit("/#/?name=anulfo").find(f".search [data-key='{table.id}'] a")
    expect(found).to_contain_text("The game was annulled")
    found.click()
    user.press("Last move")
    expect(user.find(".ending")).to_have_text("The game was annulled")


def test_a_negative_score_is_never_joined_to_another_by_a_dash(user, client):
    view = client.start("escoba").view() | {"status": "finished"}
    script = """async ([view, all]) => {
      const { tableList } = await import("/static/js/home/table_list.js");
      const lists = all.map((scores) => tableList([{ ...view, scores }]));
      return lists.map((list) => list.querySelector("b").nextSibling.data);
    }"""
    shown = user.page.evaluate(script, [view, [[-13, 11], [11, -13], [2, -1, 0], [13, 0]]])
    wanted = ["-13 to 11", "11 to -13", "2, -1, 0", "13\N{EN DASH}0"]
    assert shown == [" · " + each.replace("-", "\N{MINUS SIGN}") for each in wanted]
