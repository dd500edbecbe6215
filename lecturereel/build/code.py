"""Which source files a piece of code can reach, found by reading its imports rather than running them."""

import os
import re
import sys
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.machinery import PathFinder
from pathlib import Path

from lecturereel.lecture.spec import BUILT_IN

ROOT = BUILT_IN.parent
PACKAGES = ("lecturereel", "scenes", "mathcore")
_OUR_FOLDERS = tuple(f"{ROOT / package}{os.sep}" for package in PACKAGES)
_IMPORT = re.compile(rb"^[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import[ \t]+(\([^)]*\)|.*)", re.MULTILINE)
_NOT_INPUTS = ("__pycache__", "media", "out", "en.toml", "ko.toml", "lecture.toml")
_exists = cache(Path.is_file)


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
def _contents(folder: Path) -> dict[str, Path]:
    """The file of each module and subpackage of a package. A subpackage's need not exist."""
    subpackages = {path.name: path / "__init__.py" for path in folder.iterdir() if path.is_dir()}
    return subpackages | {path.stem: path for path in folder.glob("*.py")}


@cache
def _module_files(module: str) -> tuple[Path, ...]:
    """The files that importing `module` runs. A library counts by its top file, which an upgrade rewrites."""
    package, _, name = module.rpartition(".")
    if package:
        files = _module_files(package)
        if len(files) != module.count(".") or files[-1].name != "__init__.py" or is_library(files[-1]):
            return files
        found = _contents(files[-1].parent).get(name)
        return (*files, found) if found else files
    if name in PACKAGES:
        return (ROOT / name / "__init__.py",)
    spec = None if name in sys.stdlib_module_names else PathFinder.find_spec(name)
    return (Path(spec.origin),) if spec and spec.origin else ()


def is_ours(path: Path) -> bool:
    return str(path).startswith(_OUR_FOLDERS)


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
    return frozenset(filter(_exists, files))


def reachable(roots: Iterable[Path], without: Iterable[Path] = ()) -> list[Path]:
    """`roots` and all that they import, even inside functions, except within the folders `without`."""
    barred = tuple(f"{folder}{os.sep}" for folder in without)
    found, pending = set(), set(roots)
    while pending:
        found.add(path := pending.pop())
        pending |= {file for file in _imported_by(path) - found if not str(file).startswith(barred)}
    return sorted(found, key=str)
