from tests.slow.operation.conftest import tight  # noqa: F401
