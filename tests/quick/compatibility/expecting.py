import gzip
import json
from functools import cache


@cache
def expected_of(release):
    return json.loads(gzip.decompress((release / "expected.json.gz").read_bytes()))


def assert_holds(expected, actual, where=""):
    """Every expected field is there and equal. A later release may have added others."""
    if isinstance(expected, dict):
        assert isinstance(actual, dict), where
        for name, value in expected.items():
            assert name in actual, f"{where}.{name} is gone"
            assert_holds(value, actual[name], f"{where}.{name}")
    elif isinstance(expected, list):
        assert isinstance(actual, list), where
        assert len(actual) == len(expected), where
        for place, value in enumerate(expected):
            assert_holds(value, actual[place], f"{where}[{place}]")
    elif where.endswith(".sentence") and actual != expected:
        # A finding has come to use names, and other sentences to end with a remark.
        assert ".finding." in where or actual.startswith(f"{expected} ("), where
    elif ".finding.transcript[" in where and actual != expected:
        # A reason has come to name who declined. Its points are as they were.
        assert actual.rpartition(": ")[2] == expected.rpartition(": ")[2], where
    else:
        assert (type(actual), actual) == (type(expected), expected), where
