"""The scenes that a run knows. Only the command line can name code: a lecture file never runs any."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from lecturereel.assets import DEFAULT_LECTURE
from lecturereel.errors import InputError, suggest
from lecturereel.lecture.contents import FILE, Contents
from lecturereel.lecture.modules import ModuleSpace
from lecturereel.lecture.options import Options
from lecturereel.lecture.spec import SceneSpec
from lecturereel.lecture.validation import FREE_TABLES

_CODE_FILES = ("facts.py", "scene.py")


@dataclass(frozen=True)
class Catalog:
    contents: Contents
    specs: dict[str, SceneSpec]
    usual_order: list[str]
    """The lecture's own scenes."""
    added: list[str]
    """Those from --with."""
    named: list[str]
    """Those that the command's operands name."""

    def order(self, listed: Sequence[str] | None) -> tuple[str, ...]:
        """The scenes to show, given `lecture.scenes`. One from --with that it leaves out comes last."""
        if listed is not None:
            _require_known(listed, self.specs, "lecture.scenes")
        return tuple(dict.fromkeys([*(listed or self.usual_order), *self.added]))


def _require_known(listed: Sequence[str], known: Collection[str], where: str) -> None:
    for scene_id in listed:
        if scene_id not in known:
            raise InputError(
                f"{where}: there is no scene '{scene_id}'. {suggest(scene_id, known)} "
                "For a scene of your own, add --with and its folder."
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
            "`lecturereel new NAME` makes one."
        )
    require_usable_name(folder, taken)
    return spec


def _scenes_of(contents: Contents, taken: Collection[str]) -> dict[str, SceneSpec]:
    if contents.built_in:
        space = ModuleSpace(contents.folder)  # shared, so that each module is imported once
        specs = [replace(SceneSpec.at(folder, contents), space=space) for folder in contents.scene_folders]
    else:
        specs = [_own_scene(folder, contents, taken) for folder in contents.scene_folders]
    by_id = {spec.id: spec for spec in specs}
    _require_known(contents.order or (), by_id, str(contents.folder / FILE))
    return {scene_id: by_id[scene_id] for scene_id in contents.order or ()} | by_id


def load_catalog(options: Options) -> Catalog:
    if options.lecture and not options.lecture.is_dir():
        raise InputError(f"--lecture: there is no folder {options.lecture}.")
    contents = Contents(options.lecture.resolve() if options.lecture else DEFAULT_LECTURE)
    specs = _scenes_of(contents, options.commands)
    usual_order = contents.order or list(specs)

    def add(folder: Path) -> str:
        spec = _own_scene(folder, contents, options.commands)
        if (other := specs.setdefault(spec.id, spec)) != spec:
            raise InputError(f"{folder}: the name '{spec.id}' is taken by {other.folder}. Rename one.")
        return spec.id

    added, named = [add(folder) for folder in options.own], []
    for operand in options.operands:
        if operand not in specs and not (operand and Path(operand).is_dir()):
            choices = [*specs, *options.commands]
            advice = f"Use --params {operand}." if operand.endswith(".toml") else suggest(operand, choices)
            raise InputError(f"There is no scene '{operand}'. {advice}")
        named.append(operand if operand in specs else add(Path(operand)))
    return Catalog(contents, specs, usual_order, added, list(dict.fromkeys(named)))
