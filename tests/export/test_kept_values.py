"""`slides --update` keeps the lecturer's values."""

import random
import shutil
from dataclasses import replace
from io import BytesIO
from itertools import combinations
from pathlib import Path

import pytest
from pptx import Presentation

from lecturereel.build.provenance import provenance_of
from lecturereel.export.clip import beat_clips
from lecturereel.export.comparisons import held_keys
from lecturereel.export.label import read_label
from lecturereel.lecture.lecture import load_lecture
from lecturereel.lecture.options import Options
from lecturereel.provenance import Provenance, Value
from tests.export.programs import libreoffice, parts_of, video_in
from tests.tool.running import run

RELEASED = Path(__file__).parents[1] / "released" / "format-1"
FACTS = """
from dataclasses import dataclass
from lecturereel.errors import InputError
from lecturereel.script.display import fixed
from lecturereel.tables import Table

class Box(Table):
    width: int = 1
    height: int = 1
    data: str = ""

@dataclass
class Facts:
    box: Box
    def words(self):
        return {"width": fixed(self.box.width, 0), "height": fixed(self.box.height, 0)}

def compute(box: Box) -> Facts:
    if box.width * box.height > 50:
        raise InputError("box.width: the area may be at most 50.")
    return Facts(box)
"""
SCENE = """
from manim import FadeIn, Rectangle
from lecturereel.kit.scene import LectureScene

class Drawn(LectureScene):
    def size(self):
        self.tell("line", FadeIn(Rectangle(width=self.facts.box.width, height=self.facts.box.height)))
"""
SCRIPT = 'title = "Box"\n[size]\ntitle = "Size"\nline = "It is {width} by {height}."\n'


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lectures") / "course"
    (folder / "box").mkdir(parents=True)
    for name, text in {"facts.py": FACTS, "scene.py": SCENE, "en.toml": SCRIPT}.items():
        (folder / "box" / name).write_text(text, encoding="utf-8")
    return folder


@pytest.fixture
def lecturereel(course, out):
    shared = ("--lecture", course, "--cache", course.parent / "cache", "--quality", "draft", "--out", "out")
    return lambda *arguments, **options: run(out, *arguments, *shared, **options)


@pytest.fixture
def deck_of(lecturereel, out):
    """One slide with a clip for each list of options."""

    def make(*option_lists):
        presentation = Presentation()
        slide = presentation.slides.add_slide(presentation.slide_layouts[6])
        for options in option_lists:
            lecturereel("clip", "box:size", *options)
            slide.shapes.add_movie(str(out / "out/clips/box-size.mp4"), 0, 0, 99999, 99999, None, "video/mp4")
        presentation.save(out / "talk.pptx")
        return out / "talk.pptx"

    return make


def labels_in(deck):
    return [read_label(video_in(shape)) for shape in Presentation(deck).slides[0].shapes]


def sizes_in(deck):
    return [tuple(value.value for value in label.provenance.values[:2]) for label in labels_in(deck)]


def test_a_comparison_follows_its_file_and_stays_a_comparison(lecturereel, deck_of, out, tmp_path):
    (file := out / "3주.toml").write_text("[box]\nheight = 2\n", encoding="utf-8")
    deck = deck_of(("--params", file), ("--params", file, "--set", "box.width=5"))
    deck = libreoffice(deck, "pptx", tmp_path)
    update, original = ("slides", "--update", deck, "--params", file), deck.read_bytes()
    assert "up to date" in lecturereel(*update).stdout
    assert "follows the lecture file 3주.toml" in lecturereel(*update[:3], status=2).stderr
    assert "--lecture course" in run(out, *update[:3], "--cache", "cache", status=2).stderr
    file.write_text("[box]\nheight = 11\n", encoding="utf-8")
    assert "slide 1: box:size keeps box.width = 5" in lecturereel(*update, status=2).stderr

    file.write_text("", encoding="utf-8")
    dry = lecturereel(*update, "--dry-run").stdout.splitlines()
    assert (deck.read_bytes(), list(tmp_path.glob("*backup*"))) == (original, [])
    assert dry[:-1] == lecturereel(*update).stdout.splitlines()[:-1]
    assert "  slide 1: replaced box:size: box.height 2 -> 1 (keeps box.width = 5)" in dry
    assert sizes_in(deck) == [(1, 1), (5, 1)]

    assert "keeps box.width = 1 instead of 5" in lecturereel(*update, "--set", "box.width=5").stdout
    assert sizes_in(deck) == [(1, 1), (5, 1)]
    assert not any(str(out.name).encode() in part for part in parts_of(deck).values())


def test_a_new_source_is_stored_although_the_picture_is_the_same(lecturereel, deck_of, out):
    deck = deck_of(())
    (out / "lecture.toml").write_text("", encoding="utf-8")
    report = lecturereel("slides", "--update", deck, "--set", "box.width=1").stdout
    assert "looks the same: now follows lecture.toml; box.width = 1 now comes from --set" in report
    (out / "lecture.toml").write_text("[box]\nwidth = 5\nheight = 2\n", encoding="utf-8")
    lecturereel("slides", "--update", deck)
    assert sizes_in(deck) == [(1, 2)]


def test_a_rewording_stays_and_a_path_is_not_stored(lecturereel, deck_of, out):
    path = ("--set", f"box.data='{out.parent / 'secret.csv'}'")
    deck = deck_of(("--set", "script.en.box.size.line='너비 {width}; 끝.'", *path))
    assert b"secret" not in b"".join(parts_of(deck).values())
    assert "box.data is a path" in lecturereel("slides", "--update", deck).stdout
    assert "up to date" in lecturereel("slides", "--update", deck, *path).stdout


def test_a_render_judges_an_edited_deck_by_the_values_that_it_keeps(lecturereel, out):
    lecturereel("slides", "--set", "box.width=5")
    Presentation(deck := out / "out" / "lecture.pptx").save(deck)
    assert "--update" not in lecturereel("--voice", "none").stdout
    assert "--update" in lecturereel("--voice", "none", "--set", "box.height=3").stdout


def test_a_deck_of_format_1_updates_and_says_what_it_could_not_know(out, course):
    for name in ("week3.pptx", "lecture.toml"):
        shutil.copy(RELEASED / name, out)
    update = ("slides", "part_stale", "--update", "week3.pptx", "--cache", course.parent / "cache")
    assert "its old values are unknown" in run(out, *update).stdout
    movie = Presentation(out / "week3.pptx").slides[0].shapes[1]
    assert read_label(video_in(movie)).provenance.file == "lecture.toml"
    assert "up to date" in run(out, *update).stdout


def test_a_label_of_format_1_is_written_as_it_was_read():
    """The page knows its old media by this."""
    content = (RELEASED / "output" / "clips" / "part_stale-card.png").read_bytes()
    assert read_label(content).stamp() in content


def test_clips_of_format_1_that_differ_are_not_merged(lecturereel, out, reel_with, store):
    presentation = Presentation()
    slide = presentation.slides.add_slide(presentation.slide_layouts[6])
    for value in (1, 2):
        clip = beat_clips(reel_with(value=value))[0]
        old = clip.label.model_copy(update={"scene": "box", "beat": "size", "provenance": None})
        video = store.clip(clip).replace(clip.label.stamp(), old.stamp().ljust(len(clip.label.stamp())))
        slide.shapes.add_movie(BytesIO(video), 0, 0, 9, 9, None, "video/mp4")
    presentation.save(deck := out / "talk.pptx")
    before = deck.read_bytes()
    assert "differs from another clip" in lecturereel("slides", "--update", deck).stdout
    assert deck.read_bytes() == before


def test_each_value_has_its_source(out):
    (file := out / "week3.toml").write_text("[drift]\nsteps = 50\ndistance = 3\n", encoding="utf-8")
    assignments = (
        "drift.distance=1",
        "drift.rounds=4",
        "widening.steps=9",
        "lecture.voice=none",
        'lecture.scenes=["drift"]',
        "script.KO.drift.title=표류",
        "script.ko.rounds.title=회차",
        'lexicon.en."D.C."=D C',
    )
    lecture = load_lecture(Options(params=file, assignments=assignments, voice="none"))
    provenance = provenance_of(lecture, "drift", narrated=True)
    assert (provenance.lecture, provenance.file) == (None, "week3.toml")
    assert {value.key: (value.value, value.source) for value in provenance.values} == {
        ("drift", "distance"): (1, "--set"),
        ("drift", "steps"): (50, "file"),
        ("drift", "tau"): (30, "default"),
        ("lecture", "scenes"): (["drift"], "--set"),
        ("script", "ko", "drift", "title"): ("표류", "--set"),
        ("lexicon", "en", "D.C."): ("D C", "--set"),
    }


@pytest.mark.parametrize("format", ["mp4", "webm", "gif", "png"])
def test_a_long_label_with_any_text_is_read_back(reel_with, store, format):
    text = '한글 };"\\ \x7f 😀 lecturereel-clip-1:{} ' * 3000
    provenance = Provenance(file="3주;.toml", values=(Value(key=("a", "b"), value=text, source="--set"),))
    clip = beat_clips(replace(reel_with(), provenances={"alpha": provenance}))[0]
    assert read_label(store.clip(replace(clip, format=format))).provenance == provenance


def test_clips_that_differ_stay_different_and_no_others_are_held(reel_with):
    key, generator, model = ("box", "width"), random.Random(11), beat_clips(reel_with())[0].label

    def value():
        return Value(key=key, value=generator.randrange(4), source=generator.choice(["file", "--set"]))

    for _ in range(500):
        old, new = ({part: value() for part in "abcde"} for _ in range(2))
        beats = {part: generator.choice("xyz") for part in old}
        labels = {
            part: model.model_copy(
                update={"beat": beats[part], "provenance": Provenance(values=(old[part],))}
            )
            for part in old
        }
        held = held_keys(labels, {part: {key: new[part]} for part in old})
        got = {part: (old if held[part] else new)[part].value for part in old}
        pairs = [
            (a, b) for a, b in combinations(old, 2) if beats[a] == beats[b] and old[a].value != old[b].value
        ]
        assert all(got[a] != got[b] for a, b in pairs)
        assert any(held.values()) == any(new[a].value == new[b].value for a, b in pairs)
