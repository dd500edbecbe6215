"""Where two scenes meet in lecture.mp4."""

import random
import shutil
from itertools import accumulate

import av
import numpy as np
import pytest

from lecturereel.build import bridges
from lecturereel.kit.carry import LEAD_IN
from tests.render import openh264
from tests.tool.running import DRAFT, decoded, edit, rebuilt, run
from tests.tool.small_scene import small_scene, write

BRIDGE = round(LEAD_IN * 15)
SCENE = """\
from manim import *
from lecturereel.kit.scene import LectureScene

class Small(LectureScene, MovingCameraScene):
    def set_stage(self):
        {stage}

    def only(self):
        self.add_sound("../../tone.wav")
        self.tell("line", {motion})
"""
CARRY = "self.add(it := {}); self.carry(model=it); self.it = it"
SCENES = {
    "square": (CARRY.format("Square(color='#00ff00', fill_opacity=1).shift(4 * LEFT)"), "Rotate(self.it, 1)"),
    "dot": (
        CARRY.format("Dot(4 * RIGHT, 0.5, color='#00ff00', stroke_width=20)"),
        "self.camera.frame.animate.scale(0.5).shift(3 * RIGHT)",
    ),
    "bare": ("pass", "Create(Triangle())"),
    "photo": ("self.add(ImageMobject(np.uint8([[90, 250], [250, 90]])).set_height(3))", "Wait()"),
}


def frames_of(video):
    with av.open(str(video)) as container:
        return np.array([frame.to_ndarray() for frame in container.decode(video=0)])


def differing(a, b):
    return int((np.abs(a.astype(int) - b) > 60).sum())


def ordered(order):
    return "--lecture", "shapes", "--set", f"lecture.scenes={list(order)}", *DRAFT


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("joins")
    with av.open(str(folder / "tone.wav"), "w") as sound:
        tone = av.AudioFrame.from_ndarray(
            (9000 * np.sin([np.arange(9600) / 9])).astype(np.int16), layout="mono"
        )
        tone.sample_rate = 48_000
        sound.mux(sound.add_stream("pcm_s16le", rate=48_000, layout="mono").encode(tone))
    for name, (stage, motion) in SCENES.items():
        small_scene(folder / "shapes" / name)
        write(folder / "shapes" / name / "scene.py", SCENE.format(stage=stage, motion=motion))
        edit(folder / "shapes" / name / "en.toml", '"Only"', f'"The {name}"')
    write(folder / "shapes" / "en.toml", 'title = "Shapes"')
    write(folder / "shapes" / "contents.toml", f"[parts]\nall = {list(SCENES)}")
    run(folder, *ordered(SCENES))
    return folder


@pytest.fixture
def render(folder, cli, monkeypatch):
    """Renders the scenes in an order, and gives the output folder."""
    monkeypatch.chdir(folder)

    def render(order, *options):
        status, _, error = cli(*ordered(order), "--jobs", 1, *options)
        assert status == 0, error
        return folder / "out"

    return render


@pytest.mark.parametrize("order", [list(SCENES), *(random.Random(n).sample(list(SCENES), 4) for n in (0, 1))])
def test_bridges_meet_both_scenes_show_something_and_change_nothing_else(render, order):
    out = render(order)
    lecture, scenes = (
        frames_of(out / "lecture.mp4"),
        [frames_of(out / f"scenes/{name}.mp4") for name in order],
    )
    unbridged, own = np.concatenate(scenes), np.ones(len(lecture), bool)
    for start in accumulate(map(len, scenes[:-1])):
        before, first, *_, last, after = lecture[start - 1 : start + BRIDGE + 1]
        assert max(differing(before, first), differing(last, after)) < differing(before, after) / 100
        own[start : start + BRIDGE] = False
    assert np.array_equal(lecture[own], unbridged[own])
    assert (lecture[:, :480] > 100).sum(axis=(1, 2)).min() > 100


def test_a_carried_object_crosses_the_screen(render):
    out = render(SCENES)
    start = len(frames_of(out / "scenes/square.mp4"))
    luma = frames_of(out / "lecture.mp4")[start : start + BRIDGE, 120:360]
    places = [np.nonzero(frame > 150)[1].mean() for frame in luma]
    assert (places[0], places[-1]) == pytest.approx((427 - 240, 427 + 240), abs=3)
    assert -1 < np.diff(places).min() <= np.diff(places).max() < 60


def test_another_decoder_gives_the_same_frames(render):
    video = render(SCENES) / "lecture.mp4"
    assert np.array_equal(list(openh264.decode(str(video))), frames_of(video))


def test_the_sound_is_as_without_bridges(render, monkeypatch, tmp_path):
    bridged = decoded(render(SCENES) / "lecture.mp4")
    monkeypatch.setattr(bridges, "bridges_of", lambda *_: {})
    render(SCENES, "--out", tmp_path / "cut")
    cut = decoded(tmp_path / "cut" / "lecture.mp4")
    assert (bridged["audio"] == cut["audio"], bridged["video"] == cut["video"]) == (True, False)


def test_an_edit_redraws_one_scene_and_its_bridges_and_equals_a_cold_run(
    render, folder, monkeypatch, tmp_path
):
    render(SCENES)
    drawn, run_tasks = [], bridges.run_tasks
    monkeypatch.setattr(
        bridges, "run_tasks", lambda tasks, jobs: drawn.extend(tasks) or run_tasks(tasks, jobs)
    )
    edit(folder / "shapes/dot/scene.py", "stroke_width=20", "stroke_width=30")
    out = render(SCENES)
    assert (rebuilt(out), len(drawn)) == (["dot"], 2)
    warm = (out / "lecture.mp4").read_bytes()

    cold = "--cache", tmp_path / "cache", "--out", tmp_path / "cold"
    run(folder, *ordered(SCENES), *cold, "--jobs", 2)
    assert (tmp_path / "cold" / "lecture.mp4").read_bytes() == warm

    shutil.rmtree(tmp_path / "cold")
    for entry in (tmp_path / "cache").rglob("scenes/*"):
        if not entry.suffix:  # the snapshots, and the names of the bridges
            entry.write_bytes(b"damaged")
    render(SCENES, *cold)
    assert rebuilt(tmp_path / "cold") == ["square", "dot", "bare"]  # the photo has no snapshot
    assert (tmp_path / "cold" / "lecture.mp4").read_bytes() == warm
