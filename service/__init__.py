"""The event store on Redis, and every command and query that runs on it."""
