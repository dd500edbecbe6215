"""One scene's folder, loaded without Manim, and the path from parameters to what the scene is handed."""

import copy
import importlib
from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import Any, Self, get_type_hints

from lecturereel.errors import InputError
from lecturereel.lecture.contents import Contents
from lecturereel.lecture.source import SceneSource
from lecturereel.running.modules import LECTURE_PACKAGE, OWN_PACKAGE, ModuleSpace
from lecturereel.script.marks import cue_names
from lecturereel.script.script import LANGUAGES, Script, Template, beat_ids, leaves, reworded, settled
from lecturereel.script.staging import Staging
from lecturereel.tables import Outline, Table
from lecturereel.theme import Theme
from lecturereel.toml_input import read_toml

Given = Mapping[str, Mapping[str, Any]]
"""Tables as a lecture file has them: not validated, and without the keys that keep their defaults."""

_REPLACEABLE = {"carry", "history", "math", "pause", "sound", "text", "think"}
"""Methods that only a scene's own code calls, so that a beat may take their place."""


@dataclass(frozen=True)
class SceneSpec(SceneSource):
    folder: Path
    contents: Contents = field(compare=False)
    """The lecture that it is shown in."""
    space: ModuleSpace = field(compare=False)
    _templates: dict[str, Template] = field(default_factory=dict, compare=False)
    """Each script is read once, so that one run sees one version of it."""

    @classmethod
    def at(cls, folder: Path, contents: Contents) -> Self:
        if folder.parent != contents.folder:
            space = ModuleSpace(contents.folder, (folder,), own=folder)
        else:
            space = ModuleSpace(contents.folder, () if contents.built_in else (folder, contents.folder))
        return cls(folder, contents, space)

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy has imported nothing yet."""
        return type(self), (self.folder, self.contents, copy.copy(self.space), self._templates)

    @property
    def id(self) -> str:
        return self.folder.name

    @property
    def path(self) -> Path:
        return self.folder

    @property
    def renamed(self) -> Mapping[str, str]:
        return self.contents.renamed.get(self.id, {})

    def file_of(self, module: str) -> str | None:
        return self.space.file_of(module)

    @property
    def built_in(self) -> bool:
        return self.contents.built_in and self.folder.parent == self.contents.folder

    def running(self) -> AbstractContextManager[None]:
        return self.space.entered(self.folder)

    def module(self, name: str) -> ModuleType:
        inside = self.folder.parent == self.contents.folder
        with self.running():
            return importlib.import_module(
                f"{f'{LECTURE_PACKAGE}.{self.id}' if inside else OWN_PACKAGE}.{name}"
            )

    @cached_property
    def tables(self) -> dict[str, type[Table]]:
        """The tables that `compute` takes, by the names of its arguments."""
        compute = self.module("facts").compute
        hints = get_type_hints(compute)
        arguments = compute.__code__.co_varnames[: compute.__code__.co_argcount]
        for name in {*hints, *arguments} - {"return"}:
            if not (isinstance(hints.get(name), type) and issubclass(hints[name], Table)):
                raise InputError(f"{self.folder / 'facts.py'}: annotate compute's '{name}' with its Table.")
        return {name: table for name, table in hints.items() if name != "return"}

    @cached_property
    def reads(self) -> list[str]:
        """Every `table.key` that the scene sees: all keys of its tables, unless `READS` names fewer."""
        keys = [f"{name}.{key}" for name, table in self.tables.items() for key in table.model_fields]
        declared = getattr(self.module("facts"), "READS", keys)
        return [key for key in keys if key in declared or key.partition(".")[0] in declared]

    def inputs(self, given: Given, outline: Outline) -> dict[str, Table]:
        """The arguments of `compute`. A key that the scene does not declare is absent from them."""
        inputs: dict[str, Table] = {}
        for name, table in self.tables.items():
            if name == "outline":
                inputs[name] = outline.model_copy()
            elif name in given:
                with self.running():
                    inputs[name] = table.model_validate(given[name])
            else:
                inputs[name] = table.model_construct()
            for key in table.model_fields:
                if f"{name}.{key}" not in self.reads:
                    del inputs[name].__dict__[key]
        return inputs

    def facts(self, given: Given, outline: Outline) -> Any:
        with self.running():
            return self.module("facts").compute(**self.inputs(given, outline))

    @property
    def languages(self) -> list[str]:
        return [lang for lang in LANGUAGES if (self.folder / f"{lang}.toml").is_file()]

    def template(self, lang: str) -> Template:
        if lang not in self._templates:
            if lang not in self.languages:
                others = "".join(f", or use --lang {other}" for other in self.languages)
                raise InputError(f"{self.folder}: has no {lang}.toml. Write that script{others}.")
            self._templates[lang] = read_toml(self.folder / f"{lang}.toml")
        return self._templates[lang]

    def beats(self, lang: str) -> list[str]:
        return beat_ids(self.template(lang))

    def worded(self, lang: str, outline: Outline, rewording: Mapping[str, Any]) -> Template:
        """The script's template with the lecturer's wording, leading on from the scene before it."""
        where = f"script.{lang}.{self.id}"
        template = reworded(self.template(lang), dict(rewording), where)
        return dict(settled(template, {"previous": outline.before[-1] if outline.before else "other"}, where))

    def script(self, lang: str, facts: Any, outline: Outline, rewording: Mapping[str, Any]) -> Script:
        with self.running():
            words = facts.words()
        script = Script(
            self.id, lang, self.worded(lang, outline, rewording), words, self.contents.words(lang)
        )
        script.cue_names.update(
            name for _, text in leaves(self.template(lang), "") for name in cue_names(text)
        )
        if "labels" in rewording:
            script.require_known_placeholders(rewording["labels"], self.template(lang)["labels"])
        return script

    def scene_class(self, beats: Iterable[str] = ()) -> Any:
        """The one Scene that scene.py defines, which must have these beats. This imports Manim."""
        module = self.module("scene")
        classes = [
            value
            for value in vars(module).values()
            if isinstance(value, type) and hasattr(value, "tell") and value.__module__ == module.__name__
        ]
        if len(classes) != 1:
            raise InputError(f"{self.folder / 'scene.py'}: must define one LectureScene, not {len(classes)}.")
        ours = [base for base in classes[0].__mro__ if base.__module__.startswith(("manim.", "lecturereel."))]
        inherited = {name for base in ours for name in vars(base)}
        own = {name for base in classes[0].__mro__ if base not in ours for name in vars(base)}
        for beat in beats:
            if beat in inherited and not (beat in own and beat in _REPLACEABLE):
                raise InputError(
                    f"{self.id}:{beat}: a beat cannot have this name, because the scene already has "
                    f"`self.{beat}`. Rename it in the script and in scene.py, for example to `{beat}_beat`."
                )
            if not callable(getattr(classes[0], beat, None)):
                raise InputError(
                    f"{self.id}:{beat}: scene.py has no method for this beat. "
                    f"Add `def {beat}(self):`, or remove the beat from the script."
                )
        return classes[0]


def outline_of(scene_id: str, order: Sequence[str], contents: Contents) -> Outline:
    if scene_id not in order:
        return Outline.model_construct(parts=contents.parts)
    at = order.index(scene_id)
    return Outline.model_construct(before=list(order[:at]), after=list(order[at + 1 :]), parts=contents.parts)


def stage(
    spec: SceneSpec, tables: Mapping[str, Any] = {}, lang: str | None = None, theme: Theme | None = None
) -> Staging:
    """A scene's staging without a lecture file: the defaults, changed by `tables`.

    The table `outline` gives it other neighbours: {"outline": {"before": ["first"], "after": []}}.
    """
    outline = outline_of(spec.id, spec.contents.order or (), spec.contents)
    outline = outline.model_copy(update=tables.get("outline"))
    facts = spec.facts(tables, outline)
    script = spec.script(lang or spec.languages[0], facts, outline, {})
    return Staging(facts, script, theme or spec.contents.theme("dark"))
