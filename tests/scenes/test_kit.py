"""Text, formulas, axes and the scene's clock."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from manim import LEFT, RIGHT, ValueTracker, linear
from PIL import ImageFont

from lecturereel.assets import FONTS
from lecturereel.kit.fades import hide, show
from lecturereel.kit.formula import Formula
from lecturereel.kit.layout import MIN_TEXT_SIZE, PX
from lecturereel.kit.live import Sweep, follow
from lecturereel.kit.plot import Axis
from lecturereel.kit.scene import LectureScene
from lecturereel.kit.text import MARKER_POINTS, Readout, Text, row
from lecturereel.quality import QUALITIES
from lecturereel.render.config import manim_config
from lecturereel.render.probe import Probe, step_through
from lecturereel.script.script import Script
from lecturereel.script.staging import Staging
from lecturereel.script.timeline import Cue, Delivery
from tests.lecture import DARK
from tests.scenes.harness import HOSTILE_NAME, LONG_KOREAN_NAMES


def ink(lettering):
    points = lettering.points[MARKER_POINTS::4]
    return points.min(axis=0), points.max(axis=0)


@pytest.mark.parametrize("string", ["mode 12", "넓히기와 좁히기", HOSTILE_NAME, "a ~ b // c *d* _e_ @f"])
def test_text_is_as_wide_as_freetype_sets_the_same_characters(string):
    font = ImageFont.truetype(FONTS / "Pretendard-Regular.otf", 400)
    assert Text(string, DARK.ink, 400).width / PX == pytest.approx(font.getlength(string), rel=0.02)


def test_korean_wraps_between_words():
    wrapped = Text("셰익스피어 셰익스피어 셰익스피어", DARK.ink, width=2.6)
    assert wrapped.width == pytest.approx(Text("셰익스피어 셰익스피어", DARK.ink).width)


def test_long_names_fit_stay_legible_and_stay_distinct():
    texts = [Text(name, DARK.ink, 40, width=2, lines=1) for name in LONG_KOREAN_NAMES]
    assert all(text.width <= 2 and text.size == pytest.approx(MIN_TEXT_SIZE) for text in texts)
    assert len({text.points.tobytes() for text in texts}) == len(texts)


@pytest.mark.parametrize("side", [LEFT, RIGHT])
def test_a_readout_neither_jitters_nor_drifts(side):
    readout = Readout("0.000", DARK.ink, align=side).at([1, 2]).scale(1.5, about_point=np.array([1, 2, 0]))
    width = readout.width
    for value in range(1000):
        readout.set_text(f"0.{value:03}")
        assert readout.width == pytest.approx(width, rel=1e-3)
    assert readout.set_text("−∞").get_critical_point(side)[:2] == pytest.approx([1, 2])
    assert readout.size == pytest.approx(48)


def test_words_and_mathematics_share_a_baseline():
    words, formula = row(Text("H", DARK.ink, 60), Formula(DARK, "H", "+ y/2", size=40).scale(1.3))
    assert ink(words)[0][1] == pytest.approx(ink(formula[0][0])[0][1], abs=PX)


def test_p_and_q_take_their_colours_but_not_inside_names():
    (part,) = Formula(DARK, 'exp(p) + q + "app"')
    pieces = {piece.get_fill_color().to_hex().lower(): piece for piece in part}
    assert pieces.keys() == {DARK.ink, DARK.p, DARK.q}
    assert len(pieces[DARK.p].points) == len(Formula(DARK, "p")[0][0].points)


@settings(derandomize=True, database=None, max_examples=60, deadline=None)
@given(st.floats(1e-3, 1e6), st.sampled_from(["linear", "log1p"]), st.floats(3, 12))
def test_ticks_lie_on_the_axis_and_keep_clear(high, scale, length):
    axis = Axis(0, high, scale=scale)
    ticks = axis.tick_values(length, lambda label: 0.12 * len(label))
    assert ticks[0] == 0
    assert ticks[-1] <= high * (1 + 1e-6)
    halves = np.array([0.06 * len(axis.format(tick)) for tick in ticks])
    assert (np.diff(axis.fraction(ticks)) * length > halves[1:] + halves[:-1]).all()


class Counter(LectureScene):
    def count(self):
        self.tracker, self.readout = ValueTracker(0), Readout("", DARK.ink)
        follow(self.readout, self.tracker, lambda value: self.readout.set_text(f"{value:.2f}"))
        self.tell("up", show(self.readout), Sweep(self.tracker, 100, linear), run_time=4)
        with self.say("again"):
            self.play(hide(self.readout))
            self.play(show(self.readout))


def counter_stills(quality):
    beat = {"teaser": "How far?", "title": "To 100", "up": "Up.", "again": "Again."}
    script = Script("counter", "en", {"title": "", "count": beat}, {})
    halves = Delivery(6, (Cue("One.", 0, 3), Cue("Two.", 3, 6)))
    staging = Staging(None, script, deliveries={"count.up": Delivery(2, ()), "count.again": halves})
    stills = []

    def look(scene, moment):
        if moment == "still" and hasattr(scene, "readout"):
            stills.append((scene.time, scene.heading.string, scene.caption.string, scene.readout.string))

    with manim_config(QUALITIES[quality]):
        scene = Counter(Probe(look), staging)
        step_through(scene)
    return scene, stills


@pytest.mark.parametrize("quality", ["draft", "720p30"])
def test_a_beat_follows_its_words_and_ends_on_exact_values(quality):
    scene, stills = counter_stills(quality)
    again = scene.timeline.line_starts["count.again"]
    assert again - scene.timeline.line_starts["count.up"] == pytest.approx(4, abs=0.07), "the line waits"
    assert scene.timeline.duration == pytest.approx(scene.time)
    assert scene.timeline.duration > again + 6
    assert next(time for time, _, caption, _ in stills if caption == "Two.") == pytest.approx(again + 3)
    assert stills[0][1] == "How far?"
    assert stills[-1][1:] == ("To 100", "Two.", "100.00")
    assert scene.readout.get_fill_opacity() == 1


def test_a_formula_refuses_a_character_that_its_fonts_lack():
    assert Formula(DARK, "p ∝ 𝔼").width > 0
    with pytest.raises(Exception, match="♚"):
        Formula(DARK, '"♚"')
