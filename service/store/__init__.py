"""Reading and writing tables. docs/contributor/storage.md describes what is stored."""
