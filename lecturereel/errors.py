"""Failures that reach the user as a message, never as a traceback."""

from scenes.errors import InputError

__all__ = ["BuildError", "InputError"]


class BuildError(Exception):
    """A render, check or export failed although its input was valid. Exit status 1."""
