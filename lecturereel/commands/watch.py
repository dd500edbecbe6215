"""`lecturereel --watch`: each save builds in a fresh process that inherits the imported libraries."""

import importlib
import sys
import time
from collections.abc import Iterable
from contextlib import redirect_stderr, suppress
from io import StringIO
from pathlib import Path
from typing import Any

from lecturereel.build.job import job_for, spoken_lines
from lecturereel.build.key import engine_files
from lecturereel.commands.render import render_lecture
from lecturereel.commands.status import status_of
from lecturereel.errors import BuildError, InputError
from lecturereel.lecture.catalog import places_of_code
from lecturereel.lecture.lecture import load_lecture
from lecturereel.lecture.options import Options
from lecturereel.render.startup import import_manim
from lecturereel.running.modules import family
from lecturereel.running.read_recorder import ReadRecorder
from lecturereel.running.reads import paths_of
from lecturereel.running.workers import CONTEXT, die_with_parent

_LIBRARIES = ("av", "filelock", "pydantic.main", "rich.progress", "typst", "uharfbuzz")
_LOOK_SECONDS = 0.04

Stamps = dict[Path, tuple[int, int, int] | None]


def render_noting(sources: set[Path], options: dict[str, Any]) -> None:
    """Render, and add the files that the build depended on to `sources`."""

    def command() -> None:
        try:
            render()
        except (BuildError, InputError) as error:
            sources.update(error.sources or _read_before_drawing(Options(**options)))
            raise

    def render() -> None:
        start = time.monotonic()
        lecture = load_lecture(Options(**options))
        if lecture.voice and lecture.voice.kind == "recordings":
            sources.update([folder := Path(lecture.voice.source)], _files_in([folder]))
        for scene in render_lecture(lecture, start).scenes:
            sources.update(paths_of(scene.inputs, lecture.specs[scene.id].folder))

    status_of(command)


def _read_before_drawing(options: Options) -> Iterable[Path]:
    """Facts are first computed with no record of their reads. After a failure there, do it again with one."""
    recorder = ReadRecorder(Path.cwd(), ignored=[options.store], owns_folder=False)
    with suppress(BuildError, InputError), redirect_stderr(StringIO()), recorder.recording():
        lecture = load_lecture(options)
        spoken_lines(job_for(lecture, scene_id, narrated=False) for scene_id in lecture.selected)
    files = {name: state for name, state in recorder.reads().items() if name.startswith("file:")}
    return (path for path in paths_of(files, Path.cwd()) if not path.is_dir())


def _build_afresh(options: dict[str, Any], report: Any) -> None:
    die_with_parent()
    for name in family("lecturereel"):
        del sys.modules[name]
    importlib.invalidate_caches()
    sources: set[Path] = set()
    try:
        importlib.import_module(__name__).render_noting(sources, options)
    except Exception as error:  # a typo in the engine's code
        print(f"lecturereel: {type(error).__name__}: {error}", file=sys.stderr)
    report.send(sources)


def _build(options: Options) -> set[Path]:
    reports, report = CONTEXT.Pipe(duplex=False)
    build = CONTEXT.Process(target=_build_afresh, args=(vars(options), report))
    build.start()
    report.close()
    try:
        return set(reports.recv())
    except EOFError:
        return set()
    finally:
        build.kill()
        build.join()


def _stamps(paths: Iterable[Path]) -> Stamps:
    stamps: Stamps = dict.fromkeys(paths)
    for path in stamps:
        with suppress(OSError):
            status = path.stat()
            stamps[path] = status.st_mtime_ns, status.st_ctime_ns, status.st_size
    return stamps


def _files_in(folders: Iterable[Path]) -> set[Path]:
    return {path for folder in folders for path in folder.glob("[!.]*[!~]") if path.is_file()}


def _code_beside(places: Iterable[Path]) -> set[Path]:
    """A plain file's folder may hold anything, such as this command's log."""
    files = [place for place in places if place.suffix == ".py"]
    patterns = ("*.py", "*/*.py", "manim.cfg")
    return {*files, *(path for file in files for pattern in patterns for path in file.parent.glob(pattern))}


def watch(options: Options) -> None:
    # Bytecode is judged fresh by whole seconds, which two quick saves can share.
    sys.dont_write_bytecode = True
    lecture_file = options.lecture_file.absolute()
    if not lecture_file.parent.is_dir():
        raise InputError(f"--params: there is no folder {lecture_file.parent}.")
    # A scene may fail before it has read its code, so the files beside each scene are always watched.
    places = places_of_code(options)
    sources = {lecture_file, *engine_files(voiced=True)}
    if CONTEXT.get_start_method() == "fork":
        import_manim()
        for library in _LIBRARIES:
            importlib.import_module(library)
    while True:
        sources |= _files_in(place for place in places if place.is_dir()) | _code_beside(places)
        start, before = time.time_ns(), _stamps(sources)
        learned = _stamps(_build(options) - sources)
        sources |= learned.keys()
        before |= {
            path: None if stamp and start < stamp[0] < time.time_ns() else stamp
            for path, stamp in learned.items()
        }
        print(f"Watching {lecture_file.name} and the scenes. Ctrl-C stops.", file=sys.stderr, flush=True)
        # Looking works on every system and drive, and for files that do not exist yet.
        last, now = None, before
        while now == before or now != last:
            time.sleep(_LOOK_SECONDS)
            last, now = now, _stamps(sources)
