"""Each release's dump and export, with every other database that can take them."""

import pytest

from tests.quick.compatibility.conftest import SETS
from tests.slow.compatibility.test_stores import *  # noqa: F403


def others(release):
    yield from (("export", "sqlite"), ("export", "postgresql"))
    if not (release / "tapete.db").exists():
        yield from (("export", "none"), ("dump", "none"), ("dump", "postgresql"))


@pytest.fixture(
    params=[(release, *each) for release in SETS for each in others(release)],
    ids=lambda each: "-".join([each[0].name, *each[1:]]),
)
def stores(request):
    return request.param
