"""Reading and judging referee scripts."""
