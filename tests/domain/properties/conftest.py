import pytest

from tests.domain.properties.samples import samples


@pytest.fixture(scope="package", autouse=True)
def _samples_kept_only_for_this_suite():
    yield
    samples.cache_clear()
