"""One Scene of a plain Manim file. Only workers run the file's code."""

import sys
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import cached_property
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

from lecturereel.errors import InputError
from lecturereel.lecture.source import SceneSource, T
from lecturereel.running.modules import ModuleSpace
from lecturereel.script.script import LANGUAGES, Template

if TYPE_CHECKING:
    from lecturereel.running.workers import Task


@dataclass(frozen=True)
class PlainSource(SceneSource):
    folder: Path
    file_name: str
    class_name: str = ""
    """Empty while the file's classes are not known."""

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.folder, self.file_name, self.class_name)

    @property
    def id(self) -> str:
        return self.class_name

    @property
    def path(self) -> Path:
        return self.folder / self.file_name

    @property
    def languages(self) -> list[str]:
        return list(LANGUAGES)

    def task(self, run: Callable[[Callable[[int], None]], T]) -> "Task[T]":
        from lecturereel.running.workers import task_with_manim_cfg

        has_config = (self.folder / "manim.cfg").is_file()
        return task_with_manim_cfg(self.folder, run) if has_config else super().task(run)

    def lacks(self, what: str) -> InputError:
        return InputError(
            f"{self.file_name}:{self.id} is a plain Manim scene, so it has no {what}. "
            "`lecturereel new NAME` starts a scene that has."
        )

    def template(self, lang: str) -> Template:
        raise self.lacks("script")

    def beats(self, lang: str) -> None:
        return None

    @cached_property
    def _space(self) -> ModuleSpace:
        return ModuleSpace(None, (self.folder,))

    def running(self) -> AbstractContextManager[None]:
        return self._space.entered(self.folder)

    def _module(self) -> ModuleType:
        name = self.path.stem
        if name in sys.modules or name in sys.stdlib_module_names or "." in name:
            name = "_plain_file"
        spec = spec_from_file_location(name, self.path, loader=SourceFileLoader(name, str(self.path)))
        assert spec and spec.loader
        module = sys.modules[name] = module_from_spec(spec)
        spec.loader.exec_module(module)
        return module

    def classes(self) -> dict[str, Any]:
        """Run the file, and give the Scenes that it defines, in order. Call it once, within `running`."""
        from manim import Scene

        module = self._module()
        names: dict[type, str] = {}
        for name, value in vars(module).items():
            is_scene = isinstance(value, type) and issubclass(value, Scene) and name.isidentifier()
            if is_scene and value.__module__ == module.__name__:
                names[value] = name if name == value.__name__ else names.get(value, name)
        return {name: value for value, name in names.items()}

    def scene_class(self) -> Any:
        if (found := self.classes().get(self.class_name)) is None:
            raise InputError(f"{self.path}: no longer defines {self.class_name}. Run again.")
        return found
