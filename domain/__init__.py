"""Cards, the four games, the life of a table and the fair deal. No I/O, clock or global RNG."""
