from tests.slow.e2e.conftest import site, store_settings  # noqa: F401
