"""Training the Escoba network against itself and assorted rivals. Run it as a module."""
