"""Mixing and multiplying as two straight paths between distributions."""
