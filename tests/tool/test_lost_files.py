"""No command loses a file of the user's, and a render says which exports are out of date."""

import re
import shlex
import shutil

import pytest
from pptx import Presentation

from tests.lecture import ROOT
from tests.tool.running import snapshot
from tests.tool.small_scene import small_scene, write

RELEASED = ROOT / "tests" / "released" / "format-1"
EXPORTS = {
    "lecture.pptx": ("slides",),
    "lecture.pdf": ("slides", "--format", "pdf", "--theme", "light"),
    "html/index.html": ("slides", "--format", "html"),
    "clips/small-only.png": ("clip", "small:only", "--format", "png"),
    "clips/small.mp4": ("clip", "small", "--narrated", "--voice", "none"),
}


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    folder = tmp_path_factory.mktemp("home")
    small_scene(folder / "lecture" / "small")
    write(folder / "lecture" / "lecture.toml", '[lecture]\nquality = "draft"\nvoice = "none"\n')
    return folder


@pytest.fixture
def lr(cli, home):
    def run(*arguments):
        status, output, error = cli(
            *arguments, "--lecture", home / "lecture", "--cache", home / "cache", "--jobs", 1
        )
        assert status == 0, error
        return output

    return lambda *arguments: run(*arguments, "--out", "my out")


@pytest.fixture
def out(tmp_path):
    return tmp_path / "my out"


def reworded(text):
    return "--set", f"script.en.small.only.line={text}"


def stale(summary):
    return dict(re.findall(r"  (\S+) +is out of date; run: lecturereel (.*)", summary))


@pytest.mark.parametrize(
    ("name", "command"),
    [
        *((name, ()) for name in ("lecture.mp4", "lecture.srt", "manifest.json", "scenes/small.mp4")),
        *((name, command) for name, command in EXPORTS.items() if name != "lecture.pptx"),
        ("html/fonts/LICENSE.txt", EXPORTS["html/index.html"]),
        ("lines.tsv", ("lines",)),
        ("sheet.png", ("check", "--sheet", "my out/sheet.png")),
    ],
)
def test_a_foreign_or_edited_file_is_kept_and_our_own_is_replaced(lr, out, name, command):
    path = out / name
    first, second = (path.with_stem(f"{path.stem}.yours-{number}") for number in (1, 2))
    write(path, "mine")
    assert first.name in lr(*command)
    path.write_bytes(edited := path.read_bytes() + b"!")
    assert second.name in lr(*command)
    assert "yours" not in lr(*command, *reworded("Two"))
    assert {file: file.read_bytes() for file in out.rglob("*.yours-*")} == {first: b"mine", second: edited}


def test_a_new_page_deletes_only_its_own_unchanged_media(lr, out):
    lr(*EXPORTS["html/index.html"])
    video, still = sorted((out / "html" / "media").iterdir())
    shutil.copy(video, mine := video.with_name("mine-0123456789.mp4"))
    still.write_bytes(edited := still.read_bytes() + b"!")
    lr(*EXPORTS["html/index.html"], *reworded("Two"))
    assert (mine.exists(), video.exists()) == (True, False)
    assert still.with_stem(f"{still.stem}.yours-1").read_bytes() == edited


def test_a_render_lists_stale_exports_with_commands_that_renew_them(lr, cli, out, home):
    for command in EXPORTS.values():
        lr(*command)
    assert stale(lr()) == {}
    commands = stale(lr(*reworded("Two words")))
    assert commands.keys() == EXPORTS.keys()
    assert stale(lr()) == {}
    for command in commands.values():
        assert cli(*shlex.split(command))[0] == 0
    assert "--theme light" in commands["lecture.pdf"]
    assert stale(lr(*reworded("Two words"))) == {}
    assert not list(out.rglob("*.yours-*"))
    state = (out / ".lecturereel.json").read_text(encoding="utf-8")
    assert [place for place in (home, out, ROOT) if str(place) in state] == []


def test_without_a_state_nothing_is_deleted_and_nothing_stale_keeps_its_name(lr, out):
    for command in (*EXPORTS.values(), ()):
        lr(*command)
    write(out / ".lecturereel.json", "[1]")
    assert "moved" not in lr()
    before = snapshot(out)
    (out / ".lecturereel.json").unlink()
    assert stale(lr("small", *reworded("Two"))).keys() == EXPORTS.keys()
    assert not list(out.glob("lecture.[mvs]*"))
    for command in list(EXPORTS.values())[1:]:
        lr(*command, *reworded("Two"))
    assert set(before.values()) <= set(snapshot(out).values())
    assert not list(out.rglob("*.yours-*"))


def test_an_edited_deck_is_refused_by_slides_and_judged_by_its_clips(lr, cli, out):
    lr("slides")
    lr("slides", "--update", deck := out / "lecture.pptx", *reworded("Two"))
    assert stale(lr(*reworded("Two"))) == {}
    assert "yours" not in lr("slides")
    Presentation(deck).save(deck)
    edited = deck.read_bytes()
    assert cli("slides", "--out", out, "--cache", "cache")[0] == 2
    assert deck.read_bytes() == edited
    assert stale(lr()) == {}
    assert "--update" in stale(lr(*reworded("Two")))["lecture.pptx"]


@pytest.mark.parametrize("scenes", [(), ("part_stale",)])
def test_an_output_folder_of_version_0_1(cli, out, home, scenes):
    shutil.copytree(RELEASED / "output", out, copy_function=shutil.copyfile)
    write(out / "chapters.txt", "mine")
    before = snapshot(out)
    options = ("--params", RELEASED / "lecture.toml", "--set", "script.en.part_stale.card.ask=New.")
    options += ("--quality", "draft", "--voice", "none", "--out", out, "--cache", home / "cache", "--jobs", 1)
    status, summary, _ = cli(*scenes, *options)
    after = snapshot(out)
    assert status == 0
    assert [name for name in after if "yours" in name] == ["chapters.yours-1.txt"]
    for name in ("lecture.mp4", "lecture.srt", "lecture.vtt", "scenes/part_stale.mp4"):
        assert after[f"outdated/unverified/{name}"] == before[name] != after.get(name)
    assert stale(summary).keys() == {"lecture.pptx", "clips/part_stale-card.png"}
    assert cli("clip", "part_stale:card", "--format", "png", *options)[0] == 0
    assert before["clips/part_stale-card.png"] in snapshot(out).values()
    assert "moved" not in cli(*scenes, *options)[1]


def test_a_list_of_lines_of_version_0_1_is_not_called_the_users(cli, out):
    shutil.copytree(RELEASED / "recordings", out)
    assert cli("lines", "--params", RELEASED / "lecture.toml", "--out", out)[0] == 0
    assert not list(out.rglob("*.yours-*"))
    assert (out / "lines.tsv").read_bytes().startswith(b"\xef\xbb\xbffile\t")
