"""The quick tier's tests of the service and its workers, on a real Redis."""

from tests.support.collecting import collected

globals().update(collected("quick/service/test_*.py", "quick/worker/test_*.py"))
