"""The error for a user's mistake."""

from collections.abc import Iterable


class InputError(Exception):
    """Bad input. The message names the key or file, the cause and the way to mend it. Exit status 2."""


def suggest(word: str, choices: Iterable[str]) -> str:
    """A sentence that offers the nearest choice, or all of them when none is near."""
    from difflib import get_close_matches

    options = list(choices)
    nearest = get_close_matches(word.lower(), options, n=1, cutoff=0.55)
    if nearest:
        return f"Did you mean '{nearest[0]}'?"
    return f"Choose from: {', '.join(options)}." if options else "There is none to choose from."
