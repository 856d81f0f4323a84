"""A round of pica-pica on the page."""

from playwright.sync_api import expect

from tests.slow.web.browser_user import operator
from tests.slow.web.layout import assert_fits
from tests.slow.web.stored_rounds import (
    assert_moves_fit,
    assert_turns_fit,
    play_a_round,
    seat_long_names,
)
from tests.support.client import ok


def test_duels_are_shown_fit_a_phone_and_pass_the_audit(new_user, client):
    options = {"pica_pica": True, "signals": True}
    table = seat_long_names(client.open("truco", 6, rules="traditional", options=options))
    while "duels" not in (view := table.view())["state"]:
        ok(table.on_turn().act({"type": "fold"}))
    user = new_user(locale="es-AR")
    assert_turns_fit(user.leave_the_screen(), table, play_a_round(table, view["round"]))
    operator(client, "POST", f"tables/{table.id}/closing")
    moves = table.moves(round=view["round"])

    user.open_replay(table.id, f"?seat=0&at={moves[0]['first_seq']}")
    expect(user.find(".facts")).to_contain_text("duelo 1 de 3")
    expect(user.find(".seat.sits-out")).to_have_count(4)
    assert_moves_fit(user, table, moves[len(moves) // 2 :], "all")
    expect(user.find(".felt .sheet tbody th")).to_have_text(
        ["Duelo 1 (bazas)", "Duelo 2 (bazas)", "Duelo 3 (bazas)"]
    )
    assert_fits(user)
    assert ok(table.get("/audit"))["valid"]
    user.visit(f"/#/audit/{table.id}")
    expect(user.find(".verdict")).to_have_text("El acta es válida.")
