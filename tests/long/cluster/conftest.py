from tests.slow.cluster.conftest import client, cluster, site, store_settings  # noqa: F401
