from itertools import combinations

import numpy as np
import pytest

from mathcore import radio, radio_sound
from mathcore.radio_sound import RATE

SHARES = np.array([0.10, 0.20, 0.25, 0.35, 0.10])


def test_twelve_stations_have_twelve_tunes_that_loop_without_a_click():
    tunes = [radio_sound.tune(station) for station in range(12)]
    for one, other in combinations(tunes, 2):
        assert abs(np.corrcoef(one[:RATE], other[:RATE])[0, 1]) < 0.8
    for tune in tunes:
        assert abs(tune[0] - tune[-1]) <= np.abs(np.diff(tune)).max()
        assert np.abs(tune).max() < 0.3


def test_every_note_is_on_the_g_major_pentatonic_scale():
    hertz = np.array([radio_sound.pitch(station, step) for station in range(12) for step in range(6)])
    midi = 69 + 12 * np.log2(hertz / 440)
    assert midi == pytest.approx(midi.round(), abs=0.01)
    assert set(midi.round() % 12) == {7, 9, 11, 2, 4}


@pytest.mark.parametrize("needle", [0.2, 0.255, 0.27, 0.3, 0.66, 0.9, 1.0])
def test_the_tune_and_the_static_are_mixed_by_clarity(needle):
    heard = radio_sound.broadcast(
        SHARES, lambda t: np.full_like(t, needle), lambda t: np.full_like(t, 0.5), 3
    )
    parts = [radio_sound.tune(min(int(needle * 5), 4)), radio_sound.static()]
    weights, *_ = np.linalg.lstsq(np.transpose([np.resize(part, 3 * RATE) for part in parts]), heard)
    clarity = radio.clarity(SHARES, needle)
    assert 2 * weights == pytest.approx([clarity, 1 - clarity], abs=1e-9)


def test_a_chime_sounds_at_its_time():
    track = radio_sound.chimes([0, 3], np.array([0.5, 2.0]))
    heard = np.abs(track[: 29 * RATE // 10]).reshape(-1, RATE // 10).max(axis=1) > 0
    assert (np.flatnonzero(np.diff(heard.astype(int)) > 0) + 1).tolist() == [5, 20]
