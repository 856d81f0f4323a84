"""Moving tables between servers, as an export. See docs/backup.md."""
