"""Grids of cases, of which the quick tier runs some and tests/long/test_wide_grids.py the rest."""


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
        chosen = [row for row in rows if is_quick(*row) == in_quick_tier]
        metafunc.parametrize(names.split(), chosen)
