"""The cases that the quick tier leaves out of its grids."""

from tests.support.collecting import quick_tests

globals().update(quick_tests("**/test_*.py", only=lambda test: hasattr(test, "grid")))
