"""The page on a home screen."""

from types import SimpleNamespace

from playwright.sync_api import expect

from tests.slow.web import chromium
from tests.slow.web.layout import PHONE

STANDALONE = "Object.defineProperty(navigator, 'standalone', { value: true })"


def test_chromium_finds_nothing_against_installing_the_page(browser, server, tmp_path):
    # A page cannot be installed from the private profiles that other tests use.
    kind = browser.browser_type
    program = chromium.find(SimpleNamespace(chromium=kind))
    with kind.launch_persistent_context(
        tmp_path, executable_path=program, args=chromium.FLAGS
    ) as context:
        page = context.new_page()
        page.goto(f"{server.url}/table-{'0' * 24}")
        session = context.new_cdp_session(page)
        manifest = session.send("Page.getAppManifest")
        assert manifest["errors"] == []
        assert manifest["manifest"]["startUrl"] == f"{server.url}/"
        assert session.send("Page.getInstallabilityErrors")["installabilityErrors"] == []


def test_the_installed_page_can_go_back_and_copy_and_open_a_link(new_user, client):
    user, table = new_user(viewport=PHONE), client.open("truco")
    user.context.add_init_script(STANDALONE)
    user.visit("/#/referee").press("Copy link")
    assert user.copied() == f"{client.base_url}/#/referee"
    user.press("Open a link")
    user.find("dialog input").fill(f"https://example.invalid/table-{table.id}")
    user.press("Open")
    expect(user.find("dialog .refusal")).to_contain_text("Paste a whole link")
    user.find("dialog input").fill(f"Come and play: {client.base_url}/table-{table.id}")
    user.press("Open")
    expect(user.find(".lobby")).to_be_visible()
    user.press("Back")
    expect(user.find(".referee form")).to_be_visible()
