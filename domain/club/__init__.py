"""A club: who belongs to it, in what role, and the invitation by which they join."""
