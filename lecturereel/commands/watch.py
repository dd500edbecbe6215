"""`lecturereel --watch`: each save builds in a fresh process that inherits the imported libraries."""

import importlib
import os
import sys
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

import watchfiles

from lecturereel.build.code import PACKAGES, ROOT
from lecturereel.build.workers import CONTEXT, die_with_parent
from lecturereel.errors import InputError
from lecturereel.lecture.document import DEFAULT_FILE
from lecturereel.lecture.lecture import known_scenes, load_lecture
from lecturereel.render.startup import import_manim

_LIBRARIES = ("av", "filelock", "rich.progress", "typst", "uharfbuzz")


def _build_afresh(arguments: Namespace) -> None:
    die_with_parent()
    for name in [
        name for name in sys.modules if name.startswith("_own_scene_") or name.partition(".")[0] in PACKAGES
    ]:
        del sys.modules[name]
    importlib.invalidate_caches()
    try:
        importlib.import_module("lecturereel.cli").run(arguments)
    except Exception as error:  # a typo in shared code
        print(f"lecturereel: {type(error).__name__}: {error}", file=sys.stderr)


def watch(arguments: Namespace) -> None:
    # Bytecode is judged fresh by whole seconds, which two quick saves can share.
    sys.dont_write_bytecode = True
    lecture_file = (arguments.params or DEFAULT_FILE).resolve()
    if not lecture_file.parent.is_dir():
        raise InputError(f"--params: there is no folder {lecture_file.parent}.")
    specs, _ = known_scenes(arguments, arguments.operands)
    folders = {spec.folder for spec in specs.values()} | {
        ROOT / "scenes",
        ROOT / "lecturereel" / "kit",
        ROOT / "mathcore",
    }
    with suppress(Exception):  # the first build reports what is wrong
        if (voice := load_lecture(arguments).voice) and voice.kind == "recordings":
            folders.add(Path(voice.source))
    import_manim()
    for library in _LIBRARIES:
        importlib.import_module(library)
    not_noise = watchfiles.DefaultFilter()

    def matters(change: watchfiles.Change, name: str) -> bool:
        path = Path(name)
        is_input = path.parent in folders and not path.name.startswith(".") and not path.is_dir()
        return path == lecture_file or (is_input and not_noise(change, name))

    # Folders rather than files, since editors save by renaming. The first timeout starts the first
    # build, with the watch already running.
    saves = watchfiles.watch(
        *folders | {lecture_file.parent},
        watch_filter=matters,
        recursive=False,
        step=20,
        rust_timeout=100,
        yield_on_timeout=True,
    )
    once = Namespace(**vars(arguments) | {"handler": "render:render"})
    for count, changes in enumerate(saves):
        if changes or not count:
            build = CONTEXT.Process(target=_build_afresh, args=(once,))
            build.start()
            try:
                build.join()
            finally:
                build.kill()
            print(
                f"Watching {os.path.relpath(lecture_file)} and the scenes. Ctrl-C stops.",
                file=sys.stderr,
                flush=True,
            )
