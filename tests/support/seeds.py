"""A pytest plugin that gives each test the same deals and bots in every run, on any server."""

import os
import shutil
import tempfile
from pathlib import Path

import pytest

from tests.support.site import seeded_secrets


def reseed(name):
    """From here on, deal from this seed. No two tests that share a server may use one name."""
    with _seed_file().open("ab", buffering=0) as seeds:  # Replacing it would wait for the disk.
        seeds.write(f"\n{name}".encode())


def pytest_configure(config):
    folder = os.environ["SEED_FOLDER"] = tempfile.mkdtemp(prefix="tapete-seeds-")
    config.add_cleanup(lambda: shutil.rmtree(folder))
    reseed("")
    seeded_secrets.install(Path(folder))


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    reseed(f"{item.path.parent.name} {item.path.name} {item.name}")


@pytest.hookimpl(wrapper=True)
def pytest_fixture_setup(fixturedef, request):
    """A shared fixture has its own seed, so it does not matter which test asks for it first."""
    if fixturedef.scope == "function":
        return (yield)
    before = seeded_secrets.last_line(_seed_file()).decode()
    reseed(f"{fixturedef.func.__module__} {request.node.name} {request.fixturename}")
    try:
        return (yield)
    finally:
        reseed(before)


def _seed_file():
    return Path(os.environ["SEED_FOLDER"], "seed")
