"""Generating the data anew in rounds, from offline to online."""
