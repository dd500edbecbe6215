import numpy as np
import pytest

from lecturereel.media.sound import PEAK, Speech, UnusableSound, loudness, mastered
from lecturereel.speech.pauses import marked
from tests.speech.helpers import loudness_and_peak, needs_ffmpeg, tones, write_wav


@needs_ffmpeg
@pytest.mark.parametrize("rate", [16_000, 22_050, 48_000])
def test_loudness_agrees_with_ffmpeg(tmp_path, rate):
    samples = tones((0, 2), (4, 6), duration=7, level=0.1, rate=rate)
    samples[:rate] += np.random.default_rng(1).normal(0, 0.1, rate)
    expected, _ = loudness_and_peak(write_wav(tmp_path / "a.wav", samples, rate))
    assert loudness(samples, rate) == pytest.approx(expected, abs=0.3)


def test_mastering_trims_levels_limits_and_fades():
    samples = tones((1, 3), duration=5, level=0.02) + 0.01
    samples[96_000] = 0.2
    speech = mastered(Speech(samples, 48_000, (2.0,)))
    assert speech.duration == pytest.approx(2.09, abs=0.011)
    assert speech.marks == pytest.approx((1.03,), abs=0.011)
    assert loudness(speech.samples, 48_000) == pytest.approx(-16, abs=0.1)
    assert np.abs(speech.samples).max() <= PEAK * 1.0001
    assert speech.samples[0] == speech.samples[-1] == 0


def test_a_noisy_room_is_trimmed_too():
    hiss = np.random.default_rng(0).normal(0, 0.005, 5 * 48_000).astype(np.float32)
    assert mastered(Speech(tones((1, 3), duration=5) + hiss, 48_000)).duration < 2.2


@pytest.mark.parametrize("length", [0, 48_000])
def test_silence_is_refused(length):
    with pytest.raises(UnusableSound, match="silent"):
        mastered(Speech(np.zeros(length, np.float32), 48_000))


def test_a_clause_starts_after_the_nearest_pause_or_else_by_its_letters():
    parts = ["a" * 30, "b" * 30]
    paused = Speech(tones((0, 0.3), (0.5, 2.6), (2.9, 4.5), duration=4.5), 48_000)
    assert marked(paused, parts).marks == pytest.approx((2.9,), abs=0.011)
    assert marked(Speech(tones((0, 4), duration=4), 48_000), parts).marks == pytest.approx((2.0,), abs=0.02)
