"""Piper voices: finding one, and speaking with it."""
