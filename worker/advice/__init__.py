"""Making hints and reviews. What each game must supply for them is in `adviser.py`."""
