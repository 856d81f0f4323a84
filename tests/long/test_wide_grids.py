"""The cases that the quick tier leaves out of its grids."""

from tests.support.collecting import quick_tests


def _is_wanted(test):
    return hasattr(test, "grid") and test.__module__.split(".")[2] not in ("disputes", "database")


globals().update(quick_tests("**/test_*.py", only=_is_wanted))
