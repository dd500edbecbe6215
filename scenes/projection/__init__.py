"""The nearest model to the data: the m-projection."""
