"""One scene's folder, loaded without Manim, and the path from parameters to what the scene is handed."""

import importlib
import importlib.machinery
import importlib.util
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import Any, get_type_hints

from lecturereel.assets import DEFAULT_LECTURE
from lecturereel.errors import InputError
from lecturereel.script.script import Script, Template, reworded, settled
from lecturereel.script.timeline import Delivery
from lecturereel.tables import Outline, Table
from lecturereel.theme import DARK, Theme
from lecturereel.toml_input import read_toml

BUILT_IN = DEFAULT_LECTURE


@dataclass(frozen=True)
class Staging:
    """All that a scene is handed. It can reach nothing else, which makes its cache key complete."""

    facts: Any
    script: Script
    theme: Theme = DARK
    narrated: bool = True
    """False for clips: no captions, and no waiting for words."""
    captions: bool = True
    """Whether captions are drawn in the picture."""
    deliveries: Mapping[str, Delivery] = field(default_factory=dict)
    """The voice's timing by `beat.line`. Without it, lines are paced for reading."""


@dataclass(frozen=True)
class SceneSpec:
    folder: Path

    @property
    def id(self) -> str:
        return self.folder.name

    @property
    def built_in(self) -> bool:
        return self.folder.parent == BUILT_IN

    def module(self, name: str) -> ModuleType:
        package = f"scenes.{self.id}" if self.built_in else f"_own_scene_{self.id}"
        if not self.built_in and getattr(sys.modules.get(package), "__path__", None) != [str(self.folder)]:
            for loaded in [key for key in sys.modules if key.partition(".")[0] == package]:
                del sys.modules[loaded]
            namespace = importlib.machinery.ModuleSpec(package, None, is_package=True)
            namespace.submodule_search_locations = [str(self.folder)]
            sys.modules[package] = importlib.util.module_from_spec(namespace)
        return importlib.import_module(f"{package}.{name}")

    @cached_property
    def tables(self) -> dict[str, type[Table]]:
        """The tables that `compute` takes, by the names of its arguments."""
        hints = get_type_hints(self.module("facts").compute)
        return {name: table for name, table in hints.items() if name != "return"}

    @cached_property
    def reads(self) -> list[str]:
        """Every `table.key` that the scene sees: all keys of its tables, unless `READS` names fewer."""
        keys = [f"{name}.{key}" for name, table in self.tables.items() for key in table.model_fields]
        declared = getattr(self.module("facts"), "READS", keys)
        return [key for key in keys if key in declared or key.partition(".")[0] in declared]

    def inputs(self, parameters: Mapping[str, Table]) -> dict[str, Table]:
        """The arguments of `compute`. A key that the scene does not declare is absent from them."""
        inputs = {}
        for name, table in self.tables.items():
            inputs[name] = narrowed = (
                parameters[name] if name in parameters else table.model_construct()
            ).model_copy()
            for key in table.model_fields:
                if f"{name}.{key}" not in self.reads:
                    del narrowed.__dict__[key]
        return inputs

    def facts(self, parameters: Mapping[str, Table]) -> Any:
        return self.module("facts").compute(**self.inputs(parameters))

    def template(self, lang: str) -> Template:
        return read_toml(self.folder / f"{lang}.toml")

    def worded(self, lang: str, outline: Outline, rewording: Mapping[str, Any]) -> Template:
        """The script's template with the lecturer's wording, leading on from the scene before it."""
        where = f"script.{lang}.{self.id}"
        template = reworded(self.template(lang), dict(rewording), where)
        return dict(settled(template, {"previous": outline.before[-1] if outline.before else "other"}, where))

    def script(self, lang: str, facts: Any, outline: Outline, rewording: Mapping[str, Any]) -> Script:
        template = self.worded(lang, outline, rewording)
        script = Script(self.id, lang, template, facts.words())
        if "labels" in rewording:
            script.require_known_placeholders(rewording["labels"], self.template(lang)["labels"])
        return script

    def scene_class(self) -> Any:
        """The one Scene that scene.py defines. This imports Manim."""
        from lecturereel.kit.scene import LectureScene

        module = self.module("scene")
        classes = [
            value
            for value in vars(module).values()
            if isinstance(value, type)
            and issubclass(value, LectureScene)
            and value.__module__ == module.__name__
        ]
        if len(classes) != 1:
            raise InputError(f"{self.folder / 'scene.py'}: must define one LectureScene, not {len(classes)}.")
        return classes[0]
