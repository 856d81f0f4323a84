from tests.slow.operation.conftest import address, api, client, tight  # noqa: F401
