"""The referee: a round that someone wrote down, played through the same rules as a table's."""
