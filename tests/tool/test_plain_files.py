"""Plain Manim files, through the command line."""

import random
import shutil
import subprocess
import sys
import wave
import zipfile
from pathlib import Path

import av
import numpy as np
import pytest

from lecturereel.lecture.items import plain_file, split_beat
from lecturereel.script.sections import section_ids
from tests.tool.running import DRAFT, command, edit, manifest, rebuilt, run, wait_until

TALK = """from manim import *
from scenes.sizes import SIDE
from assets import COLOUR

class Base(Scene):
    pass

class Zebra(Base):
    def construct(self):
        self.play(Create(Square(SIDE, color=COLOUR)), run_time=0.4)
        self.next_section("empty")
        self.next_section("hidden", skip_animations=True)
        self.wait(5)
        self.next_section("a/b: 둘")
        self.add_sound("beep.wav")
        self.add_subcaption("Listen", duration=0.5)
        self.wait(1)
        self.next_section("a/b: 둘")
        self.wait(0.4)

class Apple(Scene):
    def construct(self):
        self.add(Circle())

if __name__ == "__main__":
    raise SystemExit("run as a script")
"""
FILE = "내 강의/my talk.py"


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


def scene(body, top=""):
    return f"from manim import *\n{top}\nclass Talk(Scene):\n    def construct(self):\n        {body}\n"


@pytest.fixture
def talk(tmp_path):
    folder = (tmp_path / FILE).parent
    files = {
        "my talk.py": TALK,
        "scenes/sizes.py": "SIDE = 2\n",
        "assets/__init__.py": "COLOUR = '#ff0000'\n",
    }
    write(folder, files)
    with wave.open(str(folder / "beep.wav"), "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes((np.sin(np.arange(4000) / 3) * 16000).astype("<i2").tobytes())
    return folder


def audible(video):
    """From when to when, in seconds."""
    with av.open(str(video)) as container:
        loud = [frame.time for frame in container.decode(audio=0) if abs(frame.to_ndarray()).max() > 0.1]
    return pytest.approx((loud[0], loud[-1]), abs=0.05)


def frames(video):
    with av.open(str(video)) as container:
        return [frame.to_ndarray(format="rgb24").astype(int) for frame in container.decode(video=0)]


def test_sections_sounds_and_subcaptions_reach_the_video_and_its_exports(cli, tmp_path, talk):
    out = tmp_path / "out"
    assert cli(FILE, *DRAFT)[0] == 0
    zebra, apple = manifest(out)["scenes"]
    assert [(one["id"], one["duration"]) for one in (zebra, apple)] == [("Zebra", 1.8), ("Apple", 1)]
    assert [(beat["id"], beat["title"], beat["caption"], beat["start"]) for beat in zebra["beats"]] == [
        ("section_1", "Zebra", "", 0),
        ("a_b_둘", "a/b: 둘", "Listen", 0.4),
        ("a_b_둘_2", "a/b: 둘", "", 1.4),
    ]
    assert len(frames(out / "scenes/Zebra.mp4")) == 27
    assert audible(out / "scenes/Zebra.mp4") == (0.4, 0.88)
    with av.open(str(out / "scenes/Zebra.mp4")) as container:
        assert b"Listen" in b"".join(map(bytes, container.demux(subtitles=0)))
    assert "section_1, a_b_둘, a_b_둘_2" in cli("list", FILE, *DRAFT)[1]

    assert cli("clip", f"{FILE}:Zebra:a/b: 둘", *DRAFT)[0] == 0
    assert audible(out / "clips/Zebra-a_b_둘.mp4") == (0, 0.48)
    assert "has no beat 'hidden'" in cli("clip", f"{FILE}:Zebra:hidden", *DRAFT)[2]
    for kind in ("pptx", "html", "pdf"):
        assert "drew 0 of 2" in cli("slides", FILE, "--format", kind, *DRAFT)[1]
    with zipfile.ZipFile(out / "lecture.pptx") as deck:
        videos = [deck.extract(name, tmp_path / "deck") for name in deck.namelist() if name.endswith(".mp4")]
    assert len(videos) == 4
    assert sum(b"mp4a" in Path(video).read_bytes() for video in videos) == 3

    edit(talk / "scenes/sizes.py", "2", "3")
    shutil.copy(out / "lecture.pptx", tmp_path / "mine.pptx")
    assert f"{FILE}:Zebra:a_b_둘" in cli(FILE, *DRAFT)[1]  # how to renew the clip
    status, printed, errors = cli("slides", "--update", "mine.pptx", "--with", FILE, *DRAFT)
    assert (status, "Zebra:section_1" in printed) == (0, True), printed + errors
    for name in ("values", "lines"):
        status, _, errors = cli(name, f"{FILE}:Apple", *DRAFT)
        assert (status, "is a plain Manim scene" in errors) == (2, True)


def test_only_what_it_reads_redraws_it_and_a_quiet_run_loads_no_manim(cli, tmp_path):
    asks_for_version = "from importlib.metadata import version; version('numpy')"  # which lists the folder
    write(
        tmp_path,
        {"a.py": scene("self.add(Text(open('n').read()))", asks_for_version), "n": "1", "other.py": ""},
    )
    cli("a.py", *DRAFT)
    write(tmp_path, {"other.py": "x = 1", "notes.txt": ""})
    code = "import sys; from lecturereel.cli import main; main(sys.argv[1:]); print('manim' in sys.modules)"
    quiet = subprocess.run([sys.executable, "-P", "-c", code, "a.py", *DRAFT], capture_output=True, text=True)
    assert "nothing changed" in quiet.stdout and quiet.stdout.endswith("False\n")
    write(tmp_path, {"n": "2"})
    cli("a.py", *DRAFT)
    assert rebuilt(tmp_path / "out") == ["Talk"]
    edit(tmp_path / "a.py", "Talk", "Renamed")
    cli("a.py", *DRAFT)
    assert rebuilt(tmp_path / "out") == ["Renamed"]


def test_a_manim_cfg_counts_even_for_defaults_that_manim_fixes_on_import(tmp_path):
    settings = "[CLI]\nbackground_color = WHITE\nframe_height = 16\nframe_rate = 60\npreview = True\n"
    write(tmp_path, {"a/a.py": scene("self.add(NumberPlane())"), "a/manim.cfg": settings})
    run(tmp_path, "a/a.py", *DRAFT)
    ours = frames(tmp_path / "out/scenes/Talk.mp4")
    stock = [sys.executable, "-m", "manim", "-ql", "--silent", "a.py"]
    edit(tmp_path / "a/manim.cfg", "preview = True", "")
    subprocess.run(stock, cwd=tmp_path / "a", check=True, capture_output=True)
    (expected,) = frames(next(tmp_path.glob("a/media/**/*.png")))
    assert len(ours) == 15
    assert abs(ours[0] - expected).mean() < 4 < abs(255 - expected).mean()


def test_it_stands_between_scenes_in_a_lecture_folder(cli, tmp_path, talk):
    assert cli("new", talk / "coin")[0] == 0
    write(
        talk, {"script.py": "raise SystemExit", "helper.py": "class Shape(dict): ...", "z.py": scene("pass")}
    )
    write(talk, {"contents.toml": '[parts]\nall = ["Apple", "Zebra", "coin"]\n'})
    status, _, errors = cli("--lecture", talk, *DRAFT)
    assert status == 0, errors
    assert rebuilt(tmp_path / "out") == ["Apple", "Zebra", "coin"]
    assert audible(tmp_path / "out/lecture.mp4") == (1.4, 1.88)
    assert "00:00:01,400 --> 00:00:01,900\nListen" in (tmp_path / "out/lecture.srt").read_text("utf-8")


def test_a_lecture_file_picks_classes_but_never_names_code(cli, tmp_path, talk):
    assert cli("--with", FILE, "--set", 'lecture.scenes=["Apple"]', *DRAFT)[0] == 0
    assert rebuilt(tmp_path / "out") == ["Apple"]
    status, _, errors = cli("--set", f'lecture.scenes=["{FILE}"]', *DRAFT)
    assert (status, "there is no scene" in errors) == (2, True)


@pytest.mark.parametrize(
    ("code", "operand", "status", "message"),
    [
        (scene("self.add(Square(1 / 0))"), "a.py", 1, "a.py, line 5: self.add(Square(1 / 0))"),
        (scene("self.add_sound('no.wav')"), "a.py", 2, "a.py, line 5"),
        (scene("pass", "def f(:"), "a.py", 2, "a.py, line 2"),
        (scene("pass"), "a.py:talk", 2, "Did you mean 'Talk'?"),
        (scene("pass"), "b.py", 2, "There is no file b.py"),
        ("x = 1", "a.py", 2, "defines no Scene"),
        (scene("pass", "config.frame_size = 1080, 1920"), "a.py", 2, "every --quality is 16:9"),
        (scene("pass", "config.transparent = True"), "a.py", 2, "cannot be transparent"),
    ],
)
def test_an_error_names_its_place(cli, tmp_path, code, operand, status, message):
    write(tmp_path, {"a.py": code})
    got, _, errors = cli(operand, *DRAFT)
    assert (got, message in errors) == (status, True), errors


def test_a_handout_refuses_a_section_name_that_it_cannot_print(cli, tmp_path):
    write(tmp_path, {"a.py": scene("self.next_section('分布'); self.wait(0.2)")})
    status, _, errors = cli("slides", "a.py", "--format", "pdf", *DRAFT)
    assert (status, "cannot draw" in errors) == (2, True)


def test_check_judges_only_texts(cli, tmp_path):
    write(tmp_path, {"a.py": scene("self.add(Circle(9), Text('low').to_edge(DOWN))")})
    assert cli("check", "a.py", "--sheet", "sheet.png", *DRAFT)[0] == 0
    assert (tmp_path / "sheet.png").exists()
    write(tmp_path, {"a.py": scene("self.play(Write(Text('one')), Write(Text('two')))")})
    assert "Talk:section_1 at 1.0 s: text over text" in cli("check", "a.py", *DRAFT)[1]


def test_watch_outlives_a_broken_file(tmp_path):
    write(tmp_path, {"a.py": "def f(:"})
    with (
        (log := tmp_path / "log").open("w") as file,
        subprocess.Popen(command("a.py", "--watch", *DRAFT), cwd=tmp_path, stdout=file, stderr=file) as watch,
    ):
        try:
            wait_until(lambda: "Watching" in log.read_text("utf-8"))
            write(tmp_path, {"a.py": scene("self.add(Dot())")})
            wait_until((tmp_path / "out/scenes/Talk.mp4").exists)
        finally:
            watch.kill()


@pytest.mark.parametrize(
    ("item", "file", "name", "beat"),
    [
        (r"C:\my talks\a.py", r"C:\my talks\a.py", None, None),
        (r"C:\a.py\b.py:Intro", r"C:\a.py\b.py", "Intro", None),
        ("C:a.py:Intro:see b.py:9", "C:a.py", "Intro", "see b.py:9"),
    ],
)
def test_an_item_is_split_at_the_right_colons(item, file, name, beat):
    rest, got = split_beat(item)
    assert (plain_file(rest), got) == ((Path(file), name), beat)


def test_any_section_names_give_distinct_safe_ids():
    pieces, choose = ["a", "A", "_2", "/", "..", " ", "한", "section", "_1", ":", "x" * 50], random.Random(1)
    for _ in range(300):
        ids = section_ids(["".join(choose.choices(pieces, k=choose.randrange(3))) for _ in range(8)])
        assert len({each.casefold() for each in ids}) == 8
        assert all(0 < len(each) < 50 and not set(each) & set("/.: ") for each in ids)


def test_the_command_that_renews_an_export_works_after_a_render_of_one_class(cli, tmp_path):
    write(tmp_path, {"a.py": scene("self.add(Dot())") + "class Other(Talk): ..."})
    assert cli("slides", "a.py", *DRAFT)[0] == cli("a.py", *DRAFT)[0] == 0
    write(tmp_path, {"a.py": scene("self.add(Square())") + "class Other(Talk): ..."})
    advice = cli("a.py:Other", *DRAFT)[1].partition("run: lecturereel ")[2].splitlines()[0]
    assert (tmp_path / "out/outdated/scenes/Talk.mp4").exists()
    assert cli(*advice.split())[0] == 0
    assert "out of date" not in cli("a.py", *DRAFT)[1]


def test_a_scene_that_imports_as_scene_folders_do_is_not_dropped_in_silence(cli, tmp_path):
    write(
        tmp_path, {"talk/a.py": scene("pass", "from scenes.units import METRE"), "talk/units.py": "METRE = 1"}
    )
    status, _, errors = cli("--lecture", "talk", *DRAFT)
    assert (status, "a.py: Talk is a plain Manim scene" in errors) == (2, True)


def test_the_video_of_a_renamed_class_moves_aside_and_that_of_another_file_stays(cli, tmp_path):
    talk = scene("self.add(Dot())")
    write(tmp_path, {"a.py": talk, "b.py": talk.replace("Talk", "Other")})
    assert cli("a.py", "b.py", *DRAFT)[0] == 0
    write(tmp_path, {"a.py": talk.replace("Talk", "Renamed")})
    assert cli("a.py", *DRAFT)[0] == 0
    assert sorted(path.stem for path in (tmp_path / "out/scenes").glob("*.mp4")) == ["Other", "Renamed"]
    assert (tmp_path / "out/outdated/scenes/Talk.mp4").exists()
