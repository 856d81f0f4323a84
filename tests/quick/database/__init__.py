"""One contract for both databases: each test here runs on SQLite and on PostgreSQL."""
