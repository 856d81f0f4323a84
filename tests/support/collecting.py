"""Collecting tests again, in a folder whose fixtures give them other parts."""

from importlib import import_module

import pytest

from tests import ROOT

_Fixture = type(pytest.fixture(lambda: None))


def collected(*patterns, only=lambda test: True):
    """The tests and fixtures of the files that match, by name, for a test module's globals."""
    found = {}
    for pattern in patterns:
        files = sorted((ROOT / "tests").glob(pattern))
        assert files, f"No file matches {pattern}"
        for file in files:
            module = import_module(".".join(file.relative_to(ROOT).with_suffix("").parts))
            for name, value in vars(module).items():
                if (name.startswith("test_") or type(value) is _Fixture) and only(value):
                    assert found.setdefault(name, value) is value, f"Two files define {name}"
    return found
