"""Every example of docs/kit.md runs and passes `check`, and every public name has one."""

import importlib
import re
import textwrap

import av

from lecturereel.script import display
from tests.lecture import ROOT
from tests.tool.running import DRAFT
from tests.tool.small_scene import small_scene, write

PAGE = (ROOT / "docs" / "kit.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
MODULES = [name for line in re.findall(r"(?m)^## .*", PAGE) for name in re.findall(r"`(\w+)`", line)]
INTERNAL_MODULES = {
    "__init__",
    "background",
    "capture",
    "carry",
    "clock",
    "contrast",
    "glyphs",
    "overlay",
    "snapshot",
    "sound",
}
INTERNAL = {"Lettering", "Numbers", "name_labels", "straight_curves", "ticks_of"}


def test_every_public_name_is_shown():
    assert {path.stem for path in (ROOT / "lecturereel" / "kit").glob("*.py")} == {
        *MODULES,
        *INTERNAL_MODULES,
    }
    for name in MODULES:
        module = importlib.import_module(f"lecturereel.kit.{name}")
        own = [
            key for key, value in vars(module).items() if getattr(value, "__module__", "") == module.__name__
        ]
        public = {key for key in own if len(key) > 1 and key[0] != "_" and not key.endswith("T")} - INTERNAL
        assert {key for key in public if not re.search(rf"\b{key}\b", PAGE)} == set()


def test_every_example_runs(tmp_path, cli):
    labels, beat = re.search(r"```toml\n(.*?)\[beat\](.*?)```", PAGE, re.DOTALL).groups()
    imports = "".join(f"from lecturereel.kit.{name} import *\n" for name in MODULES)
    code = f"from manim import *\nfrom {display.__name__} import *\n{imports}"
    code += "class Examples(LectureScene, MovingCameraScene):\n"
    script = f'title = "Kit"\n{labels}'
    for number, example in enumerate(EXAMPLES):
        script += f"[beat{number}]" + (beat if "self.say(" in example else '\ntitle = "Kit"\n')
        code += f"  def beat{number}(self):\n    theme = self.theme\n    self.clear()\n"
        code += textwrap.indent(example, "    ")
    write(tmp_path / "kit" / "facts.py", "class F:\n  def words(self): return {}\ndef compute(): return F()")
    write(tmp_path / "kit" / "scene.py", code)
    write(tmp_path / "kit" / "en.toml", script)
    status, output, error = cli("check", "kit")
    assert status == 0, output + error
    assert f"({len(EXAMPLES)} beats" in output


def test_a_group_on_the_move_keeps_its_parts_on_their_layers(tmp_path, cli):
    draw = (
        "from lecturereel.kit.layers import Layer, on; self.add(Square(2, color=RED, fill_opacity=1)); "
        "dot = Dot(3 * LEFT); self.add(dot, VGroup(on(Layer.BACK, Square(4, color=BLUE, fill_opacity=1)))); "
        "self.play(dot.animate.shift(UP))"
    )
    small_scene(tmp_path / "one", draw=draw)
    assert cli("one", *DRAFT)[0] == 0
    with av.open(str(tmp_path / "out" / "scenes" / "one.mp4")) as video:
        assert {
            frame.to_ndarray(format="rgb24")[240, 427].argmax() for frame in list(video.decode(video=0))[25:]
        } == {0}
