import numpy as np
import pytest
from scipy import stats

from lecturereel.kit.layout import PX
from mathcore import radio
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

SHARES = [0.10, 0.20, 0.25, 0.35, 0.10]


def stations(shares, names=None):
    return {"stations": {"shares": list(shares), "names": names or [f"s{i}" for i in range(len(shares))]}}


ALONE = stations([0, 1], ["W" * 40, HOSTILE_NAME])
TWELVE = stations([1 / 12] * 12, LONG_KOREAN_NAMES)
FINELY_TYPED = stations([4.5, 0.0001, 12.3456, 13.1543, 0, *[10] * 7])
RANDOM = stations(np.random.default_rng(0).dirichlet(np.full(7, 0.4)).tolist())


def test_values_are_the_integrated_peaks():
    assert values_of("radio")["captured_shares"] == pytest.approx(SHARES, abs=1e-3)
    assert values_of("radio", ALONE)["captured_shares"] == pytest.approx([0, 1], abs=1e-3)


@pytest.mark.parametrize("tables", [{}, ALONE, TWELVE, RANDOM, FINELY_TYPED])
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
    if not hasattr(scene, "presets"):
        return None
    seen = {
        "needle": scene.needle.get_value(),
        "seconds": scene.playing.get_value(),
        "keys": [(key.get_left(), name.string) for key, name in zip(*scene.presets, strict=True)],
        "ladder": scene.meter.ladder,
    }
    if hasattr(scene, "numbers"):
        seen["numbers"] = [number.string for number in scene.numbers]
    if hasattr(scene, "plot"):
        seen["plot"] = scene.plot.area, scene.plot.y_axis.high
    return seen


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
    for station, (edge, _) in enumerate(shot.recorded["keys"]):
        offset = (needle - centres[station]) * count
        if offset > 0.45 and shares[station]:
            height = TRACE.height * power[station] / power.max()
            below_number = TRACE._replace(top=TRACE.bottom + height + 0.04)
            x = TRACE.at(centres[station], 0)[0]
            assert highest(shot, x, below_number, DARK.p) == pytest.approx(height, abs=0.05)
        if not 0.4 < offset < 0.45:
            x, y = shot.pixel(edge + np.array([0.15, 0.25, 0])).astype(int)
            lit = shot.mask(blend(DARK.panel, DARK.m, 0.24), 14)[y, x]
            stored_first = station == 0 and shot.beat == "scan"
            assert lit == (stored_first or (offset > 0.4 and shares[station] > 0))

    ladder = shot.recorded["ladder"]
    lamps = highest(shot, ladder.center[0], ladder, DARK.p) / ladder.height
    if (strength := radio.spectrum(shares, needle) / power.max()) > 0.05:
        assert lamps == pytest.approx(strength, abs=0.07)

    if radio.clarity(shares, needle) > 0.9:
        wave, screen = radio.waveform(shares, needle, shot.recorded["seconds"], 72), Scope.screen
        places = [shot.pixel(screen.at(i / 71, (1 + wave[i]) / 2)).astype(int) for i in range(2, 70, 4)]
        drawn = shot.mask(DARK.p, 90)
        assert all(drawn[y - 2 : y + 3, x - 2 : x + 3].any() for x, y in places)


@pytest.mark.parametrize(("tables", "shares"), [({}, SHARES), (stations([70.5, 0, 29.5]), [0.705, 0, 0.295])])
def test_pixels_show_the_computed_spectrum_and_shares(tables, shares, tmp_path):
    shares, ends, needles = np.array(shares), {}, set()
    for shot in film("radio", tables, record, tmp_path, fps=3):
        ends[shot.beat] = shot
        if shot.beat in ("first_station", "scan") and shot.recorded["needle"] not in {0, 1, *needles}:
            assert_tuned_truly(shot, shares)
            needles.add(shot.recorded["needle"])
    assert len(needles) > 20
    typed = ["0.705", "0.000", "0.295"] if tables else ["0.10", "0.20", "0.25", "0.35", "0.10"]

    assert ends["first_station"].recorded["needle"] == pytest.approx(0.5 / len(shares))
    assert ends["area"].recorded["needle"] == ends["first_station"].recorded["needle"]
    assert ends["area"].recorded["numbers"] == typed[:1] + [""] * (len(shares) - 1)
    assert ends["scan"].recorded["needle"] == 1
    assert_tuned_truly(ends["scan"], shares)
    assert ends["scan"].recorded["numbers"] == [text if float(text) else "" for text in typed]
    for beat in ("bars", "wildcard"):
        assert ends[beat].recorded["numbers"] == typed
        area, top = ends[beat].recorded["plot"]
        for centre, share in zip(radio.centres(len(shares))[shares > 0], shares[shares > 0], strict=True):
            height = highest(ends[beat], area.at(centre, 0)[0] + 0.4, area, DARK.p)
            assert height == pytest.approx(share / top * area.height, abs=6 * PX)
