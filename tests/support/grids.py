"""Grids of cases, of which a test's own tier runs some and the long tier the rest.

tests/long/test_wide_grids.py has the rest of the quick tier's, and tests/long/stores whole grids.
"""


def grid(names, cases, is_quick):
    """Like `parametrize`. `is_quick` takes a case's values."""

    def decorate(test):
        test.grid = names, list(cases), is_quick
        return test

    return decorate


def pytest_generate_tests(metafunc):
    if hasattr(metafunc.function, "grid"):
        names, cases, is_quick = metafunc.function.grid
        in_own_tier = not metafunc.module.__name__.startswith("tests.long.")
        rows = [case if isinstance(case, tuple) else (case,) for case in cases]
        on_real_stores = metafunc.module.__name__.startswith("tests.long.stores.")
        chosen = [row for row in rows if on_real_stores or is_quick(*row) == in_own_tier]
        metafunc.parametrize(names.split(), chosen)
