"""Problem 4: a town map goes stale, and when you measure decides what you see."""
