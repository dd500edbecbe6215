"""A lecture's folder: which scenes it has, their order, its colours and the words that they share."""

import re
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from lecturereel.assets import ASSETS, DEFAULT_LECTURE
from lecturereel.errors import InputError, suggest
from lecturereel.script.script import LANGUAGES, Template, leaves
from lecturereel.theme import COLOUR_NAMES, THEMES, Theme
from lecturereel.toml_input import read_toml

FILE = "contents.toml"
_KEYS = ("parts", "palette", "symbols")
_WORD_TABLES = ("labels", "terms", "lexicon")


def _is_names(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(name, str) for name in value)


@dataclass(frozen=True)
class Contents:
    folder: Path

    @property
    def built_in(self) -> bool:
        return self.folder == DEFAULT_LECTURE

    def _refuse(self, key: str, cause: str) -> InputError:
        return InputError(f"{self.folder / FILE}: {key}: {cause}")

    @cached_property
    def _document(self) -> dict[str, Any]:
        document = read_toml(self.folder / FILE) if (self.folder / FILE).exists() else {}
        for key, value in document.items():
            if key not in _KEYS:
                raise self._refuse(key, f"unknown key. {suggest(key, _KEYS)}")
            if key != "symbols" and not isinstance(value, dict):
                raise self._refuse(key, f"must be a table, under the line [{key}].")
        return document

    @cached_property
    def scene_folders(self) -> list[Path]:
        """In the order of their names."""
        marks = ("facts.py", *(f"{lang}.toml" for lang in LANGUAGES))
        return sorted({path.parent for mark in marks for path in self.folder.glob(f"[!._]*/{mark}")})

    @cached_property
    def parts(self) -> dict[str, list[str]]:
        """The scenes of each part, as listed. Empty if the folder lists none."""
        parts = self._document.get("parts", {})
        for name, scenes in parts.items():
            if not _is_names(scenes):
                raise self._refuse(f"parts.{name}", 'must be a list of scenes, as in ["first", "second"].')
        return dict(parts)

    @property
    def order(self) -> list[str] | None:
        return [scene for scenes in self.parts.values() for scene in scenes] or None

    def theme(self, name: str) -> Theme:
        palette = {key: self._colour(key, THEMES[name]) for key in self._document.get("palette", {})}
        symbols = self._document.get("symbols", [])
        if not _is_names(symbols) or not set(symbols) <= palette.keys():
            raise self._refuse("symbols", "must be a list of names from [palette].")
        return replace(THEMES[name], palette=tuple(palette.items()), symbols=tuple(symbols))

    def _colour(self, key: str, theme: Theme) -> str:
        given = self._document["palette"][key]
        if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_]*", key) or hasattr(theme, key):
            raise self._refuse(f"palette.{key}", "needs a name of letters and digits that no theme has.")
        colour = given.get(theme.name) if isinstance(given, dict) else given
        if colour in COLOUR_NAMES:
            return str(getattr(theme, colour))
        if isinstance(colour, str) and re.fullmatch(r"#[0-9A-Fa-f]{6}", colour):
            return colour
        raise self._refuse(
            f"palette.{key}",
            f'must be one of {", ".join(COLOUR_NAMES)}; or "#rrggbb"; or {{ dark = "…", light = "…" }}.',
        )

    @cached_property
    def renamed(self) -> dict[str, dict[str, str]]:
        """By scene: the successor of each name that its script once had, or "" if there is none."""
        return read_toml(path) if (path := self.folder / "renamed.toml").exists() else {}

    @cached_property
    def _words(self) -> dict[str, Template]:
        return {}

    def words(self, lang: str) -> Template:
        """The lecture's `title`, and the `labels`, `terms` and `lexicon` that any of its scenes may use."""
        if lang not in self._words:
            path = self.folder / f"{lang}.toml"
            own = read_toml(path) if path.exists() else {}
            for key, value in own.items():
                if key not in (keys := ("title", *_WORD_TABLES)):
                    raise InputError(f"{path}: {key}: unknown key. {suggest(key, keys)}")
                if isinstance(value, dict) != (key in _WORD_TABLES):
                    raise InputError(f"{path}: {key}: must be {'text' if key == 'title' else 'a table'}.")
                list(leaves(value, f"{path}: {key}"))
            words = {"title": self.folder.name, "terms": {}, "lexicon": {}} | own
            self._words[lang] = words | {"labels": _kit_labels(lang) | own.get("labels", {})}
        return self._words[lang]


@cache
def _kit_labels(lang: str) -> dict[str, str]:
    return dict(read_toml(ASSETS / "templates" / f"{lang}.toml")["labels"])


def contents_around(scene_folder: Path) -> Contents:
    """For a scene that runs without a command line: the lecture that holds it, or else ours."""
    return Contents(scene_folder.parent if (scene_folder.parent / FILE).exists() else DEFAULT_LECTURE)
