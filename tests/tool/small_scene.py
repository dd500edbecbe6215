"""The smallest own scene: one line, which says a value that the test chooses."""

FACTS = """\
from dataclasses import dataclass
from pathlib import Path
{preamble}

@dataclass
class Facts:
    value: str

    def words(self):
        return {{"value": self.value}}

def compute():
    return Facts(str({value}).strip())
"""
SCENE = """\
from manim import *
from lecturereel.kit.scene import LectureScene

class Small(LectureScene):
    def only(self):
        {draw}
        self.tell("line")
"""


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def small_scene(folder, value="1", preamble="", draw="pass", lang="en"):
    write(folder / "facts.py", FACTS.format(preamble=preamble, value=value))
    write(folder / "scene.py", SCENE.format(draw=draw))
    write(folder / f"{lang}.toml", 'title = "Small"\n[only]\ntitle = "Only"\nline = "{value}"\n')
