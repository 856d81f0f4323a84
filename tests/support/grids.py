"""Grids of cases, of which the quick tier runs some and tests/long/test_wide_grids.py the rest.

The tests of disputes and of the database have their whole grids in tests/long/stores instead.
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
        in_quick_tier = metafunc.module.__name__.startswith("tests.quick.")
        rows = [case if isinstance(case, tuple) else (case,) for case in cases]
        on_real_stores = metafunc.module.__name__.startswith("tests.long.stores.")
        chosen = [row for row in rows if on_real_stores or is_quick(*row) == in_quick_tier]
        metafunc.parametrize(names.split(), chosen)
