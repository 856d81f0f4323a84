"""The HTTP routes and their OpenAPI document."""

# Set in a request's WSGI environment if its body did not all arrive. The server then hangs up.
CUT_SHORT = "tapete.cut_short"
