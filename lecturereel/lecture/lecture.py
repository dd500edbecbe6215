"""One run's lecture: its scenes, parameters and settings."""

from argparse import Namespace
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, cast

from lecturereel.commands.options import COMMANDS
from lecturereel.errors import InputError, blaming, suggest
from lecturereel.lecture.catalog import LECTURE, built_in
from lecturereel.lecture.document import DEFAULT_FILE, read_document
from lecturereel.lecture.folders import own_scene
from lecturereel.lecture.settings import Settings
from lecturereel.lecture.spec import SceneSpec
from lecturereel.lecture.validation import lexicons, rewordings, validated
from lecturereel.quality import QUALITIES, Quality
from lecturereel.speech.choice import VoiceChoice, choose_voice
from lecturereel.tables import Table
from lecturereel.theme import THEMES, Theme


@dataclass(frozen=True, eq=False)
class Lecture:
    """`dataclasses.replace` gives the same lecture in another language, quality or theme."""

    specs: Mapping[str, SceneSpec]
    order: tuple[str, ...]
    named: tuple[str, ...]
    """The scenes named on the command line."""
    parameters: Mapping[str, Table]
    lang: str
    quality: Quality
    theme: Theme
    settings: Settings
    rewordings: Mapping[str, Mapping[str, Any]]
    lexicons: Mapping[str, Mapping[str, str]]
    arguments: Namespace

    @property
    def selected(self) -> tuple[str, ...]:
        return self.named or self.order

    @property
    def out(self) -> Path:
        return self.arguments.out or Path("out", f"{self.lang}-{self.quality.name}")

    @cached_property
    def cache(self) -> Path:
        from platformdirs import user_cache_path

        # A folder of our own, so that nothing of the user's is ever among the files that we prune.
        return Path(self.arguments.cache or user_cache_path("lecturereel")).absolute() / "lecturereel-store"

    @cached_property
    def voice(self) -> VoiceChoice | None:
        name = self.arguments.voice
        if name is None and (name := self.settings.voice) not in (None, "none", ""):
            beside_file = (self.arguments.params or DEFAULT_FILE).parent / name
            name = str(beside_file) if beside_file.exists() else name
        lexicon = self.lexicons.get(self.lang, {})
        return choose_voice(name, self.arguments.voice_command, self.lang, lexicon, self.cache)

    @property
    def captions(self) -> str:
        return self.arguments.captions or self.settings.captions or ("track" if self.voice else "picture")

    def dumped_parameters(self) -> dict[str, Any]:
        return {name: dict(table) for name, table in self.parameters.items()}


def table_models(specs: Mapping[str, SceneSpec]) -> dict[str, type[Table]]:
    """Every table of the lecture file, in the order in which the scenes first read them."""
    models: dict[str, type[Table]] = {"lecture": Settings}
    for spec in specs.values():
        with blaming(spec.folder, InputError):
            tables = spec.tables
        for name, model in tables.items():
            if name != "outline" and models.setdefault(name, model) is not model:
                raise InputError(
                    f"{spec.folder}: the table '{name}' is taken. Rename that argument of compute."
                )
    return models


def known_scenes(
    arguments: Namespace, operands: Sequence[str] = ()
) -> tuple[dict[str, SceneSpec], list[str]]:
    """Every scene that this run knows, and the ids of those in `operands`."""
    specs = {scene_id: built_in(scene_id) for scene_id in LECTURE}

    def add(folder: Path) -> str:
        spec = own_scene(folder)
        if specs.setdefault(spec.id, spec) != spec:
            raise InputError(f"{folder}: two scene folders are named '{spec.id}'. Rename one.")
        return spec.id

    for folder in arguments.own:
        add(folder)
    named = []
    for operand in operands:
        if operand not in specs and not (operand and Path(operand).is_dir()):
            advice = (
                f"Use --params {operand}."
                if operand.endswith(".toml")
                else suggest(operand, [*specs, *COMMANDS])
            )
            raise InputError(f"There is no scene '{operand}'. {advice}")
        named.append(operand if operand in specs else add(Path(operand)))
    return specs, list(dict.fromkeys(named))


def _order(
    listed: Sequence[str] | None, specs: Mapping[str, SceneSpec], own: Sequence[Path]
) -> tuple[str, ...]:
    if listed is None:
        return tuple(dict.fromkeys([*LECTURE, *(folder.resolve().name for folder in own)]))
    for scene_id in listed:
        if scene_id not in specs:
            raise InputError(
                f"lecture.scenes: there is no scene '{scene_id}'. {suggest(scene_id, specs)} "
                "For a scene of your own, add --with and its folder."
            )
        if listed.count(scene_id) > 1:
            raise InputError(f"lecture.scenes: '{scene_id}' is listed twice. A scene can be shown once.")
    return tuple(listed)


def load_lecture(arguments: Namespace, operands: Sequence[str] | None = None) -> Lecture:
    """`operands` are the scenes asked for; by default, the command's own operands."""
    specs, named = known_scenes(arguments, arguments.operands if operands is None else operands)
    document = read_document(arguments.params, arguments.set)
    parameters = validated(document, table_models(specs))
    settings = cast(Settings, parameters.pop("lecture"))
    return Lecture(
        specs=specs,
        order=_order(settings.scenes, specs, arguments.own),
        named=tuple(named),
        parameters=parameters,
        lang=arguments.lang or settings.lang,
        quality=QUALITIES[arguments.quality or settings.quality],
        theme=THEMES[arguments.theme or settings.theme],
        settings=settings,
        rewordings=rewordings(document, specs),
        lexicons=lexicons(document),
        arguments=arguments,
    )
