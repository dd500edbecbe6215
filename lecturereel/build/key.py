"""A scene's cache key: a digest of each kind of input, so that a rebuild can also say why it happened."""

import hashlib
import json
import sys
from collections.abc import Iterable
from functools import cache
from importlib.metadata import version
from pathlib import Path

from lecturereel.assets import FONTS
from lecturereel.build.code import ROOT, folder_files, is_library, reachable, source_of
from lecturereel.build.job import Job
from lecturereel.script.script import shared_words

TOOL = ROOT / "lecturereel"
_LIBRARIES = ("manim", "av", "numpy", "scipy", "pycairo", "pillow", "typst", "uharfbuzz", "svgelements")

Inputs = dict[str, str]
"""A digest for each input, by the name that the summary gives it."""


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, default=repr).encode("ascii")).hexdigest()[:32]


@cache
def _file_digest(path: Path) -> str:
    return str(path.stat().st_mtime_ns) if is_library(path) else hashlib.sha256(source_of(path)).hexdigest()


def files_digest(paths: Iterable[Path]) -> str:
    return digest([(path.name, _file_digest(path)) for path in paths])


@cache
def libraries() -> str:
    import cairo

    return digest([sys.version_info[:2], cairo.cairo_version(), *map(version, _LIBRARIES)])


@cache
def _tool_files(voiced: bool) -> list[Path]:
    """What turns a staged scene into a file. How a lecture is read matters only through the job."""
    unused = [TOOL / "lecture", *([] if voiced else [TOOL / "speech"])]
    lexicons = sorted((TOOL / "speech").rglob("*.toml")) if voiced else []
    return reachable([TOOL / "build" / "draw.py", *lexicons], unused)


def code_files(job: Job) -> list[Path]:
    return [*reachable(folder_files(job.spec.folder)), *_tool_files(job.voice is not None)]


@cache
def inputs_of(job: Job) -> Inputs:
    parameters = {
        "scene order" if table == "outline" else f"{table}.{key}": digest(
            values if table == "outline" else value
        )
        for table, values in job.tables.items()
        for key, value in values.items()
    }
    return parameters | {
        "language": job.lang,
        "script": digest([job.spec.id, job.template(), shared_words(job.lang)]),
        "code": files_digest(code_files(job)),
        "theme": digest(job.theme),
        "fonts": files_digest(sorted(FONTS.glob("*.otf"))),
        "quality": digest(job.quality),
        "voice": job.voice.fingerprint(job.spec.id) if job.voice else "none",
        "captions": str(job.captions),
        "libraries": libraries(),
    }


def edited_since_read(job: Job) -> bool:
    """Whether code was saved while the scene was drawn, so that the key may not describe the video."""
    return any(path.read_bytes() != source_of(path) for path in code_files(job) if not is_library(path))
