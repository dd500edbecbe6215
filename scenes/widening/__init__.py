"""A narrow model trained on wide data."""
