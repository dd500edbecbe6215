"""Records what a scene reads while it runs, as a compiler records its includes."""

# The hooks see plain strings, and must not call the pathlib that they are watching.
# ruff: noqa: PTH100, PTH112, PTH113, PTH114, PTH118, PTH119, PTH120

import builtins
import importlib
import os
import re
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from importlib.util import source_from_cache
from multiprocessing.process import BaseProcess
from pathlib import Path
from types import CodeType
from typing import Any

from lecturereel.errors import BuildError, InputError
from lecturereel.patching import patched
from lecturereel.running.modules import family, is_installed, location
from lecturereel.running.reads import (
    PATH_KINDS,
    Reads,
    is_from_import_path,
    paths_of,
    portable_name,
    state_of,
)
from lecturereel.shell import split_command

_KEYED_LIBRARIES = {"lecturereel", "manim", "numpy", "scipy", "PIL", "pydantic", "svgelements"}
"""They count by their versions, and read files only through Python."""
_COMPILED_READERS = {"PIL.ImageFont"}
"""The exceptions among those."""
_SYSTEM = ("/proc/", "/sys/", "/dev/")
_PLUMBING = (
    "<frozen importlib",
    "<frozen os>",
    "<frozen _collections_abc>",
    "<frozen posixpath>",
    "<frozen ntpath>",
    __file__,
)
_FINDERS = ("<frozen import", os.path.join(os.path.dirname(importlib.__file__), "metadata"))
"""They list every folder on the import path, in search of modules and of installed packages."""
_LOOKS = [
    (os, "stat"),
    (os, "access"),
    *((os.path, name) for name in ("exists", "lexists", "isfile", "isdir")),
]
"""Ways to ask about a file that raise no audit event."""
_OTHER_PROGRAMS = ("subprocess.Popen", "os.system", "os.posix_spawn", "os.fork", "ctypes.dlopen")
_EVENTS = {
    "open",
    "os.listdir",
    "os.scandir",
    "exec",
    "sqlite3.connect",
    "tempfile.mkdtemp",
    *_OTHER_PROGRAMS,
}
_NOT_DATA = re.compile(r"[.#].*|.*~|__pycache__|out|(en|ko|lecture)\.toml")

_active: "ReadRecorder | None" = None


@cache
def _install_hook() -> None:
    """An audit hook cannot be removed, so there is one, which serves whichever recorder is active."""

    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if event in _EVENTS and _active:
            _active.unobserved(_active.on_event, event, arguments)

    sys.addaudithook(hook)


def _caller(skipped: tuple[str, ...]) -> str:
    """The file of the nearest caller that is not one of `skipped`."""
    frame = sys._getframe()
    while frame.f_back and frame.f_code.co_filename.startswith(skipped):
        frame = frame.f_back
    return frame.f_code.co_filename


def _scene_is_calling() -> bool:
    file = _caller((*_PLUMBING, os.path.dirname(importlib.__file__)))
    return not file.startswith("<") and not is_installed(file)


def _literals(code: CodeType) -> Iterator[str]:
    pending: list[Any] = [code]
    while pending:
        if isinstance(constant := pending.pop(), str):
            yield constant
        elif isinstance(constant, CodeType | tuple):
            pending += constant.co_consts if isinstance(constant, CodeType) else constant


class ReadRecorder:
    def __init__(self, folder: Path, ignored: Sequence[Path] = (), owns_folder: bool = True) -> None:
        """`owns_folder` is false for a scene that is one file among others."""
        self._folder, self._owns_folder = str(folder), owns_folder
        self._ignored = (*_SYSTEM, *(f"{path}{os.sep}" for path in ignored))
        self._temporary = tempfile.gettempdir()
        self._seen: dict[tuple[str, str], str] = {}
        self._written: set[str] = set()
        self._mentioned: set[str] = set()
        self._imported: set[str] = set()
        self._reads_unseen = self._busy = False

    @contextmanager
    def recording(self) -> Iterator[None]:
        global _active
        _install_hook()
        with ExitStack() as patches:
            for owner, name in _LOOKS:
                patches.enter_context(self._watching(owner, name, self._on_look))
            patches.enter_context(self._watching(os, "readlink", self._on_link))
            patches.enter_context(self._watching(os.path, "realpath", self._on_link))
            patches.enter_context(self._watching(BaseProcess, "start", self._on_process))
            patches.enter_context(self._watching(builtins, "__import__", self._on_import))
            patches.enter_context(self._watching(type(os.environ), "__getitem__", self._on_variable))
            patches.enter_context(patched(sys, "meta_path", [self, *sys.meta_path]))
            _active = self
            try:
                yield
            finally:
                _active = None
        self._note_packages()

    @contextmanager
    def telling_failures(self) -> Iterator[None]:
        """A scene that fails has no key, but --watch must still follow what it read."""
        try:
            yield
        except (BuildError, InputError) as error:
            error.sources = tuple(paths_of(self.reads(), Path(self._folder)))
            raise

    def unobserved(self, note: Callable[..., None], *arguments: Any) -> None:
        """Taking a note reads files too."""
        if not self._busy:
            self._busy = True
            try:
                note(*arguments)
            finally:
                self._busy = False

    def _watching(self, owner: Any, name: str, note: Callable[..., None]) -> Any:
        original = getattr(owner, name)

        def watched(*arguments: Any, **options: Any) -> Any:
            if arguments and _active is self and options.get("dir_fd") is None:
                self.unobserved(note, *arguments)
            return original(*arguments, **options)

        return patched(owner, name, watched)

    def _path(self, given: Any) -> str | None:
        if not isinstance(given, str | bytes | os.PathLike):
            return None
        path = os.fsdecode(given)
        before, up, after = path.rpartition(f"{os.sep}{os.pardir}{os.sep}")
        if up and os.name == "posix" and self._note_links(before):  # there, `link/..` is the target's parent
            path = f"{os.path.realpath(before)}{up}{after}"
        path = os.path.abspath(path)
        is_ignored = is_installed(path) or f"{path}{os.sep}".startswith(self._ignored)
        return None if is_ignored or path == self._temporary else path

    def _note_links(self, path: str) -> bool:
        """Once a path is resolved, what is read no longer shows that a link led there."""
        links = [part for part in (Path(path), *Path(path).parents) if os.path.islink(part)]
        for link in links:
            self._note("link", link)
        return bool(links)

    def _note(self, kind: str, subject: Any) -> None:
        subject = self._path(subject) if kind in PATH_KINDS else subject
        if subject and (kind, subject) not in self._seen and subject not in self._written:
            self._seen[kind, subject] = state_of(kind, subject)

    def _on_look(self, path: Any, *_: Any) -> None:
        self._note("file", path)

    def _on_link(self, path: Any, *_: Any) -> None:
        self._note_links(os.fsdecode(path))

    def _on_process(self, *_: Any) -> None:
        self._reads_unseen = True

    def _on_variable(self, _: Any, name: str) -> None:
        if _scene_is_calling():
            self._note("env", name)

    def _on_import(self, name: str, _: Any = None, __: Any = None, names: Any = (), level: int = 0) -> None:
        if not level and _scene_is_calling():
            self._reads_unseen |= bool(
                {name, *(f"{name}.{each}" for each in names or ())} & _COMPILED_READERS
            )
            self._imported.add(name.partition(".")[0])

    def find_spec(self, name: str, path: Iterable[str] | None = None, target: Any = None) -> None:
        """Finds nothing, but notes where the module could be: one that is missing may appear."""

        def note() -> None:
            if _scene_is_calling() and name not in sys.stdlib_module_names:
                self._imported.add(name.partition(".")[0])
                for stem in (os.path.join(folder, name.rpartition(".")[2]) for folder in path or sys.path):
                    for candidate in (stem, f"{stem}.py", os.path.join(stem, "__init__.py")):
                        self._note("file", candidate)

        self.unobserved(note)

    def on_event(self, event: str, arguments: tuple[Any, ...]) -> None:
        subject: Any = arguments[0] if arguments else None
        if event == "open" and (path := self._path(subject)):
            if f"{os.sep}__pycache__{os.sep}" in path:
                with suppress(ValueError):
                    self._note("file", source_from_cache(path))
                return
            if not arguments[2] & (os.O_WRONLY | os.O_TRUNC):
                self._note("file", path)
            if arguments[2] & (os.O_WRONLY | os.O_RDWR):
                self._written.add(path)
        elif event in ("os.listdir", "os.scandir") and not _caller((__file__,)).startswith(_FINDERS):
            self._note("listing", os.curdir if subject is None else subject)
        elif event == "exec" and isinstance(subject, CodeType) and not subject.co_filename.startswith("<"):
            self._mentioned.update(_literals(subject) if self._path(subject.co_filename) else ())
        elif event == "sqlite3.connect":
            self._note("file", re.sub(r"^file:|\?.*", "", os.fsdecode(subject)))
        elif event == "tempfile.mkdtemp":
            self._ignored += (f"{os.path.abspath(subject)}{os.sep}",)
        elif event in _OTHER_PROGRAMS and (event != "ctypes.dlopen" or _scene_is_calling()):
            self._reads_unseen = True
            if event == "subprocess.Popen" and isinstance(arguments[1], list | tuple):
                self._mentioned.update(map(os.fsdecode, arguments[1]))
            elif event == "subprocess.Popen" and isinstance(arguments[1], str):  # as Windows reports it
                with suppress(ValueError):
                    self._mentioned.update(split_command(arguments[1]))

    def _note_packages(self) -> None:
        for name in self._imported - _KEYED_LIBRARIES - sys.stdlib_module_names:
            place = location(sys.modules.get(name))
            if name not in sys.modules or (place and is_installed(place)):
                self._note("library", name)
            elif place and is_from_import_path(name, place):
                self._note("module", name)
            files = [file for module in family(name).values() if (file := getattr(module, "__file__", None))]
            for file in files:  # some were loaded before the recording began
                self._note("file", file)
            self._reads_unseen |= name == "sqlite3" or any(not file.endswith(".py") for file in files)

    def _note_tree(self, top: str) -> None:
        for folder, folders, files in os.walk(top):
            self._note("listing", folder)
            folders[:] = [
                name
                for name in folders
                if not _NOT_DATA.fullmatch(name) and not Path(f"{folder}/{name}/manifest.json").exists()
            ]
            for name in files:
                if not _NOT_DATA.fullmatch(name):
                    self._note("file", os.path.join(folder, name))

    def _note_what_may_be_read(self) -> None:
        """Compiled libraries and other programs read unseen, so count all that the scene could hand them."""
        if self._owns_folder:
            self._note_tree(self._folder)
        for text in self._mentioned:
            for name in {text, *re.findall(r"[^\s\"'{}()]+\.\w+", text)}:
                path = os.path.abspath(os.path.join(self._folder, name))
                if os.path.isfile(path) and not _NOT_DATA.fullmatch(os.path.basename(path)):
                    self._note("file", path)
                elif re.search(r"\w", name) and not Path(name).is_absolute() and os.path.isdir(path):
                    self._note_tree(path)

    def reads(self) -> Reads:
        """What the scene has read. Data that it wrote itself counts as it left it."""
        if self._reads_unseen:
            self._note_what_may_be_read()
        touched = {*self._written, *map(os.path.dirname, self._written)}
        return {
            f"{kind}:{portable_name(subject, self._folder) if kind in PATH_KINDS else subject}": (
                state_of(kind, subject) if subject in touched and not subject.endswith(".py") else state
            )
            for (kind, subject), state in sorted(self._seen.items())
        }
