"""Moving tables between servers, as an export. See docs/operator/backup.md."""
