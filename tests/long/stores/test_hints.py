"""The quick tier's tests of hints, on a real Redis and each database."""

from tests.support.collecting import collected

globals().update(collected("quick/advice/conftest.py", "quick/advice/test_hints.py"))
