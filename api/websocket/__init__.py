"""The WebSocket: a second adapter, beside the routes, over the same commands and queries."""
