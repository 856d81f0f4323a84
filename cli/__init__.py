"""The `tapete` command, which wires the other packages together."""
