"""Exactly the scenes whose inputs changed are drawn again, and the result equals a cold build's."""

import os
import shutil
import time

import av
import pytest

from lecturereel.build.job import job_for
from lecturereel.build.key import inputs_of
from lecturereel.commands.options import parse
from lecturereel.lecture.lecture import load_lecture
from lecturereel.store import prune
from tests.lecture import LECTURE, ROOT
from tests.tool.running import DRAFT, decoded, edit, manifest, rebuilt, run, snapshot

BOTH = ["left", "right"]


def keys(*arguments):
    lecture = load_lecture(parse(["--voice", "none", *arguments]).options)
    return {scene: inputs_of(job_for(lecture, scene, narrated=True)) for scene in lecture.order}


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ("widening.learning_rate=0.5", ["widening"]),
        ("stations.shares=[20, 20, 20, 20, 20]", ["radio", "cross_entropy", "widening", "missing_station"]),
        ("stations.shares=[10, 20, 25, 35, 10]", []),
        ("geodesics.end=[0.2, 0.3, 0.5]", ["or_and", "geodesics"]),
        ("drift.rounds=5", ["rounds"]),
        ("drift.tau=20", ["drift", "rounds"]),
        ("drift.tau=30", []),
        ("map_refresh.years=9", ["map_refresh"]),
        ("script.en.radio.title=Scanning", ["radio"]),
        ("script.ko.radio.title=훑기", []),
    ],
)
def test_a_parameter_reaches_only_the_scenes_that_read_it(tmp_path, monkeypatch, change, expected):
    monkeypatch.chdir(tmp_path)
    before, after = keys(), keys("--set", change)
    assert [scene for scene in LECTURE if before[scene] != after[scene]] == expected


def test_a_scene_cannot_read_a_key_that_it_does_not_declare(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lecture = load_lecture(parse([]).options)
    drift = lecture.specs["drift"].inputs(lecture.given, None)["drift"]
    assert drift.tau == 30
    with pytest.raises(AttributeError):
        _ = drift.rounds


def test_each_kind_of_input_rebuilds_what_it_affects(tmp_path, two_coins):
    source, out = tmp_path / "source", tmp_path / "out"
    for package in ("lecturereel", "scenes", "mathcore", "assets"):
        shutil.copytree(ROOT / package, source / package)
    (source / "mathcore" / "only_right.py").write_text("SCALE = 1\n", encoding="utf-8")
    edit(tmp_path / "right" / "facts.py", "import numpy", "from mathcore import only_right\nimport numpy")
    options = [*two_coins, *DRAFT]

    def build(*more):
        summary = run(tmp_path, *options, *more, env={"PYTHONPATH": str(source)}).stdout
        return rebuilt(out), summary

    def rebuilds(expected, reason, *more):
        scenes, summary = build(*more)
        assert scenes == expected
        assert f"{reason} changed" in summary

    assert build()[0] == BOTH
    first = snapshot(out)
    assert "nothing changed" in build()[1]
    rebuilds(["left"], "left.heads", "--set", "left.heads=0.7")
    assert snapshot(out)["lecture.mp4"] != first["lecture.mp4"]
    rebuilds([], "left.heads")
    assert snapshot(out)["lecture.mp4"] == first["lecture.mp4"]
    edit(tmp_path / "left" / "ko.toml", "앞면", "그림")
    edit(source / "mathcore" / "drift.py", "import numpy as np", "import numpy as np  # edited")
    assert build()[0] == []
    edit(tmp_path / "left" / "en.toml", "A fair coin gives", "An honest coin gives")
    rebuilds(["left"], "script")
    edit(tmp_path / "left" / "scene.py", "theme.orange", "theme.blue")
    rebuilds(["left"], "code")
    edit(source / "mathcore" / "only_right.py", "1", "22")
    rebuilds(["right"], "code")
    edit(source / "lecturereel" / "kit" / "bars.py", "_BAR_SHARE = 0.7", "_BAR_SHARE = 0.55")
    rebuilds(BOTH, "code")
    shutil.copy(source / "assets/fonts/Pretendard-Bold.otf", source / "assets/fonts/Pretendard-Regular.otf")
    rebuilds(BOTH, "fonts")
    (source / "typst-99.dist-info").mkdir()
    (source / "typst-99.dist-info" / "METADATA").write_text("Name: typst\nVersion: 99\n", encoding="utf-8")
    rebuilds(BOTH, "libraries")
    rebuilds(BOTH, "quality", "--quality", "720p30")
    rebuilds(BOTH, "quality", "--theme", "light")
    assert "theme changed" in build()[1]

    build("--out", "cold", "--cache", "cold-cache")
    assert decoded(out / "lecture.mp4") == decoded(tmp_path / "cold" / "lecture.mp4")
    assert snapshot(out)["lecture.srt"] == snapshot(tmp_path / "cold")["lecture.srt"]


@pytest.mark.skipif(not shutil.which("espeak-ng") and not os.environ.get("CI"), reason="needs espeak-ng")
def test_a_narrated_rebuild_equals_a_cold_build(tmp_path, two_coins):
    def build(speed, *more):
        voice = f"espeak-ng --stdin -s {speed} -w {{output}}"
        run(tmp_path, *two_coins, *DRAFT, "--voice-command", voice, *more)
        return rebuilt(tmp_path / "out")

    assert build(250) == BOTH
    assert build(300) == BOTH
    assert build(300, "--set", "left.heads=0.25") == ["left"]
    build(300, "--set", "left.heads=0.25", "--out", "cold", "--cache", "cold-cache")
    warm = decoded(tmp_path / "out" / "lecture.mp4")
    assert warm == decoded(tmp_path / "cold" / "lecture.mp4")
    assert {"video", "audio", "subtitle"} <= warm.keys()
    assert "25%" in (tmp_path / "out" / "lecture.vtt").read_text(encoding="utf-8")


def test_the_output_folder_matches_its_manifest(tmp_path, two_coins):
    run(tmp_path, *two_coins, *DRAFT, "--set", 'lecture.scenes=["right", "left"]', "--set", "left.heads=0.6")
    out = tmp_path / "out"
    listed = manifest(out)
    assert [scene["id"] for scene in listed["scenes"]] == ["right", "left"]
    assert listed["parameters"]["left"] == {"heads": 0.6}
    assert "60%" in listed["scenes"][1]["beats"][1]["caption"]
    for scene in listed["scenes"]:
        with av.open(str(out / scene["file"])) as video:
            assert video.streams.video[0].frames == round(scene["duration"] * 15)
        edges = [0, *(beat["end"] for beat in scene["beats"])]
        assert edges == [*(beat["start"] for beat in scene["beats"]), scene["duration"]]
    with av.open(str(out / "lecture.mp4")) as video:
        assert video.streams.video[0].frames == round(
            sum(scene["duration"] for scene in listed["scenes"]) * 15
        )
        assert len(video.chapters()) == 2


def test_a_partial_render_sets_aside_what_it_has_made_stale(tmp_path, two_coins):
    out = tmp_path / "out"
    run(tmp_path, *two_coins, *DRAFT)
    before = snapshot(out)
    run(tmp_path, "left", *two_coins, *DRAFT)
    assert snapshot(out)["lecture.mp4"] == before["lecture.mp4"]
    (out / "chapters.txt").write_text("my own notes", encoding="utf-8")
    summary = run(tmp_path, "left", *two_coins, *DRAFT, "--set", "left.heads=0.2").stdout
    after = snapshot(out)
    assert "lecture.mp4" not in after
    assert "moved to outdated/" in summary
    assert after["outdated/lecture.mp4"] == before["lecture.mp4"]
    assert after["scenes/right.mp4"] == before["scenes/right.mp4"]
    assert after["chapters.yours-1.txt"] == b"my own notes"


def test_pruning_takes_our_oldest_files_and_nothing_else(tmp_path):
    (tmp_path / "scenes").mkdir()
    ages = {
        "a" * 32 + ".mp4": 9,
        "b" * 32 + ".mp4": 8,
        "c" * 32 + ".mp4": 7,
        "d" * 32 + ".mp4": 0,
        "mine.mp4": 99,
    }
    for name, days in ages.items():
        (tmp_path / "scenes" / name).write_bytes(bytes(100))
        os.utime(tmp_path / "scenes" / name, (time.time() - days * 86400,) * 2)

    def left_after(limit):
        prune(tmp_path, limit)
        return "".join(sorted(path.name[0] for path in (tmp_path / "scenes").iterdir()))

    assert [left_after(400), left_after(250), left_after(0)] == ["abcdm", "cdm", "dm"]
