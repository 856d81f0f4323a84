"""The tests of the news of disputes, which have a `club` of their own."""

from tests.slow.disputes.conftest import conforms, strict_club  # noqa: F401
from tests.support.collecting import collected

globals().update(collected("slow/disputes/test_news.py"))
