"""The examples in Manim's own docstrings, read from the installed package, and stock Manim's frames."""

import ast
import hashlib
import re
import runpy
import textwrap
from contextlib import chdir
from functools import cache
from pathlib import Path
from unittest.mock import patch

import manim
import numpy as np
from manim.scene.scene_file_writer import SceneFileWriter

from lecturereel.lecture.plain import PlainSource
from lecturereel.render.config import manim_config
from lecturereel.render.plain import STILL_SECONDS, PlainRun
from tests.render.frames import run_fast

_DIRECTIVE = re.compile(r"^( *)\.\. manim:: *(\w+).*\n(?:\1 +:.*\n)*((?:\1 +.*\n| *\n)+)", re.MULTILINE)


@cache
def examples():
    """The source of a file for each example, by `module:Class`."""
    found = {}
    for file in sorted(Path(manim.__file__).parent.rglob("*.py")):
        if b".. manim::" not in (source := file.read_bytes()) or "docbuild" in file.parts:
            continue
        for node in ast.walk(ast.parse(source)):
            text = node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""
            for _, name, body in _DIRECTIVE.findall(f"{text}\n"):
                code = textwrap.dedent(body).strip("\n")
                if code.startswith(">>> "):
                    code = "\n".join(
                        line[4:] for line in code.splitlines() if line.startswith((">>>", "..."))
                    )
                found[f"{file.stem}:{name}"] = f"from manim import *\n\n{code}\n"
    return found


def _digest(pixels):
    return hashlib.md5(np.ascontiguousarray(pixels)).hexdigest()


def stock_digests(file, name, quality):
    """Of every frame, with the class built as Manim's command does. A still is repeated for our second."""
    digests = []

    def write_frame(_, pixels, *, repeat=1):
        digests.extend([_digest(pixels)] * repeat)

    with chdir(file.parent), manim_config(quality), patch.object(SceneFileWriter, "write_frame", write_frame):
        scene = runpy.run_path(str(file))[name]()
        scene.render()
    return digests or [_digest(scene.renderer.get_frame())] * (STILL_SECONDS * quality.fps)


def our_digests(file, name, quality):
    """The same from our renderer, and the timeline."""
    source, digests = PlainSource(file.parent, file.name, name), []
    run = PlainRun(file, source.scene_class)
    with source.running():
        run_fast(run.make_scene, quality, lambda pixels, count: digests.extend([_digest(pixels)] * count))
    return digests, run.timeline()
