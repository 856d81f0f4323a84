"""The quick tier's tests of ended tables, at those that it leaves out."""

from inspect import signature

import pytest

from tests.quick.service.audit.conftest import dedo_cagado, escoba
from tests.support.collecting import collected


def takes_an_ended_table(test):
    return "ended" in signature(test).parameters


globals().update(collected("quick/service/audit/test_*.py", only=takes_an_ended_table))


@pytest.fixture(scope="session", params=[dedo_cagado, escoba])
def ended(request):
    return request.param()
