"""Reading and writing tables. docs/storage.md describes what is stored."""
