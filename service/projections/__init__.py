"""What the workers derive from the logs: listings, the archive, ratings and webhooks."""
