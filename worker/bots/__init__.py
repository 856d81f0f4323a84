"""The bots. Each knows only what its seat may see, and has random numbers of its own."""
