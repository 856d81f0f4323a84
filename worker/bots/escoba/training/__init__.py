"""Training the Escoba network by self-play. Run it as a module."""
