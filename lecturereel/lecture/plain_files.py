"""Which Scenes a plain Manim file defines. A worker finds out, and the cache keeps the answer."""

import ast
import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import redirect_stdout
from functools import partial
from inspect import isabstract
from io import StringIO
from pathlib import Path
from typing import Any, Literal

from lecturereel.assets import ENGINE
from lecturereel.digest import digest, files_digest, library_version
from lecturereel.errors import InputError, blaming, suggest
from lecturereel.files import require_writable
from lecturereel.lecture.options import Options
from lecturereel.lecture.plain import PlainSource
from lecturereel.plain_text import canonical
from lecturereel.quality import QUALITIES
from lecturereel.running.modules import LECTURE_PACKAGE
from lecturereel.running.reads import Disk
from lecturereel.store import Store

Kind = Literal["scene", "base", "lecture scene"]
"""A base has nothing to construct, so it is rendered only by name."""


def scenes_named(file: Path, name: str | None, options: Options) -> list[PlainSource]:
    """One class of the file, or all its scenes."""
    if not file.is_file():
        raise InputError(f"There is no file {file}.")
    folder = file.parent.resolve()
    (kinds,) = _classes([PlainSource(folder, file.name)], options)
    if name is None:
        names = [each for each, kind in kinds.items() if kind == "scene"]
    elif not (names := [each for each in kinds if canonical(each) == canonical(name)]):
        raise InputError(f"{file}: defines no Scene '{name}'. {suggest(name, kinds)}")
    if "lecture scene" in (kinds[each] for each in names or kinds):
        raise InputError(f"{file}: defines a LectureScene, which needs its script. Name its folder instead.")
    if not names:
        raise InputError(f"{file}: defines no Scene with a construct method.")
    return [PlainSource(folder, file.name, each) for each in names]


def scenes_in(folder: Path, options: Options) -> list[PlainSource]:
    """The scenes of all plain files in a lecture's folder."""
    paths = sorted(folder.glob("[!._]*.py"))
    files = [PlainSource(folder, path.name) for path in paths if path.is_file() and _may_hold_scenes(path)]
    return [
        PlainSource(folder, file.file_name, name)
        for file, kinds in zip(files, _classes(files, options), strict=True)
        for name, kind in kinds.items()
        if kind == "scene"
    ]


def _may_hold_scenes(path: Path) -> bool:
    """A script that derives no class is never run. Nor is a module that only scene folders can import."""
    with blaming(path, InputError):
        nodes = list(ast.walk(ast.parse(path.read_bytes(), path)))
    imports = [node for node in nodes if isinstance(node, ast.ImportFrom)]
    packages = {(node.module or "").partition(".")[0] for node in imports}
    needs_lecture = LECTURE_PACKAGE in packages and not any(path.parent.glob(f"{LECTURE_PACKAGE}*"))
    classes = [node for node in nodes if isinstance(node, ast.ClassDef) and node.bases]
    if not needs_lecture and not any(node.level for node in imports):
        return bool(classes)
    for node in classes:
        constructs = any(getattr(member, "name", "") == "construct" for member in node.body)
        if constructs and not any("LectureScene" in ast.unparse(base) for base in node.bases):
            raise InputError(
                f"{path}: {node.name} is a plain Manim scene, which cannot import from `{LECTURE_PACKAGE}` "
                "or `.`. For shared/units.py, write `from shared.units import …`. If it is only a base "
                "for other scenes, start the file's name with _."
            )
    return False


def _classes(files: Sequence[PlainSource], options: Options) -> list[dict[str, Kind]]:
    if not files:
        return []
    store, disk = Store(options.store / "scenes"), Disk()
    code = digest(files_digest(ENGINE.glob("*/plain*.py")), library_version("manim"))
    keys = {file: f"{digest(str(file.path), code)}.json" for file in files}
    entries = {file: json.loads(store.read(keys[file]) or "null") for file in files}
    if unknown := [
        file for file, entry in entries.items() if not entry or any(disk.changed(entry["reads"], file.folder))
    ]:
        require_writable(store.folder, "--cache")
        for file, entry in _examined(unknown, options.jobs):
            store.write(keys[file], json.dumps(entry).encode("ascii"))
            entries[file] = entry
    return [entries[file]["classes"] for file in files]


def _examined(files: Sequence[PlainSource], jobs: int | None) -> Iterator[tuple[PlainSource, dict[str, Any]]]:
    from lecturereel.running.workers import run_tasks

    for index, result in run_tasks([file.task(partial(_examine, file)) for file in files], jobs):
        if isinstance(result, Exception):
            raise result
        yield files[index], result


def _examine(file: PlainSource, _: Callable[[int], None]) -> dict[str, Any]:
    from manim import Scene  # which the worker has loaded by now

    from lecturereel.render.config import manim_config
    from lecturereel.render.plain_config import read_folder_config
    from lecturereel.running.read_recorder import ReadRecorder

    def kind_of(scene: Any) -> Kind:
        if any(base.__module__ == "lecturereel.kit.scene" for base in scene.__mro__):
            return "lecture scene"
        return "base" if scene.construct is Scene.construct or isabstract(scene) else "scene"

    recorder = ReadRecorder(file.folder, owns_folder=False)
    with (
        recorder.telling_failures(),
        blaming(file.path, InputError),
        file.running(),
        recorder.recording(),
        manim_config(QUALITIES["draft"]),
        redirect_stdout(StringIO()),  # it is printed when a scene is drawn
    ):
        read_folder_config(file.path)
        classes = {name: kind_of(scene) for name, scene in file.classes().items()}
    return {"classes": classes, "reads": recorder.reads()}
