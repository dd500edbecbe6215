"""The lecture's title and its questions."""
