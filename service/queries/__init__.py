"""Whatever reads: views, history, listings, and waiting for news."""
