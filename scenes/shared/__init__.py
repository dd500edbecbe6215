"""What several of this lecture's scenes draw or read."""
