"""Importing and configuring Manim, each time in a new process."""

import subprocess
import sys

import pytest

RENDER = """
from pathlib import Path
import manim as m
from lecturereel.quality import Quality
from lecturereel.render.video import render_video

class Example(m.Scene):
    def construct(self):
        self.play(m.FadeIn(m.Typst("words")), m.Create(m.Square().rotate(1)), run_time=0.01)
        self.wait(0.5)

before = m.config.pixel_width, m.config.media_dir
render_video(lambda renderer: Example(renderer=renderer), Path("out.mp4"), Quality("small", 426, 240, 8))
assert (m.config.pixel_width, m.config.media_dir) == before
"""
QUICK_IMPORT = "from lecturereel.render.startup import import_manim; import_manim()\n"
MEDDLING = (
    "[CLI]\nbackground_color = RED\nframe_height = 3\nupto_animation_number = 0\nsave_sections = True\n"
)


def run(code, folder):
    folder.mkdir(exist_ok=True)
    result = subprocess.run([sys.executable, "-c", code], cwd=folder, capture_output=True)
    assert (result.returncode, result.stdout, result.stderr) == (0, b"", b"")


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    run(RENDER, folder := tmp_path_factory.mktemp("plain"))
    return folder


def test_a_render_is_silent_and_writes_only_its_video(plain):
    assert [path.name for path in plain.iterdir()] == ["out.mp4"]


@pytest.mark.parametrize(("start", "settings"), [("", MEDDLING), (QUICK_IMPORT, "not a config file")])
def test_a_manim_cfg_in_the_working_folder_changes_nothing(start, settings, plain, tmp_path):
    (tmp_path / "manim.cfg").write_text(settings, encoding="utf-8")
    run(start + RENDER, tmp_path)
    assert (tmp_path / "out.mp4").read_bytes() == (plain / "out.mp4").read_bytes()


def test_deferred_libraries_load_when_manim_needs_them(tmp_path):
    code = """
import sys
import manim as m
libraries = {"scipy", "networkx", "bs4"}
assert not libraries & sys.modules.keys()
assert abs(m.Square().rotate(m.PI / 4).width - 8**0.5) < 1e-9
assert len(m.Graph([1, 2, 3], [(1, 2), (2, 3)], layout="circular").edges) == 2
assert len(m.Code(code_string="x = 1\\ny = 2", language="python").code_lines) == 2
assert libraries <= sys.modules.keys()
"""
    run(QUICK_IMPORT + code, tmp_path)
