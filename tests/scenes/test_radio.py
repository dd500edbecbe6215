from itertools import pairwise

import numpy as np
import pytest
from scipy import ndimage, signal, stats

from lecturereel.kit.layout import PX
from lecturereel.media.mix import mixed
from lecturereel.media.scene import finish_scene
from lecturereel.media.sound import Speech, mastered
from lecturereel.render.recorder import sounds_of
from mathcore import radio, radio_sound
from scenes.radio.cabinet import Scope, blend
from scenes.radio.dial import TRACE
from tests.lecture import DARK
from tests.scenes.harness import (
    HOSTILE_NAME,
    LONG_KOREAN_NAMES,
    assert_every_branch_is_reached,
    assert_passes_check,
    facts_of,
    film,
    lines_of,
    values_of,
)
from tests.speech.helpers import decoded, loudness_and_peak, needs_ffmpeg

FPS = 2
SHARES = [0.10, 0.20, 0.25, 0.35, 0.10]


def stations(shares, names=None):
    return {"stations": {"shares": list(shares), "names": names or [f"s{i}" for i in range(len(shares))]}}


ALONE = stations([0, 1], ["W" * 40, HOSTILE_NAME])
TWELVE = stations([1 / 12] * 12, LONG_KOREAN_NAMES)
FINELY_TYPED = stations([4.5, 0.0001, 12.3456, 13.1543, 0, *[10] * 7], LONG_KOREAN_NAMES)
FILMED = np.array([0.605, 0, 0.295, 0.1])


def test_values_are_the_integrated_peaks():
    assert values_of("radio")["captured_shares"] == pytest.approx(SHARES, abs=1e-3)
    assert values_of("radio", ALONE)["captured_shares"] == pytest.approx([0, 1], abs=1e-3)


@pytest.mark.parametrize("tables", [ALONE, FINELY_TYPED])
def test_passes_check(tables):
    assert_passes_check("radio", tables)


def test_every_branch_is_reached():
    assert_every_branch_is_reached(
        "radio", [{}, ALONE, TWELVE, stations([0.5, 0.5]), stations([0.7, 0, 0.3])]
    )


def test_claims_follow_the_shares():
    assert "Reddit, with 35%" in lines_of("radio")["scan.largest"]
    assert "All 5 stations" in lines_of("radio")["scan.stored"]
    assert "tied" in lines_of("radio", TWELVE)["scan.largest"]
    alone = lines_of("radio", ALONE)
    assert "1 station stored" in alone["scan.stored"]
    assert HOSTILE_NAME in alone["first_station.signal"]
    assert "widens" not in alone["wildcard.verdict"]


def test_a_faint_station_is_stored_but_is_not_the_example():
    facts = facts_of("radio", stations([1e-6, 0.5, 0.499999]))
    assert (facts.first, facts.heard_at(facts.centres[0])) == (1, None)
    assert facts.stored_at(1) == [0, 1, 2]


def record(scene):
    seen = {
        "scene": scene,
    }
    if hasattr(scene, "radio"):
        set_ = scene.radio
        seen |= {name: getattr(set_, name).get_value() for name in ("needle", "volume", "clock")}
        seen |= {"keys": [key.get_left() for key in set_.presets.keys], "ladder": set_.lamps.ladder}
        seen["numbers"] = [number.string for number in getattr(scene, "numbers", set_.numbers)]
    if hasattr(scene, "chart"):
        seen |= {
            "feet": scene.chart.tops(np.zeros(len(FILMED))),
            "unit": np.diff(scene.chart.tops([[0], [1]])[:, 0, 1])[0],
        }
    return seen


@pytest.fixture(scope="module")
def filmed(tmp_path_factory):
    """The video; every frame of the scan and each beat's last; and what was recorded for all frames."""
    folder, scan, ends, log = tmp_path_factory.mktemp("radio"), {}, {}, []
    for shot in film("radio", stations(FILMED.tolist()), record, folder, fps=FPS):
        ends[shot.beat] = shot
        log.append(shot.recorded)
        if shot.beat == "scan" and 0.26 < shot.recorded["needle"] < 1:
            scan.setdefault(shot.recorded["needle"], shot)
    return folder / "radio.mp4", list(scan.values()), ends, log


def highest(shot, x, box, color):
    """The height of the topmost pixels of `color` above `x`, within `box`."""
    (column, top), (_, bottom) = (shot.pixel([x, y]).astype(int) for y in (box.top + 0.04, box.bottom))
    return (bottom - top - shot.mask(color, 75)[top:bottom, column].argmax()) / shot.pixels_per_unit


def assert_tuned_truly(shot, shares):
    needle, count = shot.recorded["needle"], len(shares)
    column, row = shot.pixel(TRACE.at(needle, 0) - [0, 0.12, 0])
    near = np.arange(int(column) - 15, int(column) + 15)
    assert np.median(near[shot.mask(DARK.accent, 75)[int(row), near]]) + 0.5 == pytest.approx(column, abs=1.5)

    centres = radio.centres(count)
    power = radio.noise_floor(centres) + shares * stats.norm.pdf(0, scale=0.1 / count)
    for station, edge in enumerate(shot.recorded["keys"]):
        offset = (needle - centres[station]) * count
        if offset > 0.45 and shares[station]:
            height = TRACE.height * power[station] / power.max()
            below_number = TRACE._replace(top=TRACE.bottom + height + 0.04)
            x = TRACE.at(centres[station], 0)[0]
            assert highest(shot, x, below_number, DARK.p) == pytest.approx(height, abs=0.05)
        if not 0.4 < offset < 0.45:
            x, y = shot.pixel(edge + np.array([0.15, 0.25, 0])).astype(int)
            lit = shot.mask(blend(DARK.panel, DARK.m, 0.24), 14)[y, x]
            assert lit == (offset > 0.4 and shares[station] > 0)
    (left, top), (right, bottom) = (shot.pixel(TRACE.at(*at)).astype(int) for at in ((needle, 1), (1, 0)))
    assert not shot.mask(DARK.p, 75)[top:bottom, left + 8 : right].any(), (
        "nothing is drawn before it is found"
    )

    ladder = shot.recorded["ladder"]
    lamps = highest(shot, ladder.center[0], ladder, DARK.p) / ladder.height
    if (strength := radio.spectrum(shares, needle) / power.max()) > 0.05:
        assert lamps == pytest.approx(strength, abs=0.07)

    if radio.clarity(shares, needle) > 0.9:
        wave, screen = radio.waveform(shares, needle, shot.recorded["clock"], 72), Scope.screen
        places = [shot.pixel(screen.at(i / 71, (1 + wave[i]) / 2)).astype(int) for i in range(2, 70, 4)]
        drawn = shot.mask(DARK.p, 90)
        assert all(drawn[y - 2 : y + 3, x - 2 : x + 3].any() for x, y in places)


def test_pixels_show_the_models_probabilities(filmed):
    shot = filmed[2]["voices"]
    scene = shot.recorded["scene"]
    for odds, passage in zip(scene.odds, scene.facts.passages.values(), strict=True):
        for level, p in zip(odds.levels, passage.steps[0].values(), strict=True):
            column, row = shot.pixel([odds.area.left, level]).astype(int)
            length = shot.mask(DARK.q_fill, 70)[row, column + 2 :].argmin() + 2
            assert length == pytest.approx(p * odds.area.width * shot.pixels_per_unit, abs=2.5)


def test_pixels_show_the_spectrum_as_far_as_the_needle(filmed):
    _, scan, ends, _ = filmed
    assert len(scan) > 4
    for shot in scan:
        assert_tuned_truly(shot, FILMED)
    assert ends["first_station"].recorded["needle"] == pytest.approx(0.5 / len(FILMED))
    assert ends["area"].recorded["numbers"] == ["0.605", "", "", ""]
    assert ends["scan"].recorded["numbers"] == ["0.605", "", "0.295", "0.100"]


def test_pixels_show_the_shares_as_bars_and_the_draws_as_tiles(filmed):
    bars, tiles = filmed[2]["bars"], filmed[2]["wildcard"]
    scene, feet, unit = (bars.recorded[key] for key in ("scene", "feet", "unit"))
    assert [*map(float, bars.recorded["numbers"])] == FILMED.tolist()
    counts = [scene.facts.draws.count(station) for station in range(len(FILMED))]
    assert [int(count.string) for count in scene.tally.counts] == counts
    for (x, base, _), share, count in zip(feet, FILMED, counts, strict=True):
        column = TRACE._replace(bottom=base, top=base + 0.7 * unit)
        if share:
            assert highest(bars, x + 0.5, column, DARK.p) == pytest.approx(share * unit, abs=7 * PX)
        (left, top), (right, bottom) = (
            tiles.pixel(at).astype(int) for at in ((x - 0.8, column.top), (x + 0.8, base))
        )
        assert ndimage.label(tiles.mask(DARK.q_fill, 45)[top:bottom, left:right])[1] == count


def heard(filmed, voice, target):
    video, _, _, log = filmed
    scene = log[0]["scene"]
    finish_scene(
        video, target, scene.timeline, mixed(sounds_of(scene), voice, scene.timeline.duration), "en", False
    )
    return decoded(target)


@needs_ffmpeg
def test_the_mp4_plays_static_between_the_stations_and_each_ones_tune_on_it(filmed, tmp_path):
    track, log, kinds = heard(filmed, None, tmp_path / "alone.mp4"), filmed[3], []
    for frame, (now, after) in enumerate(pairwise(log)):
        piece = track[frame * 48_000 // FPS :][: 48_000 // FPS]
        if "needle" not in now:
            assert np.abs(piece).max() < 1e-3
        elif now["needle"] == after["needle"] and now["volume"] == after["volume"] == 1:
            hertz, power = signal.welch(piece, 48_000, nperseg=4096)
            band = power[(hertz > 150) & (hertz < 3000)]
            flatness, clarity = stats.gmean(band) / band.mean(), radio.clarity(FILMED, now["needle"])
            if clarity < 0.01:
                assert flatness > 0.5
                kinds.append("static")
            elif clarity > 0.9:
                station = int(now["needle"] * len(FILMED))
                notes = [radio_sound.pitch(station, step) for step in (0, 2, 3, 4, 5)]
                assert flatness < 0.1
                assert np.abs(np.array(notes) - hertz[power.argmax()]).min() < 8
                kinds.append(station)
    assert set(kinds) == {"static", 0, 2, 3}


@needs_ffmpeg
def test_the_radio_stays_well_under_a_voice(filmed, tmp_path):
    times = np.arange(round(filmed[3][0]["scene"].timeline.duration * 48_000)) / 48_000
    syllables = np.sin(2 * np.pi * 120 * times[:48_000]) * (times[:48_000] % 0.25 < 0.2)
    voice = np.resize(mastered(Speech(syllables.astype(np.float32), 48_000)).samples, len(times))
    track = heard(filmed, voice, tmp_path / "both.mp4")[: len(voice)]
    loudest = (track - voice)[: len(voice) // 24_000 * 24_000].reshape(-1, 24_000).std(axis=1).max()
    assert -26 < 20 * np.log10(loudest / voice.std()) < -15
    assert loudness_and_peak(tmp_path / "both.mp4")[0] == pytest.approx(-16, abs=0.5)
