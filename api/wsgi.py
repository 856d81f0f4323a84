"""`api.wsgi:app`: the application for any WSGI server, configured from the environment."""

import os
import threading

from api.app import create_app
from service import logs
from service.ops.redis_checks import check_durability
from service.settings import role_settings
from service.wiring import Service

_service = Service(role_settings())
logs.configure(_service.settings)
check_durability(_service.settings)
app = create_app(_service)

# A server that imports this and then forks leaves the heartbeat's thread behind in the parent, so
# the child starts its own. A fork waits for the beat to end, or its locks would stay held for ever.
_beating = threading.Lock()
os.register_at_fork(
    before=_beating.acquire, after_in_parent=_beating.release, after_in_child=_beating.release
)
_service.monitor.start_heartbeat("api", _beating)
app.before_request(lambda: _service.monitor.start_heartbeat("api"))
