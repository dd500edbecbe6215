"""The recap of the part on stale data."""
