"""The quick tier's tests of the news of disputes, which have a `club` of their own."""

from tests.quick.disputes.conftest import conforms, strict_club  # noqa: F401
from tests.support.collecting import quick_tests

globals().update(quick_tests("disputes/test_news.py"))
