"""What a scene is made from: a digest of each input, so that a rebuild can also say why it happened.

These inputs are known before the scene runs. What it reads while it runs is in running/reads.py.
"""

import sys
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from lecturereel.assets import ENGINE, FONTS
from lecturereel.build.job import Job
from lecturereel.digest import digest, files_digest, library_version
from lecturereel.running.reads import Disk, described, is_read

_LIBRARIES = (
    "manim",
    "av",
    "numpy",
    "scipy",
    "pycairo",
    "pillow",
    "typst",
    "uharfbuzz",
    "svgelements",
    "pydantic",
)
_DRAWING = ("bridge", "build", "kit", "lecture", "media", "render", "running", "script")

Inputs = dict[str, str]
"""A digest for each input, by name."""


@cache
def libraries() -> str:
    import cairo

    return digest(sys.version_info[:2], cairo.cairo_version(), *map(library_version, _LIBRARIES))


def engine_files(voiced: bool) -> list[Path]:
    """The code that turns a scene into a file."""
    packages = (*_DRAWING, "speech") if voiced else _DRAWING
    return [*ENGINE.glob("*.py"), *(file for name in packages for file in (ENGINE / name).rglob("*.py"))]


@cache
def engine_digest(voiced: bool) -> str:
    return files_digest(engine_files(voiced))


def engine_was_saved(voiced: bool) -> bool:
    """Since this run took its digest."""
    return files_digest(engine_files(voiced)) != engine_digest(voiced)


@cache
def _fonts() -> str:
    return files_digest(FONTS.glob("*.otf"))


@cache
def inputs_of(job: Job) -> Inputs:
    parameters = {name: digest(value) for name, value in job.values.items()}
    return parameters | {
        "language": job.lang,
        **job.own_inputs(),
        "code": engine_digest(job.voice is not None),
        "fonts": _fonts(),
        "quality": digest(job.quality),
        "voice": job.voice.fingerprint(job.spec.id) if job.voice else "none",
        "captions": str(job.captions),
        "libraries": libraries(),
    }


def differences(before: Mapping[str, str], after: Mapping[str, str]) -> list[str]:
    """The inputs that differ, as a summary names them. What only one version read is named last."""
    names = [name for name in {**after, **before} if after.get(name, "") != before.get(name, "")]
    causes = [name for name in names if not is_read(name) or (name in before and name in after)]
    return list(dict.fromkeys(map(described, causes or names)))


def changed_since(job: Job, made_from: Mapping[str, str], disk: Disk) -> list[str]:
    """Why a video with these `Footage.inputs` is not what `job` would give now. Draws nothing."""
    reads = {name: state for name, state in made_from.items() if is_read(name)}
    known = {name: state for name, state in made_from.items() if name not in reads}
    changed = [*differences(known, inputs_of(job)), *map(described, disk.changed(reads, job.spec.folder))]
    return list(dict.fromkeys(changed))
