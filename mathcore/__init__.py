"""The mathematics: pure functions over NumPy arrays, in nats. No I/O and no Manim."""
