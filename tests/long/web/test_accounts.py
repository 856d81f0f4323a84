"""Recovery codes, and profiles."""

from playwright.sync_api import expect

from tests.slow.web.axe import serious_faults
from tests.slow.web.test_accounts import forgive_refusals, saved_player
from tests.support.client import Viewer, ok
from tests.support.roles import ADMIN_TOKEN
from tests.support.servers import wait_until


def test_a_player_who_has_no_recovery_code_is_offered_one(user, client):
    ana = ok(client.post("/v1/players", json={"name": "Ana"}))
    operator = {"Authorization": f"Bearer {ADMIN_TOKEN}"}
    client.delete(f"/v1/admin/players/{ana['id']}/recovery-code", headers=operator)
    expect(user.visit(f"/#/me?token={ana['token']}").find("h1")).to_have_text("Ana")
    user.visit("/#/").press("Get a recovery code", "link")
    user.press("Get a recovery code")
    user.save_recovery_code()
    assert ok(client.post("/v1/recoveries", json={"code": user.recovery_code}))["id"] == ana["id"]
    expect(user.visit("/#/me").find("main")).to_contain_text("Ana was signed out")
    forgive_refusals(user, 401)


def test_a_profile_shows_the_record_and_lets_a_rival_block_and_the_operator_ban(
    user, friend, client
):
    ana, beto = (
        saved_player(user.become_a_player("Ana")),
        saved_player(friend.become_a_player("Beto")),
    )
    table = client.open()
    for each in (ana, beto):
        table.join(None, each["token"])
    ok(Viewer(client, table.id, beto["token"]).post("/resignation"))
    wait_until(lambda: ok(client.get(f"/v1/players/{beto['id']}/statistics"))["games"])

    user.visit(f"/#/player/{beto['id']}")
    expect(user.find(".record")).to_have_text("1 game against you: Beto won 0, and you won 1.")
    expect(user.find(".played li")).to_contain_text("Ana, Beto")
    user.page.get_by_role("button", name="Block").dblclick()
    expect(user.find(".block button")).to_have_text("Unblock")
    user.find(".operator summary").click()
    user.find("[name=token]").fill(ADMIN_TOKEN)
    user.press("Enter")
    user.press("Ban")
    expect(user.find(".operator")).to_contain_text("Beto is banned")
    assert serious_faults(user, ".profile") == []
    expect(friend.visit("/#/me").find("main")).to_contain_text("The operator has banned Beto")
    user.press("Lift the ban")
    expect(user.find(".ban")).to_have_text("Ban")
    expect(friend.visit("/#/me").find("h1")).to_have_text("Beto")
    user.visit("/#/me").press("Unblock: Beto")
    expect(user.find(".blocked")).to_contain_text("Nobody")
    forgive_refusals(friend, 403)


def test_a_guest_at_a_rated_table_comes_back_to_it_as_a_player(user, client):
    table = client.open(rated=True)
    user.visit(f"/#/table/{table.id}").press("Become a player to sit at a rated table", "link")
    user.find("[name=name]").fill("Ana")
    user.press("Become a player")
    user.save_recovery_code()
    expect(user.find(".lobby [name=seat]").first).to_be_visible()
    assert user.table_id == table.id


def test_erasure_says_first_what_goes_and_what_stays(user):
    user.become_a_player("Ana").press("Erase me")
    expect(user.find("dialog")).to_contain_text("This erases your name, your chat messages")
    expect(user.find("dialog li")).to_contain_text(["Your games", "in a dispute", "as a guest"])
    user.page.keyboard.press("Escape")
    expect(user.visit("/#/me").find("h1")).to_have_text("Ana")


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
