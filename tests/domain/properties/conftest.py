import pytest

from tests.domain.properties.samples import samples


@pytest.fixture(scope="package", autouse=True)
def _free_samples():
    yield
    samples.cache_clear()
