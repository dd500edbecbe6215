"""What every scene has, whether it comes from a scene folder or from a plain Manim file."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from lecturereel.script.script import Template
from lecturereel.tables import Table

if TYPE_CHECKING:
    from lecturereel.running.workers import Task

T = TypeVar("T")


class SceneSource(ABC):
    """Nothing here imports Manim, but `scene_class`. A copy has imported none of the scene's code."""

    folder: Path
    """The working folder of its code. What it reads is named relative to this."""

    @property
    @abstractmethod
    def id(self) -> str: ...

    @property
    @abstractmethod
    def path(self) -> Path:
        """The folder or the file, as messages name it."""

    @property
    @abstractmethod
    def languages(self) -> list[str]:
        """Those that it can be rendered in."""

    @property
    def built_in(self) -> bool:
        return False

    @property
    def tables(self) -> Mapping[str, type[Table]]:
        """The tables of the lecture file that it takes."""
        return {}

    @property
    def reads(self) -> list[str]:
        """Every `table.key` that it sees."""
        return []

    @property
    def renamed(self) -> Mapping[str, str]:
        """The present names of its script's old keys."""
        return {}

    def file_of(self, module: str) -> str | None:
        """Where a module that defines one of `tables` came from."""
        return None

    def task(self, run: Callable[[Callable[[int], None]], T]) -> "Task[T]":
        """For a worker: `run`, which calls the scene's code."""
        from lecturereel.running.workers import Task

        return Task(run, alone=not self.built_in)

    @abstractmethod
    def template(self, lang: str) -> Template:
        """Its script. InputError if it has none."""

    @abstractmethod
    def beats(self, lang: str) -> list[str] | None:
        """None if only running the scene tells."""

    @abstractmethod
    def running(self) -> AbstractContextManager[None]:
        """Wrap any call of the scene's code in this."""

    @abstractmethod
    def scene_class(self) -> Any: ...
