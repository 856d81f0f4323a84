"""Links with a path."""

from playwright.sync_api import expect


def test_a_tables_address_has_its_path_and_back_and_forward_follow_it(user, client):
    table = client.start("truco")
    user.visit(f"/table-{table.id}")
    expect(user.find(".turn")).to_contain_text("You are watching")
    user.from_menu("Copy the table's link")
    assert user.copied() == f"{client.base_url}/table-{table.id}"
    user.find("dialog").get_by_role("link", name="Replay").click()
    expect(user.find(".transport")).to_be_visible()
    assert user.page.url.startswith(f"{client.base_url}/replay-{table.id}#")
    user.page.go_back()
    expect(user.find(".turn")).to_contain_text("You are watching")
    user.press("Tapete", "link")
    expect(user.page).to_have_url("/#/")
    user.page.go_back()
    user.page.go_forward()
    expect(user.find(".new-table")).to_be_visible()
