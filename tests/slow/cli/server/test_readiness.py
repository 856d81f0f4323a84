import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer

from cli.commands import serve
from cli.server.supervisor import Supervisor


class SlowlyReady(BaseHTTPRequestHandler):
    def do_GET(self):
        time.sleep(0.7)
        self.send_response(200)
        self.end_headers()


def test_a_server_whose_readyz_is_slow_is_seen_to_be_ready():
    with HTTPServer(("127.0.0.1", 0), SlowlyReady) as api:
        threading.Thread(target=api.handle_request, daemon=True).start()
        assert serve._is_ready(Supervisor(), f"127.0.0.1:{api.server_port}")
