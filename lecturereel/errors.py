"""Failures that reach the user as a message, never as a traceback."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from lecturereel.shell import join_command


class _Failure(Exception):
    sources: tuple[Path, ...] = ()
    """What a scene had read, or looked for, when it failed."""


class InputError(_Failure):
    """Bad input. The message names the key or file, the cause and the way to fix it. Exit status 2."""


def suggest(word: str, choices: Iterable[str]) -> str:
    """A sentence that offers the nearest choice, or all of them when none is near."""
    from difflib import get_close_matches

    options = list(choices)
    nearest = get_close_matches(word.lower(), options, n=1, cutoff=0.55)
    if nearest:
        return f"Did you mean '{nearest[0]}'?"
    return f"Choose from: {', '.join(options)}." if options else "There is none to choose from."


class BuildError(_Failure):
    """A render, check or export failed although its input was valid. Exit status 1."""


@contextmanager
def blaming(source: Path, failure: type[Exception] = BuildError) -> Iterator[None]:
    """Report an error in a scene's code by the last line of that scene that ran.

    `source` is the scene's folder, or its file. The files beside that count as the scene's too.
    """
    try:
        yield
    except InputError as error:
        if source.is_dir():
            raise
        raise InputError(f"{source.name}: {error}{_place(error, source.parent)}") from error
    except BuildError:
        raise
    except (Exception, SystemExit) as error:
        folder = source if source.is_dir() else source.parent
        place = _place(error, folder)
        if isinstance(error, OSError) and error.errno and not isinstance(error, FileNotFoundError):
            raise BuildError(f"{source.name} failed: {error.strerror}.{place}") from error
        missing = (error.name or "").partition(".")[0] if isinstance(error, ImportError) else None
        if source == folder and missing in ("scenes", "assets"):
            place += (
                f"\nIf it was written for version 0.1, run: lecturereel upgrade {join_command(str(folder))}"
            )
        raise failure(f"{source.name} failed: {type(error).__name__}: {error}{place}") from error


def _place(error: BaseException, folder: Path) -> str:
    from traceback import extract_tb

    def is_users(file: Path) -> bool:
        """The folder may also hold a virtual environment, or this engine."""
        is_inside = file.is_relative_to(folder) and "site-packages" not in file.relative_to(folder).parts
        return is_inside and not file.is_relative_to(Path(__file__).parent)

    if isinstance(error, SyntaxError):
        return f"\n  {error.filename}, line {error.lineno}: {(error.text or '').strip()}"
    frames = [frame for frame in extract_tb(error.__traceback__) if is_users(Path(frame.filename))]
    return "".join(f"\n  {frame.filename}, line {frame.lineno}: {frame.line}" for frame in frames[-1:])
