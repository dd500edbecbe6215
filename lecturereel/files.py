"""Writing files so that a final name never holds half of one."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from lecturereel.errors import InputError

PARTIAL_PREFIX = ".lecturereel-partial-"


def partial_path(path: Path) -> Path:
    """A hidden name beside `path` with the same suffix, private to this process."""
    return path.with_name(f"{PARTIAL_PREFIX}{os.getpid()}-{path.name}")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a temporary path that takes the place of `path` if the block succeeds."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = partial_path(path)
    try:
        yield partial
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def write_text(path: Path, text: str) -> None:
    with replacing(path) as partial:
        partial.write_text(text, encoding="utf-8", newline="\n")


def numbered_names(path: Path, tag: str) -> Iterator[Path]:
    """NAME.TAG-1, NAME.TAG-2 and so on, each with the same suffix."""
    return (path.with_stem(f"{path.stem}.{tag}-{number}") for number in count(1))


def back_up(path: Path) -> Path:
    """Copy a file to the first free name of NAME.backup-1, -2 and so on."""
    backup = next(name for name in numbered_names(path, "backup") if not os.path.lexists(name))
    with replacing(backup) as partial:
        shutil.copy2(path, partial)
    return backup


def require_writable(folder: Path, option: str) -> None:
    """Refuse, before any work and without making it, a folder that could not be written."""
    nearest = next(path for path in (folder, *folder.absolute().parents) if os.path.lexists(path))
    if not nearest.is_dir():
        raise InputError(f"{option}: {nearest} is a file, not a folder. Choose another.")
    if not os.access(nearest, os.W_OK | os.X_OK):
        raise InputError(f"{option}: you may not write to {nearest}. Choose another folder.")
