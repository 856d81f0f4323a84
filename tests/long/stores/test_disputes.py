"""The quick tier's tests of disputes, on a real Redis and each database."""

from tests.support.collecting import quick_tests

globals().update(quick_tests("disputes/conftest.py", "disputes/test_*.py"))
