"""The quick tier's tests of the service and its workers, on a real Redis."""

from tests.support.collecting import quick_tests

globals().update(quick_tests("service/test_*.py", "worker/test_*.py"))
