"""A webhook's receiver on loopback."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

SECRET = "whsec_" + "c2VjcmV0" * 4


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        length = int(self.headers.get("Content-Length", -1))
        # Its sender may be killed part of the way through.
        if len(body := self.rfile.read(length)) == length:
            self.server.posted.append(json.loads(body))
            self.send_response(204)
            self.end_headers()

    def log_message(self, *_):
        pass


@contextmanager
def receiving():
    """`posted` holds every result that a server with the settings `env` has sent."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.posted, url = [], f"http://127.0.0.1:{server.server_port}/"
        server.env = {"TAPETE_WEBHOOK_URL": url, "TAPETE_WEBHOOK_SECRET": SECRET}
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
