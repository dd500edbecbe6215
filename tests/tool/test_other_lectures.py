"""`--lecture`: a lecture on any subject, with nothing of ours in it."""

import re
import zipfile

import pytest

from tests.tool.running import DRAFT, manifest, rebuilt
from tests.tool.small_scene import small_scene, write

OURS = re.compile(r"widening|narrowing|stale|drift|station|geodesic|entropy|넓히|좁히", re.IGNORECASE)
NO_OUT = DRAFT[:-2]


@pytest.fixture
def physics(tmp_path):
    folder = tmp_path / "math"  # also the name of a module that Python needs
    small_scene(
        folder / "wave", "C", "from scenes.shared.units import C", "self.add(Dot(color=self.theme.light))"
    )
    small_scene(folder / "atom", "C + 1", "from ..shared.units import C")
    write(folder / "shared" / "units.py", "C = 3")
    write(folder / "en.toml", 'title = "Light"')
    write(folder / "contents.toml", '[parts]\nall = ["wave", "atom"]\n[palette]\nlight = "#ff0000"')
    return folder


def test_it_renders_checks_and_exports(tmp_path, cli, physics):
    printed = ""
    for command in ([], ["check"], ["list"], ["init"], ["slides"], ["slides", "--format", "html"]):
        status, output, error = cli(*command, "--lecture", physics, *DRAFT)
        assert status == 0, error
        printed += output
    out = tmp_path / "out"
    said = [(scene["id"], scene["beats"][0]["caption"]) for scene in manifest(out)["scenes"]]
    assert said == [("wave", "3"), ("atom", "4")]
    with zipfile.ZipFile(out / "lecture.pptx") as deck:
        assert b"Light" in deck.read("docProps/core.xml")
    for path in (out / "manifest.json", out / "html" / "index.html", physics / "lecture.toml"):
        printed += path.read_text(encoding="utf-8")
    assert not OURS.findall(printed)


def test_a_new_scene_redraws_no_other(tmp_path, cli, physics):
    assert cli("--lecture", physics, *DRAFT)[0] == 0
    small_scene(physics / "lens")
    write(physics / "contents.toml", '[parts]\nall = ["wave", "lens", "atom"]\n[palette]\nlight = "#ff0000"')
    assert cli("--lecture", physics, *DRAFT)[0] == 0
    assert rebuilt(tmp_path / "out") == ["lens"]


def test_a_scene_needs_only_its_own_language(tmp_path, cli):
    small_scene(tmp_path / "one", lang="ko")
    assert [cli(*command, "one", "--lang", "ko", *DRAFT)[0] for command in ([], ["check"])] == [0, 0]
    assert cli("list", "--with", "one")[0] == 0
    status, _, error = cli("one", *DRAFT)
    assert (status, "--lang ko" in error) == (2, True)


def test_a_scene_from_with_is_never_left_out(tmp_path, cli):
    for name in ("one", "two"):
        small_scene(tmp_path / name)
    assert cli("--with", "one", "--with", "two", "--set", 'lecture.scenes=["two"]', *DRAFT)[0] == 0
    assert [scene["id"] for scene in manifest(tmp_path / "out")["scenes"]] == ["two", "one"]


def test_each_lecture_file_and_folder_has_its_own_output(tmp_path, cli, physics):
    small_scene(tmp_path / "one")
    for file in ("lecture.toml", "week1.toml", "old/week1.toml", "old/lecture.toml"):
        write(tmp_path / file, "")
        assert cli("one", "--params", file, *NO_OUT)[0] == 0
    assert cli("atom", "--lecture", physics, *NO_OUT)[0] == 0
    found = {path.parent.parent.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("manifest.json")}
    assert found == {"out", "out/week1", "out/old/week1", "out/old/lecture", "out/math"}


@pytest.mark.parametrize(
    ("file", "text", "cause"),
    [
        ("contents.toml", '[parts]\nall = ["waev"]', "Did you mean 'wave'"),
        ("contents.toml", "[parts]\nall = 3", "parts.all"),
        ("contents.toml", '[palette]\nx = "mauve"', "palette.x"),
        ("contents.toml", "[pallete]", "Did you mean 'palette'"),
        ("en.toml", "title = 3", "must be text"),
    ],
)
def test_mistakes_in_the_folder_are_named(cli, physics, file, text, cause):
    write(physics / file, text)
    status, _, error = cli("--lecture", physics, *DRAFT)
    assert (status, cause in error) == (2, True), error


def test_a_new_lecture_may_start_with_a_name_that_ours_has(cli):
    assert "--lecture waves" in cli("new", "waves/radio")[2]
    advice = cli("new", "waves/radio", "--lecture", "waves")[1].splitlines()[-1]
    assert cli("values", *advice.split()[1:-1])[0] == 0


def test_a_beat_without_a_method_is_named(tmp_path, cli):
    small_scene(tmp_path / "one")
    write(tmp_path / "one" / "en.toml", 'title = "One"\n[extra]\ntitle = "Extra"\n')
    status, _, errors = cli("one", *DRAFT)
    assert (status, "def extra(self)" in errors) == (2, True)


def scene_with_beat(folder, beat, method):
    small_scene(folder)
    for file, old, new in (("en.toml", "[only]", f"[{beat}]"), ("scene.py", "def only(", f"def {method}(")):
        write(folder / file, (folder / file).read_text(encoding="utf-8").replace(old, new))


@pytest.mark.parametrize(("beat", "method"), [("play", "play"), ("setup", "setup"), ("think", "other")])
def test_a_beat_named_after_a_method_of_the_scene_is_refused(tmp_path, cli, beat, method):
    scene_with_beat(tmp_path / "one", beat, method)
    status, _, errors = cli("one", *DRAFT)
    assert (status, f"already has `self.{beat}`. Rename it" in errors) == (2, True)


@pytest.mark.parametrize("beat", ["history", "caption"])
def test_a_beat_may_have_a_name_that_does_no_harm(tmp_path, cli, beat):
    scene_with_beat(tmp_path / "one", beat, beat)
    assert cli("one", *DRAFT)[0] == 0
