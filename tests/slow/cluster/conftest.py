import pytest

from tests.slow.e2e.conftest import site  # noqa: F401
from tests.support.client import Client
from tests.support.cluster import Cluster


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with Cluster(tmp_path_factory.mktemp("cluster")) as cluster:
        yield cluster


@pytest.fixture(scope="module")
def store_settings(cluster):
    return cluster.settings


@pytest.fixture(scope="module")
def client(site):  # noqa: F811
    with Client(site.url) as client:
        yield client
