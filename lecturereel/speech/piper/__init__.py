"""Piper voices: finding one, tuning its network, and speaking with it."""
