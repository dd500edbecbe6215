"""Problem 1: three weather forecasters and their log scores."""
