"""A scene's own sounds and subcaptions reach its video, its clips and the lecture."""

import av
import numpy as np
import pytest

from lecturereel.media.mix import UNDER_VOICE_DB, Sound, load_sound, mixed
from tests.speech.helpers import decoded, ffmpeg, needs_ffmpeg, onsets, tones, write_wav
from tests.tool.running import edit, manifest

RESULT = '        self.tell("result")'


def subtitles(video):
    with av.open(str(video)) as container:
        return [
            (float(packet.pts * packet.time_base), bytes(packet)[2:].decode())
            for packet in container.demux(subtitles=0)
            if packet.size > 2
        ]


@needs_ffmpeg
def test_sounds_and_subcaptions_keep_time_between_silent_scenes(cli, tmp_path, two_coins, monkeypatch):
    assert cli("new", "last")[0] == 0
    edit(tmp_path / "lecture.toml", '"right"', '"right", "last"')
    beep = write_wav(tmp_path / "beep.wav", tones((0, 0.2), duration=0.2))
    ffmpeg("-i", beep, "-ac", 2, tmp_path / "right" / "beep.flac")
    added = (
        '        self.add_sound("beep.flac", 0.5); self.add_subcaption("one", 2, 0.5)\n'
        '        self.play(Sweep(self.bend, 0), subcaption="two", subcaption_offset=1)\n'
        '        self.add_sound("beep.flac", 9)\n'
    )
    edit(tmp_path / "right" / "scene.py", "    def bent(self) -> None:\n", f"    def bent(self):\n{added}")
    with monkeypatch.context() as without_programs:
        without_programs.setenv("PATH", "")
        options = (*two_coins, "--with", "last", "--quality", "draft", "--cache", "cache", "--jobs", 1)
        assert cli(*options, "--voice", "none", "--out", "out")[0] == 0
        assert cli("clip", "right:bent", *options, "--out", "clips")[0] == 0
    left, right, last = manifest(tmp_path / "out")["scenes"]
    start = left["duration"] + right["beats"][1]["start"] + 5 / 15
    lecture = tmp_path / "out" / "lecture.mp4"
    sound = decoded(lecture)
    assert onsets(sound) - start == pytest.approx([0.5, 10], abs=0.02)
    assert len(sound) / 48_000 == pytest.approx(
        left["duration"] + right["duration"] + last["duration"], abs=0.05
    )
    times, texts = zip(*subtitles(lecture), strict=True)
    assert texts == ("one", "one\ntwo", "one")
    assert np.array(times) - start == pytest.approx([0.5, 1, 2], abs=0.01)
    assert "\ntwo\n" in lecture.with_suffix(".srt").read_text(encoding="utf-8")
    (clip,) = (tmp_path / "clips").rglob("*.mp4")
    assert onsets(decoded(clip)) - 5 / 15 == pytest.approx([0.5, 10], abs=0.02)
    assert len(subtitles(clip)) == 3


@needs_ffmpeg
def test_a_stereo_sound_keeps_its_level(tmp_path):
    mono = write_wav(tmp_path / "mono.wav", tones((0, 1), duration=1, rate=22_050), 22_050)
    ffmpeg("-i", mono, "-af", "pan=stereo|c0=c0|c1=c0", tmp_path / "stereo.wav")
    assert np.abs(load_sound(tmp_path / "stereo.wav")).max() == pytest.approx(0.3, abs=0.01)


def test_sounds_make_way_for_the_voice_and_never_clip():
    voice, hum = tones((2, 3), duration=5), np.full(5 * 48_000, 0.2, np.float32)
    under = mixed([Sound(hum, 0)], voice, 5) - voice
    assert under[[48_000, -48_000]] == pytest.approx(0.2)
    assert under[2 * 48_000 : 143_000] == pytest.approx(0.2 * 10 ** (UNDER_VOICE_DB / 20), abs=0.001)
    assert mixed([Sound(hum, 0, gain=-20)], None, 5) == pytest.approx(0.02)
    assert mixed([Sound(hum, 0, gain=40)], voice, 5).max() < 1
