"""A reward multiplies the model, and narrows it."""
