"""`api.wsgi:app`: the application for any WSGI server, configured from the environment."""

from api.app import create_app
from service import logs
from service.ops.health import start_heartbeat
from service.settings import role_settings
from service.wiring import Service

_service = Service.connect(role_settings())
logs.configure(_service.settings)
app = create_app(_service)

start_heartbeat(_service, "api")
# A server that imports this and then forks leaves the heartbeat's thread behind in the parent.
app.before_request(lambda: start_heartbeat(_service, "api"))
