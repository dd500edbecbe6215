"""A scene is drawn again when, and only when, something that it really read has changed."""

import os
import shutil
import sqlite3
from contextlib import closing

import av
import pytest
from PIL import Image

from lecturereel.assets import FONTS
from tests.tool.running import DRAFT, manifest, rebuilt, run
from tests.tool.small_scene import small_scene, write

SVG = '<svg xmlns="http://www.w3.org/2000/svg"><rect width="9" height="9" fill="{}"/></svg>'


@pytest.fixture
def build(cli, tmp_path):
    """Renders, and gives what each scene said and which were drawn."""

    def render(*arguments):
        status, _, error = cli(*(arguments or ["one"]), *DRAFT)
        assert status == 0, error
        said = [scene["beats"][0]["caption"] for scene in manifest(tmp_path / "out")["scenes"]]
        return said, rebuilt(tmp_path / "out")

    return render


def middle(video):
    with av.open(str(video)) as container:
        *_, last = container.decode(video=0)
    return int(last.to_ndarray(format="rgb24")[240, 427].argmax())


@pytest.mark.parametrize(
    ("file", "content", "preamble", "value"),
    [
        ("one/media/h.txt", "{}", "", 'Path("media/h.txt").read_text()'),
        ("data/h.txt", "{}", "", '(Path(__file__).parent / "../data/h.txt").read_text()'),
        ("data/h.csv", "{}", 'import numpy\nH = int(numpy.loadtxt("../data/h.csv"))', "H"),
        ("one/helper.py", "H = {}", "import os; import helper", "helper.H"),
        ("lib/far.py", "H = {}", 'import sys\nsys.path.append("../lib")\nif 1: import far', "far.H"),
        ("one/late.py", "H = {}", "import importlib", 'importlib.import_module("la" + "te").H'),
        ("h.xml", "<a>{}</a>", "from lxml import etree", 'etree.parse("../h.xml").getroot().text'),
        ("h", "{}", "import multiprocessing as mp", 'mp.Pool(1).apply(Path("../h").read_text)'),
        ("one/5.txt", "{}", "import subprocess", 'int(subprocess.check_output(f"cat {5}.txt", shell=True))'),
    ],
)
def test_a_changed_file(tmp_path, build, file, content, preamble, value):
    small_scene(tmp_path / "one", value, preamble)

    def save(number):
        write(tmp_path / file, content.format(number))
        os.utime(tmp_path / file, (1e9, 1e9))  # the same size and time

    save(1)
    assert build() == (["1"], ["one"])
    save(2)
    assert build() == (["2"], ["one"])
    save(1)
    assert build() == (["1"], [])


@pytest.mark.parametrize(
    ("file", "preamble", "value"),
    [
        ("data/new.txt", "", 'len(list(Path("../data").glob("*.txt")))'),
        ("one/flag", "import os", 'int(os.path.exists("flag"))'),
        ("one/flag", "import os", 'int(os.path.lexists("flag"))'),
        ("one/flag", "", 'int(Path("flag").is_file())'),
        ("one/extra.py", "try:\n    from extra import H\nexcept ImportError:\n    H = 0", "H"),
    ],
)
def test_a_file_that_appears_and_goes(tmp_path, build, file, preamble, value):
    small_scene(tmp_path / "one", value, preamble)
    assert build() == (["0"], ["one"])
    write(tmp_path / "one" / "notes.md", "not read")
    assert build() == (["0"], [])
    write(tmp_path / file, "H = 1")
    assert build() == (["1"], ["one"])
    (tmp_path / file).unlink()
    assert build()[0] == ["0"]


@pytest.mark.parametrize(
    "path", ['Path("now/sub/h").resolve()', 'Path("now").resolve() / "sub/h"', 'Path("deep/../h")']
)
def test_a_link_that_is_pointed_elsewhere(tmp_path, build, path):
    small_scene(tmp_path / "one", f"({path}).read_text()")
    for number in "12":
        write(tmp_path / number / "sub" / "h", number)
        (tmp_path / number / "sub" / "inner").mkdir()
    for number in "12":
        for link, target in (("now", number), ("deep", f"{number}/sub/inner")):
            (tmp_path / "one" / link).unlink(missing_ok=True)
            (tmp_path / "one" / link).symlink_to(tmp_path / target)
        assert build()[0] == [number]
    write(tmp_path / "2" / "sub" / "h", "3")
    assert build()[0] == ["3"]


def test_a_font_that_pillow_opens(tmp_path, build):
    small_scene(tmp_path / "one", 'ImageFont.truetype("f.otf").getname()[1]', "from PIL import ImageFont")
    for weight in ("Bold", "Regular"):
        shutil.copyfile(FONTS / f"Pretendard-{weight}.otf", tmp_path / "one" / "f.otf")
        assert build()[0] == [weight]


def test_another_module_on_the_import_path_and_no_user_name_in_the_output(tmp_path):
    small_scene(tmp_path / "one", 'far.H + len(list(Path.home().glob("*.csv")))', "import far")
    for number in "12":
        write(tmp_path / number / "far.py", f"H = {number}")
        path = os.pathsep.join([os.environ.get("PYTHONPATH", ""), str(tmp_path / number)])
        run(tmp_path, "one", *DRAFT, env={"PYTHONPATH": path, "HOME": str(tmp_path / "kim_minji")})
        assert manifest(tmp_path / "out")["scenes"][0]["beats"][0]["caption"] == number
    assert "kim_minji" not in (tmp_path / "out" / ".lecturereel.json").read_text("utf-8")


@pytest.mark.parametrize(
    "value", ['os.getenv("WEEK", 0)', 'os.path.expandvars("$WEEK").replace("$WEEK", "0")']
)
def test_an_environment_variable(tmp_path, build, monkeypatch, value):
    small_scene(tmp_path / "one", value, "import os")
    assert build()[0] == ["0"]
    monkeypatch.setenv("WEEK", "3")
    assert build() == (["3"], ["one"])


@pytest.mark.parametrize("draw", ['ImageMobject("logo.png").scale(30)', 'SVGMobject("logo.svg")'])
def test_pictures_are_found_beside_each_scene(tmp_path, build, draw):
    def paint(scene, colour):
        Image.new("RGB", (9, 9), colour).save(tmp_path / scene / "logo.png")
        write(tmp_path / scene / "logo.svg", SVG.format(colour))

    def channels():
        drawn = build("one", "two", "--jobs", 1)[1]
        return [middle(tmp_path / "out" / "scenes" / f"{scene}.mp4") for scene in ("one", "two")], drawn

    for scene, colour in (("one", "red"), ("two", "blue")):
        small_scene(tmp_path / scene, draw=f"self.add({draw})")
        paint(scene, colour)
    assert channels() == ([0, 2], ["one", "two"])
    paint("two", "lime")
    assert channels() == ([0, 1], ["two"])


def test_scenes_that_share_a_cached_reader_both_follow_its_file(tmp_path, build):
    reader = "import functools, pathlib\n@functools.cache\ndef h(): return pathlib.Path('../h').read_text()"
    write(tmp_path / "talk" / "common.py", reader)
    for name in ("one", "two"):
        small_scene(tmp_path / "talk" / name, "common.h() + helper.MINE", "import common, helper")
        write(tmp_path / "talk" / name / "helper.py", f"MINE = '{name}'")
    for number in "12":
        write(tmp_path / "talk" / "h", number)
        assert build("--lecture", "talk", "--jobs", 1)[0] == [f"{number}one", f"{number}two"]


def test_a_copied_project_reads_its_own_files(tmp_path, build):
    small_scene(tmp_path / "a" / "one", 'Path("../h").read_text()')
    write(tmp_path / "a" / "h", "1")
    assert build("a/one")[0] == ["1"]
    shutil.copytree(tmp_path / "a", tmp_path / "b")
    write(tmp_path / "b" / "h", "2")
    assert build("b/one")[0] == ["2"]


def test_a_scene_may_write_files(tmp_path, build):
    small_scene(tmp_path / "one", draw='import os; os.path.exists("log") or open("log", "w").write("x")')
    assert [build()[1], build()[1]] == [["one"], []]


def test_a_database_beside_a_text_too_long_to_be_a_path(tmp_path, build):
    preamble = f'import sqlite3\nNOTE = "{"word " * 100}"'
    small_scene(
        tmp_path / "one", 'sqlite3.connect("h.db").execute("pragma user_version").fetchone()[0]', preamble
    )
    for number in "12":
        with closing(sqlite3.connect(tmp_path / "one" / "h.db")) as database:
            database.execute(f"pragma user_version = {number}")
        assert build() == ([number], ["one"])
