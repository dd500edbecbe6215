"""Unmodified Scenes against stock Manim, frame for frame."""

import random
import re

import pytest

from lecturereel.quality import Quality
from tests.render.manim_examples import examples, our_digests, stock_digests

SMALL = Quality("small", 256, 144, 5)
SLOW = re.compile(r"Tex|Number|Integer|Variable|Matrix|Table|Label|label|Brace|Title|coordinates|Chart|List|"
    r"numbers|ThreeD|Stream|Field|Transformation|Code|Graph|Banner|Image|sound")  # fmt: skip
QUICK = [name for name, code in examples().items() if not SLOW.search(code)]

OWN = {
    "own __init__": """
class Talk(MovingCameraScene):
    def __init__(self):
        super().__init__(random_seed=7)
        self.dot = Dot([np.random.rand(), 0, 0], radius=0.5)
    def construct(self):
        self.add(self.dot)
        self.play(self.camera.frame.animate.scale(0.4).move_to(self.dot))
""",
    "zoomed": """
class Talk(ZoomedScene):
    def __init__(self, **options):
        ZoomedScene.__init__(self, zoom_factor=0.3, **options)
    def construct(self):
        self.add(Circle(0.2))
        self.activate_zooming(animate=True)
        self.wait(0.4)
""",
    "3D": """
class Talk(ThreeDScene):
    def construct(self):
        self.add(Cube())
        self.move_camera(phi=1, theta=0.4)
        self.begin_ambient_camera_rotation(1)
        self.wait(0.6)
""",
    "3D still": """
class Talk(ThreeDScene):
    def construct(self):
        self.set_camera_orientation(phi=1, theta=0.4)
        self.add(Cube())
""",
    "config and skipping": """
config.background_color = WHITE
config.frame_width = 6
config.seed = 3
class Talk(Scene):
    def construct(self):
        dot = Dot([np.random.rand(), 0, 0], color=RED)
        dot.add_updater(lambda dot, dt: dot.shift(dt * UP * 0.2))
        self.play(FadeIn(dot))
        self.next_section(skip_animations=True)
        self.play(Create(Square()))
        self.wait(2)
        self.next_section()
        self.wait_until(lambda: self.time > 4.5)
""",
}


def assert_as_stock(folder, code, name):
    (file := folder / "talk.py").write_text(code, encoding="utf-8")
    expected = stock_digests(file, name, SMALL)
    digests, timeline = our_digests(file, name, SMALL)
    assert digests == expected
    assert timeline.duration == len(expected) / SMALL.fps


def test_manim_has_many_examples():
    assert len(examples()) > 300


@pytest.mark.parametrize("example", random.Random(12).sample(QUICK, 12))
def test_an_example_of_manim(tmp_path, example):
    assert_as_stock(tmp_path, examples()[example], example.partition(":")[2])


@pytest.mark.parametrize("kind", OWN)
def test_a_kind_of_scene(tmp_path, kind):
    assert_as_stock(tmp_path, f"from manim import *\n{OWN[kind]}", "Talk")
