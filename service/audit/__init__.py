"""Records and their checks, which need no server; and disputes, findings and rulings."""
