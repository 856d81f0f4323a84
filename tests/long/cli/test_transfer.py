"""The quick tier's tests of export and import, on a real Redis."""

from tests.support.collecting import quick_tests

globals().update(quick_tests("cli/test_transfer.py"))
