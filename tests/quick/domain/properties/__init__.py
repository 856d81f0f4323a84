"""What must hold of every game in the registry. A new game adds a line to `card_locations`."""
