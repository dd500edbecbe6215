"""Failures that reach the user as a message, never as a traceback."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from lecturereel.shell import join_command


class InputError(Exception):
    """Bad input. The message names the key or file, the cause and the way to fix it. Exit status 2."""


def suggest(word: str, choices: Iterable[str]) -> str:
    """A sentence that offers the nearest choice, or all of them when none is near."""
    from difflib import get_close_matches

    options = list(choices)
    nearest = get_close_matches(word.lower(), options, n=1, cutoff=0.55)
    if nearest:
        return f"Did you mean '{nearest[0]}'?"
    return f"Choose from: {', '.join(options)}." if options else "There is none to choose from."


class BuildError(Exception):
    """A render, check or export failed although its input was valid. Exit status 1."""


@contextmanager
def blaming(folder: Path, failure: type[Exception] = BuildError) -> Iterator[None]:
    """Report an error in a scene's code by the last line of that scene that ran."""
    try:
        yield
    except (InputError, BuildError):
        raise
    except (Exception, SystemExit) as error:
        from traceback import extract_tb

        frames = [
            frame for frame in extract_tb(error.__traceback__) if Path(frame.filename).is_relative_to(folder)
        ]
        if isinstance(error, OSError) and not isinstance(error, FileNotFoundError):
            raise BuildError(f"{folder.name} failed: {error.strerror or error}.") from error
        if isinstance(error, SyntaxError):
            place = f"\n  {error.filename}, line {error.lineno}: {(error.text or '').strip()}"
        else:
            place = "".join(
                f"\n  {frame.filename}, line {frame.lineno}: {frame.line}" for frame in frames[-1:]
            )
        if isinstance(error, ImportError) and (error.name or "").partition(".")[0] in ("scenes", "assets"):
            place += (
                f"\nIf it was written for version 0.1, run: lecturereel upgrade {join_command(str(folder))}"
            )
        raise failure(f"{folder.name} failed: {type(error).__name__}: {error}{place}") from error
