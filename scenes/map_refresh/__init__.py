"""A town changes under its map, and when you measure decides what you see."""
