"""A short run in Firefox, through WebDriver."""

import shutil

import pytest
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver import Firefox, FirefoxOptions, FirefoxService
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.slow.web.browser_user import TIMEOUT_MS, script
from tests.slow.web.conftest import unavailable
from tests.slow.web.layout import FAULTS

# Firefox must call nobody.
PREFERENCES = {
    "intl.accept_languages": "en",
    "ui.prefersReducedMotion": 1,
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
}


@pytest.fixture
def firefox():
    program = shutil.which("firefox") or shutil.which("firefox-esr")
    if not (program and (driver := shutil.which("geckodriver"))):
        unavailable("Firefox and geckodriver are not both on the PATH, so Firefox is NOT tested.")
    options = FirefoxOptions()
    options.binary_location = program
    options.add_argument("-headless")
    for name, value in PREFERENCES.items():
        options.set_preference(name, value)
    with Firefox(options, FirefoxService(driver)) as firefox:
        yield firefox


def test_a_game_is_played_signed_replayed_and_audited(firefox, server, client, seeds):
    wait = WebDriverWait(firefox, TIMEOUT_MS / 1000, 0.05, [StaleElementReferenceException])

    def found(selector):
        return firefox.find_elements(By.CSS_SELECTOR, selector)

    def first(selector):
        return wait.until(lambda _: found(selector))[0]

    def step(_):
        if found(".turn.yours"):
            assert firefox.execute_script(f"return (\n{FAULTS})()") == []
            (found(".hand [aria-disabled=false]") or found(".controls .main"))[0].click()
        for proceed in found(".proceed"):
            proceed.click()
        return found(".ending")

    firefox.set_window_size(500, 760)
    table = client.open("truco", bots=[1], options={"target": 2})
    firefox.get(f"{server.url}/#/table/{table.id}")
    firefox.execute_script(f"({script('seeded_entropy.js')})('{seeds.getrandbits(128)}')")
    firefox.execute_script(f"({script('unhurried.js')})()")
    first(".lobby [name=seat]").click()
    wait.until(step)
    assert first(".sheet .scored").text
    assert firefox.execute_script(f"return (\n{FAULTS})()") == []

    first(".controls [href^='#/replay']").click()
    wait.until(lambda _: len(found(".felt .card[aria-label]")) == 6)
    firefox.get(f"{server.url}/#/audit/{table.id}")
    assert first(".server .passed[data-key=signatures]")
    assert first(".verdict").text == "The record holds."
    assert len(found(".browser .passed")) == 8
