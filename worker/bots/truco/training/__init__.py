"""Learning the strategy that `expert` plays."""
