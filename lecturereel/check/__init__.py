"""Finds faults of layout and script without encoding anything."""
