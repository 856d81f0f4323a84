"""What runs by itself: the follower, the clocks and the bots."""
