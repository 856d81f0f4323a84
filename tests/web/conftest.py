import os

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from tests.support.client import Client
from tests.web import chromium
from tests.web.visitor import PATIENCE_MS, Visitor


def unavailable(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


# Not for the whole run: Playwright keeps an event loop running, and other tests start theirs.
@pytest.fixture(scope="package")
def browser():
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        program = chromium.find(playwright) or unavailable(chromium.MISSING)
        try:
            browser = playwright.chromium.launch(executable_path=program)
        except Error as error:
            unavailable(f"Chromium does not start, so the web page is NOT tested: {error}")
        with browser:
            yield browser


@pytest.fixture
def visitors(browser, server):
    """Makes people with browsers of their own. A console error in any of them fails the test."""
    made = []

    def make(url=None, **context):
        made.append(Visitor(browser, url or server.url, **context))
        return made[-1]

    yield make
    for visitor in made:
        visitor.context.close()
    assert [error for visitor in made for error in visitor.errors] == []


@pytest.fixture
def visitor(visitors):
    return visitors()


@pytest.fixture
def client(server):
    with Client(server.url) as client:
        yield client
