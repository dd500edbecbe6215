"""`self.sound` and `self.history`, in our renderer and in Manim's."""

import numpy as np
import pytest
from manim import Dot, ValueTracker, linear, tempconfig

from lecturereel.errors import InputError
from lecturereel.kit.fades import during
from lecturereel.kit.live import Sweep
from lecturereel.kit.sound import SoundingScene
from lecturereel.quality import QUALITIES
from lecturereel.render.config import manim_config
from lecturereel.render.probe import Probe
from lecturereel.render.recorder import sounds_of
from tests.speech.helpers import decoded, needs_ffmpeg

RATE = 16_000


class Swelling(SoundingScene):
    """A 440 Hz tone that swells from 1.5 s to 2 s."""

    def construct(self):
        self.add(Dot())
        level = ValueTracker(0)
        past = self.history(level)
        self.wait(1)
        self._play_as_manim(during(0.5, 1, Sweep(level, 0.5, linear)))
        self.wait(1)
        times = np.arange(RATE, 3 * RATE) / RATE
        self.sound(past(times) * np.sin(2 * np.pi * 440 * times), RATE, start=1)


def assert_swells(track):
    peaks = [np.abs(track[round(at * 48_000) :][:480]).max() for at in (0.5, 1.4, 1.75, 2.5)]
    assert peaks == pytest.approx([0, 0, 0.25, 0.5], abs=0.04)
    assert np.abs(np.fft.rfft(track[96_000:120_000])).argmax() * 2 == 440


def test_a_sound_follows_its_tracker():
    with manim_config(QUALITIES["draft"]):
        scene = Swelling(Probe(lambda *_: None))
        scene.render()
    (sound,) = sounds_of(scene)
    assert_swells(np.pad(sound.samples, (round(sound.start * 48_000), 0)))


@needs_ffmpeg
def test_stock_manim_plays_it_also_from_its_cache(tmp_path):
    small = {"pixel_width": 128, "pixel_height": 72, "frame_rate": 10, "progress_bar": "none"}
    for _ in range(2):
        with tempconfig({"media_dir": str(tmp_path), **small}):
            Swelling().render()
        (video,) = tmp_path.rglob("Swelling.mp4")
        assert_swells(decoded(video))
        video.unlink()


@pytest.mark.parametrize(
    ("samples", "options", "cause"),
    [
        ([], {}, "one row"),
        (np.zeros((2, 9)), {}, "one row"),
        ([0, np.nan], {}, "from -1 to 1"),
        ([0, 32767], {}, "from -1 to 1"),
        ([0, 0], {"rate": 0}, "rate"),
        ([0, 0], {"start": -1}, "start"),
    ],
)
def test_bad_samples_are_refused(samples, options, cause):
    with manim_config(QUALITIES["draft"]), pytest.raises(InputError, match=cause):
        SoundingScene(Probe(lambda *_: None)).sound(samples, **options)
