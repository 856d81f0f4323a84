import pytest

from tests.fixtures.make import FIXTURES

SETS = sorted(dump.parent for dump in FIXTURES.glob("*/dump.rdb"))


@pytest.fixture(params=SETS, ids=lambda folder: folder.name)
def release(request):
    """The folder of what one release wrote."""
    return request.param
