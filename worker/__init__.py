"""What runs by itself: the feed follower, the clocks and the bots."""
