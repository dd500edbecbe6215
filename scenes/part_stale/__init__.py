"""The title card of the part on stale data."""
