"""One run's lecture: its scenes, parameters and settings."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, cast

from lecturereel.digest import digest
from lecturereel.errors import InputError, blaming
from lecturereel.lecture.catalog import load_catalog, require_distinct_files
from lecturereel.lecture.contents import Contents
from lecturereel.lecture.document import combined, read_assignments, read_file
from lecturereel.lecture.options import DEFAULT_FILE, Options
from lecturereel.lecture.settings import Settings
from lecturereel.lecture.source import SceneSource
from lecturereel.lecture.spec import Given
from lecturereel.lecture.validation import lexicons, rewordings, validated
from lecturereel.plain_text import composed
from lecturereel.provenance import Provenance
from lecturereel.quality import QUALITIES, Quality
from lecturereel.speech.choice import VoiceChoice, choose_voice
from lecturereel.tables import Table
from lecturereel.theme import Theme


@dataclass(frozen=True, eq=False)
class Lecture:
    """`dataclasses.replace` gives the same lecture in another language, quality or theme."""

    contents: Contents
    specs: Mapping[str, SceneSource]
    order: tuple[str, ...]
    named: tuple[str, ...]
    """The scenes named on the command line."""
    given: Given
    parameters: Mapping[str, Table]
    """`given`, validated and with its defaults."""
    lang: str
    quality: Quality
    theme: Theme
    settings: Settings
    rewordings: Mapping[str, Mapping[str, Any]]
    lexicons: Mapping[str, Mapping[str, str]]
    options: Options
    file: Path | None
    """The lecture file, if one is in use."""
    in_file: Mapping[str, Any]
    assigned: Mapping[str, Any]
    """What --set changes in that."""

    @property
    def names(self) -> Provenance:
        """Of its folder and its file."""
        folder, file = (
            composed(path.name.encode("utf-8", "replace").decode("utf-8")) if path else None
            for path in (None if self.contents.built_in else self.contents.folder, self.file)
        )
        return Provenance(lecture=folder, file=file)

    @property
    def selected(self) -> tuple[str, ...]:
        return self.named or self.order

    @property
    def title(self) -> str:
        """A plain file on its own is not our lecture, and goes by its name."""
        paths = {self.specs[scene_id].path for scene_id in self.selected}
        if self.contents.built_in and all(path.is_file() for path in paths):
            return ", ".join(sorted(path.stem for path in paths))
        return str(self.contents.words(self.lang)["title"])

    @cached_property
    def out(self) -> Path:
        """By default, each lecture folder and each lecture file has its own."""
        if self.options.out:
            return self.options.out
        folder, file = self.options.lecture or Path(), self.options.lecture_file
        is_usual = file.resolve() in (DEFAULT_FILE.resolve(), (folder / DEFAULT_FILE).resolve())
        own = _short_name(folder) / ("" if is_usual else _short_name(file))
        return Path("out", own, f"{self.lang}-{self.quality.name}")

    @cached_property
    def cache(self) -> Path:
        return self.options.store

    @cached_property
    def voice(self) -> VoiceChoice | None:
        name = self.options.voice
        if name is None and (name := self.settings.voice) not in (None, "none", ""):
            beside_file = self.options.lecture_file.parent / name
            name = str(beside_file) if beside_file.exists() else name
        lexicon = {**self.contents.words(self.lang)["lexicon"], **self.lexicons.get(self.lang, {})}
        return choose_voice(name, self.options.voice_command, self.lang, lexicon, self.cache)

    @property
    def captions(self) -> str:
        return self.options.captions or self.settings.captions or ("track" if self.voice else "picture")

    def dumped_parameters(self) -> dict[str, Any]:
        return {name: dict(table) for name, table in self.parameters.items()}


def _short_name(path: Path) -> Path:
    """A relative path that no other file or folder gets."""
    whole, here = (
        path.parent.resolve() / path.name if path.is_file() else path.resolve(),
        Path.cwd().resolve(),
    )
    name = whole.with_suffix("") if whole.suffix == ".toml" else whole
    return (
        name.relative_to(here)
        if whole.is_relative_to(here)
        else Path(f"{name.name}-{digest(str(whole))[:6]}")
    )


def table_models(specs: Mapping[str, SceneSource]) -> dict[str, type[Table]]:
    """Every table of the lecture file, in the order in which the scenes first read them."""
    models: dict[str, type[Table]] = {"lecture": Settings}
    sources: dict[str, object] = {"lecture": None}
    for spec in specs.values():
        with blaming(spec.path, InputError):
            tables = {name: model for name, model in spec.tables.items() if name != "outline"}
        for name, model in tables.items():
            # Each scene may have its own copy of a module, so classes are told apart by their files.
            source = spec.file_of(model.__module__), model.__qualname__
            if sources.setdefault(name, source) != source:
                raise InputError(
                    f"{spec.folder}: the table '{name}' is taken. Rename that argument of compute."
                )
            models.setdefault(name, model)
    return models


def load_lecture(options: Options, assigned: dict[str, Any] | None = None) -> Lecture:
    """`assigned` takes the place of the options' --set."""
    catalog = load_catalog(options)
    file = options.lecture_file if options.params or options.lecture_file.exists() else None
    in_file = read_file(file)
    assigned = read_assignments(options.assignments) if assigned is None else assigned
    document = combined(in_file, assigned)
    parameters = validated(document, table_models(catalog.specs))
    settings = cast(Settings, parameters.pop("lecture"))
    if not (order := catalog.order(settings.scenes)) and not catalog.named:
        raise InputError(f"--lecture: {options.lecture} holds no scene. `lecturereel new` makes one.")
    require_distinct_files(catalog.named or order)
    return Lecture(
        contents=catalog.contents,
        specs=catalog.specs,
        order=order,
        named=tuple(catalog.named),
        given={name: document[name] for name in parameters if name in document},
        parameters=parameters,
        lang=options.lang or settings.lang,
        quality=QUALITIES[options.quality or settings.quality],
        theme=catalog.contents.theme(options.theme or settings.theme),
        settings=settings,
        rewordings=rewordings(document, catalog.specs),
        lexicons=lexicons(document),
        options=options,
        file=file,
        in_file=in_file,
        assigned=assigned,
    )
