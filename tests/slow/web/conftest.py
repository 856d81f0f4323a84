import os

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from tests.slow.web import chromium
from tests.slow.web.browser_user import ADMIN_TOKEN, TIMEOUT_MS, BrowserUser
from tests.support.client import Client
from tests.support.servers import Server


def unavailable(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


# Not for the whole run: Playwright keeps an event loop running, and other tests start theirs.
@pytest.fixture(scope="package")
def browser():
    expect.set_options(timeout=TIMEOUT_MS)
    with sync_playwright() as playwright:
        program = chromium.find(playwright) or unavailable(chromium.MISSING)
        try:
            browser = playwright.chromium.launch(executable_path=program, args=chromium.FLAGS)
        except Error as error:
            unavailable(f"Chromium does not start, so the web page is NOT tested: {error}")
        with browser:
            yield browser


@pytest.fixture
def new_user(browser, server):
    """Makes users, each in a new context. A console error in any of them fails the test."""
    made = []

    def make(url=None, **context):
        made.append(BrowserUser.in_a_new_profile(browser, url or server.url, **context))
        return made[-1]

    yield make
    for user in made:
        user.context.close()
    assert [error for user in made for error in user.errors] == []


@pytest.fixture
def user(new_user):
    return new_user()


@pytest.fixture(scope="module")
def shared_user(browser, server):
    user = BrowserUser.in_a_new_profile(browser, server.url)
    yield user
    user.context.close()


@pytest.fixture
def auditor(shared_user):
    """For tests that take no seat and intercept no request, so that one page serves them all."""
    shared_user.errors.clear()
    yield shared_user
    assert shared_user.errors == []


@pytest.fixture
def client(server):
    with Client(server.url) as client:
        yield client


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("web") / "data"
    with Server(folder, {"TAPETE_ADMIN_TOKEN": ADMIN_TOKEN}) as server:
        yield server
