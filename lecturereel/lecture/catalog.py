"""The scenes that a run knows. Only the command line can name code: a lecture file never runs any."""

import re
import sys
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from lecturereel.assets import DEFAULT_LECTURE
from lecturereel.errors import InputError, suggest
from lecturereel.lecture.contents import FILE, Contents
from lecturereel.lecture.items import plain_file
from lecturereel.lecture.options import Options
from lecturereel.lecture.plain_files import scenes_in, scenes_named
from lecturereel.lecture.source import SceneSource
from lecturereel.lecture.spec import SceneSpec
from lecturereel.lecture.validation import FREE_TABLES
from lecturereel.running.modules import ModuleSpace

_CODE_FILES = ("facts.py", "scene.py")


@dataclass(frozen=True)
class Catalog:
    contents: Contents
    specs: dict[str, SceneSource]
    usual_order: list[str]
    """The lecture's own scenes."""
    added: list[list[str]]
    """Those of each --with."""
    named: list[str]
    """Those that the command's operands name."""

    def order(self, listed: Sequence[str] | None) -> tuple[str, ...]:
        """The scenes to show, given `lecture.scenes`. A --with of which it names nothing comes last."""
        if listed is not None:
            _require_known(listed, self.specs, "lecture.scenes")
        order = listed or self.usual_order
        last = [each for scenes in self.added if not set(scenes) & set(order) for each in scenes]
        return tuple(dict.fromkeys([*order, *last]))


def _require_known(listed: Sequence[str], known: Collection[str], where: str) -> None:
    for scene_id in listed:
        if scene_id not in known:
            raise InputError(
                f"{where}: there is no scene '{scene_id}'. {suggest(scene_id, known)} "
                "For a scene of your own, add --with and its folder or file."
            )
        if listed.count(scene_id) > 1:
            raise InputError(f"{where}: '{scene_id}' is listed twice. A scene can be shown once.")


def require_usable_name(folder: Path, taken: Collection[str]) -> None:
    name = folder.resolve().name
    if not re.fullmatch(r"[a-z][a-z0-9_]{0,39}", name):
        raise InputError(
            f"{folder}: a scene takes its folder's name, so use up to 40 small letters, digits and _, "
            "as in my_scene."
        )
    if name in (*taken, *FREE_TABLES, "lecture", "outline", "format"):
        raise InputError(f"{folder}: the name '{name}' is taken. Give the folder another.")


def _own_scene(folder: Path, contents: Contents, taken: Collection[str]) -> SceneSpec:
    spec = SceneSpec.at(folder.resolve(), contents)
    missing = [name for name in _CODE_FILES if not (folder / name).is_file()]
    if missing := missing + ([] if spec.languages else ["en.toml or ko.toml"]):
        raise InputError(
            f"{folder}: is not a scene folder: it lacks {', '.join(missing)}. "
            "`lecturereel new NAME` makes one. For a folder of several scenes, use --lecture."
        )
    require_usable_name(folder, taken)
    return spec


def _scenes_of(contents: Contents, options: Options) -> Sequence[SceneSource]:
    """In the order of their folders' and files' names."""
    if contents.built_in:
        space = ModuleSpace(contents.folder)  # shared, so that each module is imported once
        return [replace(SceneSpec.at(folder, contents), space=space) for folder in contents.scene_folders]
    folders = [_own_scene(folder, contents, options.commands) for folder in contents.scene_folders]
    return sorted([*folders, *scenes_in(contents.folder, options)], key=lambda source: source.path)


def _contents(options: Options) -> Contents:
    if options.lecture and not options.lecture.is_dir():
        raise InputError(f"--lecture: there is no folder {options.lecture}.")
    return Contents(options.lecture.resolve() if options.lecture else DEFAULT_LECTURE)


def places_of_code(options: Options) -> list[Path]:
    """The folders and plain files that the command line names. This runs none of them."""
    contents, items = _contents(options), [*map(str, options.own), *options.operands]
    paths = [named[0] if (named := plain_file(item)) else Path(item) for item in items]
    return [contents.folder, *contents.scene_folders, *(path.absolute() for path in paths)]


def require_distinct_files(scene_ids: Sequence[str]) -> None:
    """Windows and macOS take Radio.mp4 and radio.mp4 for one file."""
    first: dict[str, str] = {}
    for scene_id in scene_ids if sys.platform in ("win32", "darwin") else ():
        if (other := first.setdefault(scene_id.casefold(), scene_id)) != scene_id:
            raise InputError(f"The scenes '{other}' and '{scene_id}' would share a file. Rename one.")


def load_catalog(options: Options) -> Catalog:
    contents = _contents(options)
    specs: dict[str, SceneSource] = {}

    def register(sources: Sequence[SceneSource]) -> list[str]:
        for source in sources:
            if (other := specs.setdefault(source.id, source)) != source:
                raise InputError(
                    f"{source.path}: the name '{source.id}' is taken by {other.path}. Rename one."
                )
        return [source.id for source in sources]

    def add(item: str) -> list[str]:
        if named := plain_file(item):
            return register(scenes_named(*named, options))
        return register([_own_scene(Path(item), contents, options.commands)])

    own = register(_scenes_of(contents, options))
    added, named = [add(str(item)) for item in options.own], []
    for operand in options.operands:
        if operand not in specs and not (operand and Path(operand).is_dir()) and not plain_file(operand):
            choices = [*specs, *options.commands]
            advice = f"Use --params {operand}." if operand.endswith(".toml") else suggest(operand, choices)
            raise InputError(f"There is no scene '{operand}'. {advice}")
        named += [operand] if operand in specs else add(operand)
    # A file's other scenes are not rendered, but their old videos and exports must be judged.
    for file, _ in filter(None, map(plain_file, options.operands)):
        with suppress(InputError):  # it may hold only the base that was named
            specs |= {each.id: each for each in scenes_named(file, None, options) if each.id not in specs}
    _require_known(contents.order or (), specs, str(contents.folder / FILE))
    usual_order = contents.order or own
    in_order = {scene_id: specs[scene_id] for scene_id in usual_order} | specs
    return Catalog(contents, in_order, usual_order, added, list(dict.fromkeys(named)))
