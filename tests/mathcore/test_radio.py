import numpy as np
import pytest
from scipy import integrate, stats

from mathcore import radio

SHARES = np.array([0.10, 0.20, 0.25, 0.35, 0.10])
RANDOM_SHARES = [np.random.default_rng(count).dirichlet(np.full(count, 0.5)) for count in range(2, 13)]


@pytest.mark.parametrize("shares", [SHARES, np.array([0.0, 1.0]), *RANDOM_SHARES])
def test_a_whole_scan_captures_the_shares(shares):
    assert radio.captured_shares(shares) == pytest.approx(shares, abs=1e-5)


def test_the_spectrum_above_the_floor_has_area_one():
    area, _ = integrate.quad(
        lambda x: radio.spectrum(SHARES, x) - radio.noise_floor(x), 0, 1, points=radio.centres(5)
    )
    assert area == pytest.approx(1, abs=1e-6)


@pytest.mark.parametrize("needle", [0, 0.07, 0.1, 0.31, 0.5, 0.72, 0.95])
def test_only_what_the_needle_has_passed_is_captured(needle):
    passed = stats.norm.cdf(needle, radio.centres(5), 0.02)
    assert radio.captured_shares(SHARES, needle) == pytest.approx(SHARES * passed, abs=1e-4)


def test_the_floor_is_positive_and_averages_its_level():
    floor = radio.noise_floor(np.linspace(0, 1, 2001))
    assert floor.min() > 0
    assert floor.mean() == pytest.approx(radio.NOISE_LEVEL, rel=1e-3)


def test_stations_are_clear_and_the_gaps_are_static():
    assert radio.clarity(SHARES, radio.centres(5)).min() > 0.9
    assert radio.clarity(SHARES, np.linspace(0, 1, 6)).max() < 1e-6
    assert radio.clarity([0.0, 1.0], 0.25) < 1e-6


def test_the_waveform_is_a_tone_on_a_station_and_static_between():
    def smoothness(wave):
        return np.corrcoef(wave[1:], wave[:-1])[0, 1]

    on_station = [radio.waveform(SHARES, centre, 1.0, 200) for centre in radio.centres(5)]
    assert min(map(smoothness, on_station)) > 0.95
    assert abs(smoothness(radio.waveform(SHARES, 0.4, 1.0, 200))) < 0.25
    assert np.abs(on_station).max() <= 1
    assert np.corrcoef(on_station)[np.triu_indices(5, 1)].max() < 0.9
