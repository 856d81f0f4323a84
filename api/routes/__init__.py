"""Every route, in the order in which the documentation lists them."""

from api.routes import audit, history, operator, referee, server, tables

TOPICS = (tables, history, audit, referee, operator, server)
ROUTES = [route for topic in TOPICS for route in topic.route.declared]
