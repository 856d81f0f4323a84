"""A table from its creation to its close: seats, clocks and rounds, the same for every game."""
