"""A tournament: its entries, its draw, its matches and its standings."""
