"""Signing up, recovery, a device that is signed out, and names."""

from playwright.sync_api import expect

from domain.names import BLANK, TO_LATIN, skeleton
from tests.quick.api.test_names import LOOK_ALIKES
from tests.slow.web.axe import serious_faults
from tests.support.client import ok


def saved_player(user):
    return user.page.evaluate("JSON.parse(localStorage['tapete.player'] ?? null)")


def forgive_refusals(user, *statuses):
    """A device learns that it is signed out by being refused."""
    user.leave_the_screen()
    refused = [f"status of {status} " for status in statuses]
    user.errors[:] = [each for each in user.errors if not any(map(each.__contains__, refused))]


def test_a_recovery_code_brings_a_player_back_to_its_game_and_the_old_device_notices(
    new_user, client
):
    lost, found, table = new_user(), new_user(), client.open("dedo_cagado", rated=True)
    lost.visit(f"/#/me?next=%23/table/{table.id}").find("[name=name]").fill("Ana")
    lost.press("Become a player")
    code = lost.find(".save-code .code").inner_text()
    assert serious_faults(lost, ".save-code") == []
    lost.page.reload()
    lost.save_recovery_code()
    expect(lost.find(".lobby")).to_be_visible()
    assert lost.recovery_code == code
    assert "code" not in saved_player(lost)
    table.join(None, ok(client.post("/v1/players", json={"name": "Beto"}))["token"], seat=1)
    lost.join(table.id, name=None)

    found.visit("/#/me?next=https://example.invalid/").find("[name=code]").fill(code.lower())
    found.press("Sign in")
    found.save_recovery_code()
    expect(found.find("h1")).to_have_text("Ana")
    found.shuffle(table)
    expect(lost.find("dialog")).to_contain_text("Ana was signed out of this device")
    lost.press("Play as a guest")
    expect(lost.find("header")).to_contain_text("Become a player")
    forgive_refusals(lost, 401)


def test_the_page_tells_names_apart_as_the_server_does(user):
    def call(function, *arguments):
        run = "async ([f, all]) => (await import('/static/js/names.js'))[f](...all)"
        return user.page.evaluate(run, [function, arguments])

    for seats, shown in LOOK_ALIKES:
        sitters = [{"name": s.name, "bot": s.bot, "player": s.player} for s in seats]
        assert call("labels", sitters, {"guest": "guest", "player": "player"}) == [*shown]
    every = "".join([*map(chr, TO_LATIN), *filter(BLANK.match, map(chr, range(0xE1000)))])
    assert call("skeleton", every) == skeleton(every)
