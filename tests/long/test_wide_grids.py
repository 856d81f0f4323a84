"""The cases that the quick tier leaves out of its grids."""

from tests.support.collecting import collected


def _is_wanted(test):
    return hasattr(test, "grid") and test.__module__.split(".")[2] != "database"


globals().update(collected("quick/**/test_*.py", only=_is_wanted))
