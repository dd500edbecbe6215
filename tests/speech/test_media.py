import subprocess
import sys
from itertools import accumulate

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lecturereel.errors import BuildError
from lecturereel.media.cut import cut
from lecturereel.media.join import join
from lecturereel.media.scene import finish_scene
from lecturereel.media.subtitles import chapters, srt, vtt
from lecturereel.media.tracks import SAMPLE_RATE
from lecturereel.quality import QUALITIES
from lecturereel.reel import Footage, Reel
from lecturereel.script.timeline import Cue
from tests.lecture import DARK
from tests.speech.helpers import blank_video, decoded, ffmpeg, needs_ffmpeg, one_beat, onsets, probe, tones

FPS = 60
FRAMES = (131, 187, 150)
BEEPS = (0.25, 1.25)
NAME = "#let $x$ <b>{0} & 강의"


def reel_of(scenes):
    return Reel("강의", "ko", DARK, QUALITIES["1080p60"], tuple(scenes), {})


@pytest.fixture(scope="module")
def scenes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("민준's 강의")
    made = []
    for frames in FRAMES:
        timeline = one_beat(frames / FPS, [Cue(NAME, BEEPS[0], 1.0)])
        samples = tones(*((start, start + 0.3) for start in BEEPS), duration=frames / FPS)
        video = blank_video(folder / "raw.mp4", frames, FPS)
        finish_scene(video, folder / f"{frames}.mp4", timeline, samples, "ko", subtitle_track=True)
        made.append(Footage("id", f"장면 {frames}", folder / f"{frames}.mp4", timeline, "", True))
    return made


@pytest.fixture(scope="module")
def lecture(scenes):
    """Sixty joins: an error of a tenth of a packet at each would show."""
    target = scenes[0].video.with_name("lecture.mp4")
    join(reel_of(scenes * 20), target, subtitle_track=True)
    return target


STARTS = np.array([0, *accumulate(FRAMES * 20)]) / FPS


def frame_sums(path):
    rows = ffmpeg("-i", path, "-map", "0:v", "-f", "framecrc", "-").stdout.decode("ascii").splitlines()
    return [row.split()[-1] for row in rows if not row.startswith("#")]


def assert_plays_anywhere(path, frames):
    video = probe(path, "streams")["streams"][0]
    assert video["r_frame_rate"] == video["avg_frame_rate"] == f"{FPS}/1"
    assert (int(video["nb_frames"]), float(video["start_time"])) == (frames, 0)
    assert {video[key] for key in ("color_space", "color_primaries", "color_transfer")} == {"bt709"}
    content = path.read_bytes()
    assert content.index(b"moov") < content.index(b"mdat")


@needs_ffmpeg
class TestFiles:
    def test_a_scene_has_its_sound_on_time_and_tagged_tracks(self, scenes):
        assert_plays_anywhere(scenes[0].video, FRAMES[0])
        assert onsets(decoded(scenes[0].video)) == pytest.approx(BEEPS, abs=0.001)
        tracks = probe(scenes[0].video, "streams")["streams"][1:]
        assert [(t["codec_name"], t["tags"]["language"]) for t in tracks] == [
            ("aac", "kor"),
            ("mov_text", "kor"),
        ]

    def test_the_lecture_has_every_frame_unchanged(self, scenes, lecture):
        assert_plays_anywhere(lecture, 20 * sum(FRAMES))
        assert frame_sums(lecture) == [frame for scene in scenes for frame in frame_sums(scene.video)] * 20

    def test_the_sound_never_drifts_a_frame_and_the_joins_are_silent(self, lecture):
        sound = decoded(lecture)
        assert onsets(sound) == pytest.approx(np.add.outer(STARTS[:-1], BEEPS).ravel(), abs=0.7 / FPS)
        for join_at in np.round(STARTS[1:-1] * SAMPLE_RATE).astype(int):
            assert np.abs(sound[join_at - 4800 : join_at + 4800]).max() < 1e-4
        packets = [p for p in probe(lecture, "packets")["packets"] if p["codec_type"] == "audio"]
        assert set(np.diff([packet["pts"] for packet in packets])) == {1024}

    def test_chapters_and_subtitles_keep_time(self, scenes, lecture):
        found = probe(lecture, "chapters", "packets")
        # The three scenes last 7.8 s together, so every chapter has the longest of them.
        spans = np.array([[float(c["start_time"]), float(c["end_time"])] for c in found["chapters"]])
        assert (spans[0, 0], spans[-1, 1]) == pytest.approx((0, STARTS[-1]), abs=0.001)
        assert len(spans) > 10 and np.diff(spans).min() >= 10
        assert np.abs(np.subtract.outer(spans[:, 0], STARTS)).min(axis=1).max() < 0.001
        assert {c["tags"]["title"] for c in found["chapters"]} == {"장면 187"}
        shown = [p for p in found["packets"] if p["codec_type"] == "subtitle" and int(p["size"]) > 2]
        assert [float(p["pts_time"]) for p in shown] == pytest.approx(STARTS[:-1] + BEEPS[0], abs=0.001)
        assert lecture.read_bytes().count(NAME.encode()) == 60

    def test_a_silent_lecture_too_short_for_a_chapter_has_only_a_picture(self, tmp_path):
        timeline = one_beat(1.0, [Cue("a", 0.2, 0.8)])
        finish_scene(
            blank_video(tmp_path / "a.mp4", FPS, FPS), tmp_path / "b.mp4", timeline, None, "en", False
        )
        join(
            reel_of([Footage("a", "A", tmp_path / "b.mp4", timeline, "", True)] * 2),
            tmp_path / "c.mp4",
            False,
        )
        assert [s["codec_type"] for s in probe(tmp_path / "c.mp4", "streams")["streams"]] == ["video"]

    def test_a_cut_has_the_beats_frames_and_sound(self, scenes, tmp_path):
        cut(scenes[1].video, tmp_path / "beat.mp4", 1.0, 2.0)
        assert_plays_anywhere(tmp_path / "beat.mp4", FPS)
        assert frame_sums(tmp_path / "beat.mp4") == frame_sums(scenes[1].video)[FPS : 2 * FPS]
        assert onsets(decoded(tmp_path / "beat.mp4")) == pytest.approx([0.25], abs=0.001)
        cut(scenes[1].video, tmp_path / "mute.mp4", 1.0, 2.0, audio=False)
        assert len(probe(tmp_path / "mute.mp4", "streams")["streams"]) == 1

    def test_a_cut_between_keyframes_is_refused_and_leaves_nothing(self, scenes, tmp_path):
        with pytest.raises(BuildError, match="no keyframe"):
            cut(scenes[1].video, tmp_path / "beat.mp4", 0.5, 2.0)
        assert not list(tmp_path.iterdir())

    @pytest.mark.parametrize(("write", "name"), [(srt, "a.srt"), (vtt, "a.vtt")])
    def test_a_player_shows_users_text_as_typed(self, scenes, tmp_path, write, name):
        (tmp_path / name).write_text(write(reel_of(scenes)), encoding="utf-8")
        styled = ffmpeg("-i", tmp_path / name, "-f", "ass", "-").stdout.decode("utf-8").replace("\u2060", "")
        assert styled.count("#let $x$ <b>") == styled.count("} & 강의") == len(scenes)


def test_the_text_formats():
    long = "The straight path keeps both peaks, while the curved one drops them."
    first = Footage("a", "One", None, one_beat(3599.5), "", True)
    reel = reel_of(
        [first, Footage("b", "Two", None, one_beat(9.0, [Cue(long, 0.4996, 2.25)]), "", True), first]
    )
    rows = long.replace(", ", ",\n")
    assert srt(reel) == f"1\n01:00:00,000 --> 01:00:01,750\n{rows}\n"
    assert vtt(reel) == f"WEBVTT\n\n01:00:00.000 --> 01:00:01.750\n{rows}\n"
    assert chapters(reel) == "00:00 One\n59:59 One\n"


def chapters_of(durations):
    scenes = [Footage("id", f"S{n}", None, one_beat(time), "", True) for n, time in enumerate(durations)]
    return chapters(reel_of(scenes))


def test_a_short_scene_joins_the_next_and_a_short_last_one_the_one_before():
    assert chapters_of([20, 4, 30, 10, 3600, 9]) == "00:00 S0\n00:20 S2\n00:54 S3\n01:04 S4\n"
    assert chapters_of([3600, 10]) == "00:00 S0\n01:00:00 S1\n"


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.integers(1, 25 * FPS), min_size=1, max_size=8))
def test_no_chapter_is_under_ten_seconds(frames):
    rows = chapters_of([count / FPS for count in frames]).splitlines()
    starts = [60 * int(row[:2]) + int(row[3:5]) for row in rows]
    assert starts[:1] == ([0] if sum(frames) >= 10 * FPS else [])
    assert all(np.diff([*starts, sum(frames) / FPS]) >= 10)
    assert len(rows) >= sum(count >= 10 * FPS for count in frames)


def test_the_modules_that_every_build_loads_are_light():
    code = "import sys, lecturereel.media.subtitles, lecturereel.speech.choice; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout.split()
    assert not {b"av", b"numpy", b"piper", b"sentencex", b"unicode_rbnf", b"roman_numerals"} & set(loaded)
