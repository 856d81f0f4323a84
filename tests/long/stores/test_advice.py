"""The quick tier's tests of hints and reviews, on a real Redis and each database."""

from tests.support.collecting import quick_tests

globals().update(
    quick_tests("advice/conftest.py", "advice/test_hints.py", "advice/test_reviews.py")
)
