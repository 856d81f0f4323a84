"""Training the Brisca networks by self-play."""
