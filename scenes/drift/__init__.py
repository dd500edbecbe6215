"""The policy walks away from the data that it generated."""
