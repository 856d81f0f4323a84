"""Stands between a page and its sockets, to stage what a network can do to them."""

import json

from tests.support.servers import wait_until


class Relay:
    """Make it before the page loads. It passes messages only while Playwright is being called."""

    def __init__(self, user, *, is_refusing=False):
        self.page, self.is_refusing = user.page, is_refusing
        self.hellos, self.commands, self.lost = [], [], []
        self.before_command = lambda command: None
        self._opened = self._deaf = 0
        self.page.route_web_socket("**/socket", self._connect)

    def go_deaf(self):
        """The page hears no more on the sockets that it has, and is not told so."""
        self._deaf = self._opened

    def wait_until(self, condition):
        wait_until(lambda: self.page.evaluate("true") and condition())

    def _connect(self, page):
        if self.is_refusing:
            page.close()
            return
        self._opened = number = self._opened + 1
        server = page.connect_to_server()

        def to_server(text):
            message = json.loads(text)
            if message["type"] == "hello":
                self.hellos.append(message)
            else:
                self.commands.append(message)
                self.before_command(message)
            server.send(json.dumps(message))

        def to_page(text):
            if number > self._deaf:
                page.send(text)
            else:
                self.lost.append(json.loads(text)["type"])

        page.on_message(to_server)
        server.on_message(to_page)
