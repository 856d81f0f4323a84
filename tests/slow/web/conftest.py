import os
from contextlib import ExitStack
from functools import cache
from random import Random

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from tests.slow.web import chromium
from tests.slow.web.browser_user import TIMEOUT_MS, BrowserUser
from tests.support.client import Client


def unavailable(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture
def client(server):
    with Client(server.url) as client:
        yield client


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
def seeds(request):
    return Random(request.node.nodeid)


@pytest.fixture
def new_user(browser, server, seeds):
    """Makes users, each in a new profile. A console error in any of them fails the test."""
    made = []

    def make(url=None, **context):
        made.append(BrowserUser.in_a_new_profile(browser, url or server.url, seeds, **context))
        return made[-1]

    yield make
    for user in made:
        user.context.close()
    assert [error for user in made for error in user.errors] == []


# A page keeps some state from test to test, and files run in no fixed order.
@pytest.fixture(scope="module")
def shared_users(browser, server):
    with ExitStack() as profiles:

        @cache
        def shared(role):
            user = BrowserUser.in_a_new_profile(browser, server.url, Random(role))
            profiles.callback(user.context.close)
            return user

        yield shared


def _lend(user, seeds):
    user.start_afresh(seeds)
    yield user
    user.leave_the_screen()
    assert user.errors == []


@pytest.fixture
def user(shared_users, seeds):
    """A page that a file's tests share. To patch it or intercept requests, take a `new_user`."""
    yield from _lend(shared_users("user"), seeds)


@pytest.fixture
def friend(shared_users, seeds):
    """A second shared page, in a profile of its own."""
    yield from _lend(shared_users("friend"), seeds)
