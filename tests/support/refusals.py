from contextlib import contextmanager

import pytest

from service.errors import RefusedError


@contextmanager
def refused(code):
    with pytest.raises(RefusedError) as raised:
        yield
    assert raised.value.refusal.code == code
