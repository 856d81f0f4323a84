"""The only code that knows a table or a column of the database, SQLite or PostgreSQL."""
