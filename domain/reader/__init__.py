"""Reading cards and moves as people write them, for the referee and for `tapete play`."""
