"""Every route, in the order in which the documentation lists them."""

from api.routes import history, referee, server, tables

ROUTES = [route for topic in (tables, history, referee, server) for route in topic.route.declared]
