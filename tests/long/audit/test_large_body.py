"""A document that is large enough to be audited in a child process."""

import json

from service.ops.long_work import MOST_SHORT_BYTES
from tests.quick.api.conftest import client, document, finished  # noqa: F401
from tests.quick.api.test_audit_routes import record  # noqa: F401


def test_large_body_gets_the_same_answers_as_a_small_one(client, record):  # noqa: F811
    post = {"url": "/v1/audits", "headers": {"Accept-Language": "es"}}
    changed = json.dumps(record | {"events": record["events"][1:]})
    for text, status in ((changed, 200), (changed + "}", 400)):
        small, large = (
            client.post(content=body, **post) for body in (text, text + " " * MOST_SHORT_BYTES)
        )
        assert (large.status_code, large.json()) == (status, small.json())
