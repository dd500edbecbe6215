"""Which source files a piece of code can reach, found by reading its imports rather than running them."""

import os
import re
import sys
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.machinery import PathFinder
from pathlib import Path

from scenes.spec import BUILT_IN

ROOT = BUILT_IN.parent
PACKAGES = ("lecturereel", "scenes", "mathcore", "assets")
_IMPORT = re.compile(rb"^[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import[ \t]+(\([^)]*\)|.*)", re.MULTILINE)
_NOT_INPUTS = ("__pycache__", "media", "out", "en.toml", "ko.toml", "lecture.toml")


@cache
def source_of(path: Path) -> bytes:
    """Read once, so that one run sees one version of each file."""
    return path.read_bytes()


def folder_files(folder: Path) -> Iterator[Path]:
    """A scene's code and data: all but its scripts, hidden files and rendered output."""
    for directory, folders, files in os.walk(folder):
        here = Path(directory)
        folders[:] = [
            name for name in folders if _is_input(name) and not (here / name / "manifest.json").exists()
        ]
        yield from (here / name for name in files if _is_input(name))


def _is_input(name: str) -> bool:
    return name not in _NOT_INPUTS and not name.startswith((".", "#")) and not name.endswith("~")


@cache
def _module_files(module: str) -> tuple[Path, ...]:
    """The files that importing `module` runs. A library counts by its top file, which an upgrade rewrites."""
    top, *rest = module.split(".")
    if top in PACKAGES:
        base = ROOT / top
    elif top in sys.stdlib_module_names or not (found := PathFinder.find_spec(top)) or not found.origin:
        return ()
    else:
        base = (
            Path(found.origin).parent
            if found.submodule_search_locations
            else Path(found.origin).with_suffix("")
        )
        if base.parent.name in ("site-packages", "dist-packages"):
            return (Path(found.origin),)
    stems = [base.joinpath(*rest[:depth]) for depth in range(len(rest) + 1)]
    return tuple(
        file for stem in stems for file in (stem / "__init__.py", stem.with_suffix(".py")) if file.is_file()
    )


def is_ours(path: Path) -> bool:
    return path.is_relative_to(ROOT) and path.relative_to(ROOT).parts[0] in PACKAGES


def is_library(path: Path) -> bool:
    return not is_ours(path) and ("site-packages" in path.parts or "dist-packages" in path.parts)


@cache
def _imported_by(path: Path) -> frozenset[Path]:
    if path.suffix != ".py" or is_library(path):
        return frozenset()
    files: set[Path] = set()
    ours = is_ours(path)
    for package, names in _IMPORT.findall(source_of(path)):
        listed = [
            name.decode() for name in re.findall(rb"(?:^|[,(])\s*([\w.]+)", re.sub(rb"#.*", b"", names))
        ]
        for module in [f"{package.decode()}.{name}" for name in listed or [""]] if package else listed:
            # Relative imports stay within a scene's folder, and our own libraries count by their versions.
            if not module.startswith(".") and (not ours or module.partition(".")[0] in PACKAGES):
                files.update(_module_files(module.rstrip(".")))
    return frozenset(files)


def reachable(roots: Iterable[Path], without: Iterable[Path] = ()) -> list[Path]:
    """`roots` and all that they import, even inside functions, except within the folders `without`."""
    barred = tuple(f"{folder}{os.sep}" for folder in without)
    found, pending = set(), set(roots)
    while pending:
        found.add(path := pending.pop())
        pending |= {file for file in _imported_by(path) - found if not str(file).startswith(barred)}
    return sorted(found, key=str)
