"""The Flask application: the HTTP routes, their OpenAPI document, and the web page."""

# Set in the WSGI environment if a body did not all arrive, so that the server can hang up.
BODY_UNREAD = "tapete.body_unread"
