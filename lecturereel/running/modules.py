"""Runs a scene's code as if it were alone: in its own folder, with modules that no other scene sees."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, chdir, contextmanager
from functools import cache
from importlib.machinery import ExtensionFileLoader, ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import module_from_spec
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from lecturereel.assets import ASSETS, DEFAULT_LECTURE, ENGINE
from lecturereel.patching import patched

LECTURE_PACKAGE = "scenes"
"""The name by which a scene imports from its lecture's folder, whatever that folder is called."""
OWN_PACKAGE = "_own_scene"

_LECTURE_PREFIX = f"{DEFAULT_LECTURE}{os.sep}"
_get_code = SourceFileLoader.get_code


@cache
def _installed_folders() -> tuple[str, ...]:
    sites = [
        path
        for path in map(Path, sys.path)
        if path.name in ("site-packages", "dist-packages") or (path / "numpy" / "version.py").exists()
    ]
    folders = (*sites, Path(os.__file__).parent, Path(sys.base_prefix, "DLLs"), ENGINE, ASSETS)
    return tuple({f"{form}{os.sep}" for folder in folders for form in (folder.absolute(), folder.resolve())})


def is_installed(path: str) -> bool:
    """Whether an absolute path is within Python, a library or this engine, which count by their versions."""
    path += os.sep
    return path.startswith(_installed_folders()) and not path.startswith(_LECTURE_PREFIX)


def location(module: object) -> str | None:
    spec = getattr(module, "__spec__", None)
    if spec is None or spec.has_location:
        return spec and spec.origin
    return next(iter(spec.submodule_search_locations or ()), None)


def family(package: str) -> dict[str, ModuleType]:
    """A loaded package and its loaded modules."""
    names = [name for name in list(sys.modules) if name.partition(".")[0] == package]
    return {name: sys.modules[name] for name in names}


def package_at(name: str, folder: Path) -> ModuleType:
    spec = ModuleSpec(name, None, is_package=True)
    spec.submodule_search_locations = [str(folder)]
    return module_from_spec(spec)


def _code_from_source(loader: SourceFileLoader, name: str) -> CodeType | None:
    """Bytecode is judged by size and whole seconds, which two versions of a file can share."""
    if is_installed(loader.path):
        return _get_code(loader, name)
    return loader.source_to_code(loader.get_data(loader.path), loader.path)


def _is_source(package: str) -> bool:
    """Whether the package is a scene's own, and can be unloaded. Compiled modules cannot."""
    place = location(sys.modules.get(package))
    if place is None or is_installed(place):
        return False
    loaders = (getattr(module, "__loader__", None) for module in family(package).values())
    return not any(isinstance(loader, ExtensionFileLoader) for loader in loaders)


class ModuleSpace:
    """The modules that some scene code has imported. They are in `sys.modules` only while that code runs."""

    def __init__(self, lecture: Path | None, search: tuple[Path, ...] = (), own: Path | None = None) -> None:
        """`search` goes first on the import path. `own` is the folder of a scene from outside the lecture.

        Without `lecture`, no name is given a meaning, so the code may have its own package `scenes`.
        """
        self._folders = lecture, search, own
        self._path = [str(folder) for folder in search]
        self._modules: dict[str, ModuleType] = {}
        self._entered = False
        if own:
            self._modules[OWN_PACKAGE] = package_at(OWN_PACKAGE, own)
        found = PathFinder.find_spec(LECTURE_PACKAGE, self._path) if own or not lecture else None
        if lecture and not found:
            self._modules[LECTURE_PACKAGE] = package_at(LECTURE_PACKAGE, lecture)
        elif found and found.loader is None:  # it has no __init__.py, so in a clone ours would be preferred
            self._modules[LECTURE_PACKAGE] = package_at(LECTURE_PACKAGE, search[0] / LECTURE_PACKAGE)

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy starts empty."""
        return ModuleSpace, self._folders

    def file_of(self, module: str) -> str | None:
        return location(self._modules.get(module) or sys.modules.get(module))

    @contextmanager
    def entered(self, folder: Path) -> Iterator[None]:
        with ExitStack() as stack:
            if not self._entered:
                stack.enter_context(self._loaded())
            if self._path:  # our own lecture keeps its bytecode, for a quick start
                stack.enter_context(patched(SourceFileLoader, "get_code", _code_from_source))
            stack.enter_context(chdir(folder))
            yield

    @contextmanager
    def _loaded(self) -> Iterator[None]:
        _installed_folders()  # before the scene's folders join the path
        packages = {name for name in self._modules if "." not in name} | {LECTURE_PACKAGE}
        hidden = {
            name: sys.modules.pop(name) for top in packages & sys.modules.keys() for name in family(top)
        }
        before, path = set(sys.modules), sys.path[:]
        sys.modules.update(self._modules)
        sys.path[:0] = self._path
        self._entered = True
        try:
            yield
        finally:
            self._entered = False
            added = sys.modules.keys() - before
            packages |= {name for name in added - packages if "." not in name and _is_source(name)}
            self._modules = {n: sys.modules.pop(n) for n in added if n.partition(".")[0] in packages}
            sys.modules.update(hidden)
            self._path = [entry for entry in sys.path if entry in self._path or entry not in path]
            sys.path[:] = path
