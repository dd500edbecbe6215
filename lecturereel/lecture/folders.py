"""Scenes of the user's own. Only the command line can name their folders: a lecture file never runs code."""

import re
from pathlib import Path

from lecturereel.commands.options import COMMANDS
from lecturereel.errors import InputError
from lecturereel.lecture.catalog import LECTURE
from lecturereel.lecture.spec import SceneSpec
from lecturereel.lecture.validation import FREE_TABLES

FILES = ("facts.py", "scene.py", "en.toml", "ko.toml")


def require_usable_name(folder: Path) -> None:
    name = folder.resolve().name
    if not re.fullmatch(r"[a-z][a-z0-9_]{0,39}", name):
        raise InputError(
            f"{folder}: a scene takes its folder's name, so use up to 40 small letters, digits and _, "
            "as in my_scene."
        )
    if name in (*LECTURE, *COMMANDS, *FREE_TABLES, "lecture", "outline", "format"):
        raise InputError(f"{folder}: the name '{name}' is taken. Give the folder another.")


def own_scene(folder: Path) -> SceneSpec:
    spec = SceneSpec(folder.resolve())
    if missing := [name for name in FILES if not (folder / name).is_file()]:
        raise InputError(
            f"{folder}: is no scene folder: it lacks {', '.join(missing)}. `lecturereel new NAME` makes one."
        )
    if not spec.built_in:
        require_usable_name(folder)
    return spec
