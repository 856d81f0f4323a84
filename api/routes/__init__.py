"""One blueprint a topic. A view calls one service function and returns its result."""
