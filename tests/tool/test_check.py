"""`check` catches each planted fault, and names its scene, beat and time."""

import re

import pytest
from PIL import Image

from tests.tool.running import edit

RESULT = '        self.tell("result")'
MOVER = (
    'note = Text("mover", self.theme.ink); self.add(Text("post", self.theme.ink).at([3, 2.5])); '
    "x = ValueTracker(0); self.add(follow(note, x, lambda x: note.at([x, 2.5]))); "
    "self.tell('result', Sweep(x, 6), run_time=2); return"
)


@pytest.fixture
def coin(cli, tmp_path):
    cli("new", "coin")
    return tmp_path / "coin"


def test_a_sound_scene_passes_and_gets_a_sheet(cli, coin, tmp_path):
    assert cli("check", "coin", "--sheet", "sheet.png")[0] == 0
    with Image.open(tmp_path / "sheet.png") as sheet:
        assert sheet.width > 2 * 854
        assert (255, 179, 71) in {colour for _, colour in sheet.getcolors(1 << 20)}
    assert sorted(path.name for path in tmp_path.iterdir()) == ["coin", "sheet.png"]


@pytest.mark.parametrize(
    ("planted", "fault"),
    [
        ('self.add(Text("planted", self.theme.ink).at([7, 2]))', "is off the frame"),
        ('self.add(Text("planted", self.theme.ink).at([-5, 3.5]))', "text over text"),
        ('self.add(Formula(self.theme, "x^2").move_to([-5, 3.5, 0]))', "text over text"),
        ('self.add(Text("planted", self.theme.ink).at([-6, -3.1]))', "over the caption band"),
        ('self.add(Text("planted", self.theme.ink, 20).at([3, 2]))', "text too small"),
        ('self.add(Text("planted", self.theme.ink).at([3, 2]).scale(0.5))', "text too small"),
        ('self.add(Text("planted", self.theme.grid).at([3, 2]))', "text too faint"),
        ('self.add(Text("planted", self.theme.ink).at([3, 2]).set_opacity(0.2))', "text too faint"),
        ('self.add(Text("on bar", self.theme.accent).at([-5.1, 0]))', "text too faint"),
        ('self.add(Text("漢", self.theme.ink).at([3, 2]))', "missing glyph"),
        (MOVER, "text over text"),
    ],
)
def test_a_fault_of_the_picture_is_found(cli, coin, planted, fault):
    edit(coin / "scene.py", RESULT, f"        {planted}\n{RESULT}")
    status, out, _ = cli("check", "coin")
    assert status == 1
    assert re.fullmatch(rf"coin:bent at \d+\.\d s: .*{fault}.*\n", out), out


@pytest.mark.parametrize(
    ("file", "old", "new", "fault"),
    [
        ("ko.toml", "[bent]", "[bend]", "coin:bent: the beat is missing from ko.toml"),
        (
            "ko.toml",
            "{before}",
            "0.693",
            "coin:fair: the placeholder {before} is missing from fair.entropy in ko",
        ),
        ("en.toml", "result.false", "result.other", "coin:bent: bent.result.false is missing from en.toml"),
        ("scene.py", "def bent", "def bend", "scene.py has no method for this beat"),
        ("scene.py", RESULT, "", "bent.result"),
        ("scene.py", RESULT, f"{RESULT}\n{RESULT}", "said twice"),
    ],
)
def test_a_fault_of_the_script_is_found(cli, coin, file, old, new, fault):
    edit(coin / file, old, new)
    status, out, _ = cli("check", "coin")
    assert status == 1
    assert fault in out
