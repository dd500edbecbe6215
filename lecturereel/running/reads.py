"""What a scene has read, and whether that is still the same.

A read is named `kind:subject`, with paths relative to the scene's folder. Its state is empty if there was
nothing to read, so that a file which appears later counts as a change too.
"""

# A run with nothing to do looks at a thousand paths, and pathlib is slow.
# ruff: noqa: PTH111, PTH115, PTH116, PTH118

import os
import stat
import sys
from collections.abc import Callable, Iterator, Mapping
from importlib.machinery import PathFinder
from pathlib import Path

from lecturereel.assets import ENGINE
from lecturereel.digest import digest, file_digest

Reads = dict[str, str]

LARGEST_HASHED = 64_000_000
"""Bytes. A larger file is judged by its size and times, so that a run with nothing to do stays quick."""
_ANCHORS = {
    "<lecturereel>": str(ENGINE.parent),
    "<python>": sys.base_prefix,
    "<home>": os.path.expanduser("~"),
}
_IMPORT_PATH = sys.path[:]
"""As the command was started, without any scene's folders."""


def _file_state(path: str) -> str:
    status = os.stat(path)
    if not stat.S_ISREG(status.st_mode):
        return "not a file"
    if status.st_size > LARGEST_HASHED:
        return digest(status.st_size, status.st_mtime_ns, status.st_ctime_ns)
    return file_digest(Path(path))


def _listing_state(path: str) -> str:
    with os.scandir(path) as entries:
        return digest(
            sorted((entry.name, entry.is_dir()) for entry in entries if entry.name != "__pycache__")
        )


def _link_state(path: str) -> str:
    return digest(os.readlink(path))


def _module_origin(name: str) -> str | None:
    """Where PYTHONPATH, or the folder that the command runs in, provides this module."""
    spec = PathFinder.find_spec(name, _IMPORT_PATH)
    return (spec.origin or next(iter(spec.submodule_search_locations or ()), None)) if spec else None


def is_from_import_path(name: str, place: str) -> bool:
    """Whether a running scene got the module from there, and not from a folder of its own."""
    added = sys.path[: len(sys.path) - len(_IMPORT_PATH)]
    is_ours = Path(place).is_relative_to(ENGINE.parent)
    return not is_ours and place == _module_origin(name) and not PathFinder.find_spec(name, added)


def _library_state(name: str) -> str:
    """By the times of its top files, which an upgrade rewrites."""
    spec = PathFinder.find_spec(name)
    if spec is None:
        return ""
    folders = spec.submodule_search_locations
    files = (
        [file for folder in folders for file in Path(folder).glob("*.py")]
        if folders
        else [Path(spec.origin or "")]
    )
    return digest(sorted((file.name, file.stat().st_mtime_ns) for file in files))


def _variable_state(name: str) -> str:
    return digest(os.environ[name])[:8] if name in os.environ else ""


_STATES: dict[str, Callable[[str], str]] = {
    "file": _file_state,
    "listing": _listing_state,
    "link": _link_state,
    "module": lambda name: digest(_module_origin(name)),
    "library": _library_state,
    "env": _variable_state,
}
PATH_KINDS = ("file", "listing", "link")


def state_of(kind: str, subject: str) -> str:
    try:
        return _STATES[kind](subject)
    except (OSError, ValueError):
        return ""


def is_read(name: str) -> bool:
    return name.partition(":")[0] in _STATES and ":" in name


def portable_name(path: str, folder: str) -> str:
    """Output folders record these names, so they hide the user's name and where things are installed."""
    for anchor, place in _ANCHORS.items():
        if Path(path).is_relative_to(place) and not Path(folder).is_relative_to(place):
            return f"{anchor}/{Path(path).relative_to(place).as_posix()}"
    try:
        return Path(os.path.relpath(path, folder)).as_posix()
    except ValueError:  # another drive
        return path


def _resolved(name: str, folder: Path) -> tuple[str, str]:
    kind, _, subject = name.partition(":")
    if kind not in PATH_KINDS:
        return kind, subject
    first, _, rest = subject.partition("/")
    start, subject = (_ANCHORS[first], rest) if first in _ANCHORS else (str(folder), subject)
    return kind, os.path.normpath(os.path.join(start, subject))


def paths_of(reads: Mapping[str, str], folder: Path) -> Iterator[Path]:
    places = (_resolved(name, folder) for name in reads if is_read(name))
    return (Path(subject) for kind, subject in places if kind in PATH_KINDS)


def described(name: str) -> str:
    """A read, or any other input, as a summary names it."""
    if not is_read(name):
        return name
    kind, _, subject = name.partition(":")
    if kind == "file":
        return "code" if subject.endswith(".py") else subject
    wording = {
        "listing": "the files in {}",
        "link": "{}",
        "module": "code",
        "library": "libraries",
        "env": "${}",
    }
    return wording[kind].format(subject)


class Disk:
    """Looks at each file once, however many scenes read it."""

    def __init__(self) -> None:
        self._states: dict[tuple[str, str], str] = {}

    def changed(self, reads: Mapping[str, str], folder: Path) -> Iterator[str]:
        for name, state in reads.items():
            if (place := _resolved(name, folder)) not in self._states:
                self._states[place] = state_of(*place)
            if self._states[place] != state:
                yield name
