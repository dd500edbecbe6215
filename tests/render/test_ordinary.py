"""Ordinary Manim inside a LectureScene. Stock Manim is the oracle."""

import shutil
from dataclasses import replace
from types import SimpleNamespace

import manim
import numpy as np
import pytest
from manim import (
    BLUE,
    DOWN,
    LEFT,
    RED,
    RIGHT,
    UP,
    WHITE,
    Create,
    Dot,
    FadeIn,
    FadeOut,
    Group,
    Line,
    LinearTransformationScene,
    MovingCameraScene,
    Scene,
    Square,
    ThreeDScene,
    ZoomedScene,
    config,
    linear,
)

from lecturereel.check.picture import inspect_picture
from lecturereel.errors import InputError
from lecturereel.kit.layout import PX
from lecturereel.kit.notes import strike
from lecturereel.kit.scene import LectureScene
from lecturereel.kit.text import Text
from lecturereel.quality import Quality
from lecturereel.render.config import manim_config
from lecturereel.render.glyph_marks import mark_of, marking_glyphs
from lecturereel.render.latex import LatexError
from lecturereel.render.probe import Probe, step_through
from lecturereel.script.script import Script
from lecturereel.script.staging import Staging
from lecturereel.script.timeline import Cue, Delivery
from tests.lecture import DARK, LIGHT
from tests.render.frames import assert_same_as_stock, run_fast, stock_frames

TINY = Quality("tiny", 320, 180, 10)
EDGES = np.r_[:22, 158:180]
"""The rows of the heading and the captions."""
needs_latex = pytest.mark.skipif(
    not (shutil.which("latex") and shutil.which("dvisvgm")), reason="needs LaTeX"
)


def staging(theme=DARK, **changes):
    script = Script(
        "own", "en", {"title": "", "labels": {"think": "Think"}, "beat": {"title": "Head", "line": "Hi."}}, {}
    )
    delivery = Delivery(2, (Cue("One.", 0, 1), Cue("Two.", 1, 2)))
    return replace(Staging(None, script, theme, deliveries={"beat.line": delivery}), **changes)


def own(body, *bases, **attributes):
    """A scene that runs `body(scene)` while its one line is said."""

    def beat(self):
        with self.say("line"):
            self.started = self.time
            body(self)
            self.ended = self.time

    return type("Own", bases or (LectureScene,), {"beat": beat, **attributes})


def filmed(kind, staged=None):
    frames = []
    scene = run_fast(
        lambda renderer: kind(renderer, staged or staging()),
        TINY,
        lambda pixels, count: frames.extend([pixels[..., :3].copy()] * count),
    )
    return scene, np.array(frames)


def findings(body, *bases, theme=DARK):
    spec = SimpleNamespace(id="own", scene_class=lambda _: own(body, *bases))
    return [finding.fault for finding in inspect_picture(spec, staging(theme)).findings]


def drifting(scene):
    dot = Dot(radius=0.3).add_updater(lambda dot, dt: dot.shift(RIGHT * dt))
    scene.add(dot)
    return dot


def run_times(scene):
    scene.play(Create(Square(), run_time=3), FadeIn(Dot(), run_time=0.7))
    scene.play(Dot(UP).animate(run_time=1.55).shift(LEFT), rate_func=linear)
    scene.play((FadeIn(Dot(DOWN * n)) for n in (1, 2)), run_time=0.25)
    scene.wait(0.35)


def waits(scene):
    dot = drifting(scene)
    scene.wait(0.5)
    scene.wait(0.4, frozen_frame=True)
    scene.pause(1.3)
    scene.wait_until(lambda: dot.get_x() > 1.25)
    scene.wait(0.3, stop_condition=lambda: False)


@pytest.mark.parametrize("body", [run_times, waits])
def test_plays_and_waits_give_the_frames_of_a_plain_scene(body):
    def construct(self):
        self.camera.background_color = DARK.background
        body(self)

    expected = np.array(stock_frames(type("Plain", (Scene,), {"construct": construct}), TINY))[..., :3]
    scene, frames = filmed(own(body, headed=False), staging(captions=False))
    assert np.array_equal(frames[round(scene.started * 10) : round(scene.ended * 10)], expected)
    assert scene.timeline.duration == len(frames) / 10 > scene.ended
    with manim_config(TINY):
        probed = own(body, headed=False)(Probe(lambda *_: None), staging())
        step_through(probed)
        assert probed.timeline == scene.timeline


@pytest.mark.parametrize(("run_time", "lasts"), [(0.5, 2), (5, 5)])
def test_until_slows_a_motion_and_never_hurries_it(run_time, lasts):
    scene, _ = filmed(own(lambda scene: scene.play(Create(Square(), run_time=run_time), until=1)))
    assert scene.ended - scene.started == pytest.approx(lasts)


def test_updaters_run_and_captions_change_while_the_line_is_said():
    scene, frames = filmed(own(drifting))
    moving = frames[round(scene.started * 10) :]
    steps = np.diff([np.flatnonzero(frame[90, :, 0] > 128).mean() for frame in moving])
    assert steps == pytest.approx(0.1 * 180 / 8, abs=0.8)
    assert [n for n in range(1, len(moving)) if (moving[n, 160:] != moving[n - 1, 160:]).any()] == [10]


def pan(scene):
    scene.play(scene.camera.frame.animate.scale(0.5).shift(RIGHT))


def tilt(scene):
    scene.move_camera(phi=1, theta=0.5, zoom=1.5, frame_center=RIGHT * 0.3)
    scene.begin_ambient_camera_rotation(0.3)


def magnify(scene):
    scene.zoomed_display.scale(0.5).move_to(RIGHT * 4)
    scene.activate_zooming(animate=False)
    scene.play(scene.zoomed_camera.frame.animate.shift(RIGHT * 0.5))


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    ("base", "move"), [(MovingCameraScene, pan), (ThreeDScene, tilt), (ZoomedScene, magnify)]
)
def test_heading_caption_and_clock_stay_put_under_any_camera(base, move, order):
    def body(scene, move=move):
        scene.add(Square(1, color=RED))
        move(scene)
        scene.think()

    bases = (LectureScene, base)[::order]
    _, frames = filmed(own(body, *bases))
    _, still = filmed(own(lambda scene: body(scene, lambda scene: scene.wait(1))))
    assert np.abs(frames[:, EDGES].astype(int) - still[:, EDGES]).max() < 12
    assert (frames[-1] != still[-1]).any()
    assert_same_as_stock(lambda renderer: own(body, *bases)(renderer, staging()), TINY)
    assert findings(body, *bases) == []


def test_a_scene_may_replace_init_and_setup_as_manim_s_examples_do():
    def init(self, **options):
        ZoomedScene.__init__(self, zoom_factor=0.3, **options)

    scene, _ = filmed(own(magnify, LectureScene, ZoomedScene, __init__=init, setup=ZoomedScene.setup))
    assert scene.zoom_factor == 0.3


def shift_all(scene):
    for mobject in scene.mobjects:
        mobject.shift(RIGHT * 0.1)


@pytest.mark.parametrize("bases", [(LectureScene,), (LectureScene, MovingCameraScene)])
@pytest.mark.parametrize(
    "move",
    [
        lambda scene: scene.play(Group(*scene.mobjects).animate.shift(RIGHT)),
        lambda scene: scene.play([one.animate.shift(RIGHT) for one in scene.mobjects]),
        lambda scene: scene.play(manim.Transform(Group(*scene.mobjects), Group(Dot(RIGHT)))),
        lambda scene: scene.play(manim.LaggedStart(*map(manim.Uncreate, scene.mobjects))),
        shift_all,
        lambda scene: scene.add_updater(lambda dt: shift_all(scene)),
        lambda scene: scene.add(Dot().add_updater(lambda dot: shift_all(scene))),
    ],
)
def test_moving_all_mobjects_spares_heading_and_caption(move, bases):
    _, frames = filmed(own(lambda scene: (scene.add(Square()), move(scene), scene.wait(0.5)), *bases))
    _, untouched = filmed(own(lambda scene: (scene.add(Square()), scene.wait(0.5)), *bases))
    assert np.array_equal(frames[:, EDGES], untouched[:, EDGES])
    assert (frames[-1] != untouched[-1]).any()


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("with_dot", [False, True])
def test_a_matrix_moves_neither_heading_nor_caption(with_dot, order):
    def body(scene):
        dot = Dot(UP)
        if with_dot:
            scene.add_moving_mobject(dot)
        heading = scene.heading.get_center()
        for _ in range(2):
            scene.apply_matrix([[1, 1], [0, 1]], run_time=0.2)
        assert np.allclose(scene.heading.get_center(), heading)
        assert scene.caption.get_x() == pytest.approx(0, abs=0.1)
        assert dot.get_x() == pytest.approx(2 * with_dot)

    filmed(own(body, *(LectureScene, LinearTransformationScene)[::order]))


@pytest.mark.parametrize("bases", [(LectureScene,), (LectureScene, MovingCameraScene)])
@pytest.mark.parametrize(("theme", "other"), [(DARK, LIGHT), (LIGHT, DARK)])
def test_a_background_set_in_a_beat_brings_legible_colours(theme, other, bases):
    def draw(scene):
        scene.add(scene.text("think"), Square(3, color=scene.theme.ink), manim.Text("a").shift(LEFT * 3))

    def body(scene):
        scene.camera.background_color = other.background
        draw(scene)

    scene, frames = filmed(own(body, *bases), staging(theme))
    _, expected = filmed(own(draw, *bases), staging(other))
    start = round(scene.started * 10)
    assert np.array_equal(frames[start:], expected[start:])
    assert findings(body, *bases, theme=theme) == []
    assert Square().get_color() == WHITE


@pytest.mark.parametrize("still", [[], [Dot]])
def test_the_words_are_legible_in_every_frame_while_an_updater_changes_the_background(still):
    def body(scene):
        scene.add(*(make() for make in still))
        scene.add_updater(lambda dt: setattr(scene.camera, "background_color", WHITE))
        scene.wait(0.5)

    _, frames = filmed(own(body))
    assert (frames[-1, 90, 0] == 255).all()
    assert min(np.ptp(frame[:22]) for frame in frames) > 200


@pytest.mark.parametrize(
    "wipe",
    [
        lambda scene: (scene.clear(), scene.wait(1)),
        lambda scene: scene.play(FadeOut(*scene.mobjects)),
        lambda scene: scene.play(*map(FadeOut, scene.mobjects)),
    ],
)
def test_clearing_the_scene_spares_heading_and_caption(wipe):
    _, frames = filmed(own(lambda scene: (scene.add(Square()), wipe(scene))))
    _, untouched = filmed(own(lambda scene: scene.wait(1)))
    assert np.array_equal(frames[:, EDGES], untouched[:, EDGES])
    assert np.array_equal(frames[-1], untouched[-1])


@pytest.mark.parametrize(
    "make",
    [
        Square,
        Dot,
        Line,
        manim.Arrow,
        manim.Axes,
        lambda: manim.Text("a"),
        lambda: manim.Typst("a"),
        lambda: manim.MarkupText("a"),
    ],
)
def test_manim_s_default_white_is_legible_on_the_light_theme(make):
    _, frames = filmed(own(lambda scene: scene.add(make())), staging(LIGHT))
    assert frames[-1, 25:155].min() < 170
    with manim_config(TINY):
        assert make().family_members_with_points()[0].get_color() == WHITE


def test_a_zoomed_display_takes_the_theme():
    scene, frames = filmed(own(magnify, LectureScene, ZoomedScene), staging(LIGHT))
    assert (frames[-1, 90, 160 + 90] == 255).all()
    for border in (scene.zoomed_camera.frame, scene.zoomed_display.display_frame):
        assert border.get_stroke_color() == manim.ManimColor(LIGHT.ink)


def test_manim_s_text_has_korean_glyphs():
    with manim_config(TINY):
        two_strokes, more = (manim.Text(word).get_all_points() for word in ("이", "뿔"))
    assert len(two_strokes) < len(more)
    assert np.ptp(two_strokes[:, 0]) < np.ptp(more[:, 0])


@pytest.mark.parametrize(("colour", "theme"), [("#ffffff", DARK), ("#000000", LIGHT)])
def test_a_background_from_the_config_is_honoured_with_legible_words(colour, theme):
    def make(renderer, staged):
        config.background_color = colour
        return own(lambda scene: None)(renderer, staged)

    _, frames = filmed(make, staging(theme))
    assert manim.ManimColor.from_rgb(frames[-1, 90, 0].tolist()).to_hex().lower() == colour
    assert np.ptp(frames[-1, :22]) > 200


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        (lambda scene: scene.next_section(skip_animations=True), "skip_animations"),
        (lambda scene: scene.play(subcaption="Lost?"), "add_subcaption"),
        (lambda scene: setattr(config, "frame_rate", 24), "frame_rate.*--quality"),
        (lambda scene: setattr(config, "transparent", True), "transparent"),
        (lambda scene: scene.add_sound("absent.wav"), "no file absent.wav"),
        (lambda scene: scene.add_sound(__file__), "cannot be read as sound"),
    ],
)
def test_what_cannot_be_honoured_is_refused(body, reason):
    with pytest.raises(InputError, match=reason):
        filmed(own(body))


def test_one_scene_s_defaults_do_not_reach_the_next():
    filmed(own(lambda scene: [kind.set_default(color=RED) for kind in (Square, manim.Mobject)]))
    assert Square().get_color() == Line().get_color() == WHITE


@pytest.mark.parametrize(
    "make", [lambda: manim.MathTex("x"), manim.DecimalNumber, lambda: manim.Axes().add_coordinates()]
)
def test_without_latex_the_message_gives_the_command_and_the_alternative(make, monkeypatch):
    monkeypatch.setenv("PATH", "")
    with (
        manim_config(TINY),
        pytest.raises(LatexError, match=r"(?s)Install it: \w+ .*install.*MathTypst.*Formula"),
    ):
        make()


@needs_latex
def test_a_latex_error_is_quoted():
    with manim_config(TINY), pytest.raises(LatexError, match=r"Undefined control sequence.*\\nope"):
        manim.MathTex(r"\nope")


TEXTS = [
    manim.Text,
    manim.MarkupText,
    manim.Paragraph,
    manim.Typst,
    pytest.param(manim.Tex, marks=needs_latex),
    pytest.param(lambda digits: manim.DecimalNumber(1).set_value(int(digits)), marks=needs_latex),
]


@pytest.mark.parametrize("make", TEXTS)
def test_check_reads_manim_s_texts(make):
    def body(scene):
        scene.add(make("10").move_to(UP * 2).rotate(1), make("20").move_to(RIGHT * 7))
        scene.add(make("30").scale(0.2).move_to(LEFT * 3), make("40").set_color(DARK.grid).move_to(DOWN * 2))
        scene.add(twice := make("50"), twice.copy().shift(UP * 0.1))

    found = sorted(findings(body))
    expected = ['text "20', 'text over text: "50', 'text too faint: "40', 'text too small: "30']
    assert [fault[: len(start)] for fault, start in zip(found, expected, strict=True)] == expected


@pytest.mark.parametrize("make", TEXTS)
def test_the_em_of_manim_s_text_fits_its_digits(make):
    with manim_config(TINY), marking_glyphs():
        digit = make("7").family_members_with_points()[0]
        assert 0.6 < digit.height / mark_of(digit).source.em < 0.78


def test_check_follows_a_text_through_a_transform():
    def body(scene):
        text = manim.Text("tiny", font_size=60)
        scene.play(manim.Write(text))
        scene.play(manim.Transform(text, manim.Text("a longer one", font_size=12)))

    assert findings(body) == [f'text too small: "a longer one" is {12 / 72 / PX:.0f} px, under 28']


def test_check_measures_on_the_screen():
    def body(scene):
        scene.add(Text("far", DARK.ink).at([30, 0]), Text("lost", DARK.ink).at([90, 0]))
        scene.add(Text("cut", DARK.ink, 90).at([30 + 128 / 9, 2]))
        scene.play(scene.camera.frame.animate.move_to(RIGHT * 30).scale(2))

    assert findings(body, LectureScene, MovingCameraScene) == [
        'text "cut" is off the frame',
        'text too small: "far" is 16 px, under 28',
        'text "lost" is off the frame',
    ]


def test_check_finds_a_white_that_was_asked_for():
    def body(scene):
        scene.add(manim.Text("a", color=WHITE).shift(UP * 2), Line(color=WHITE))
        scene.add(Square(1, fill_opacity=1, color=LIGHT.ink).shift(LEFT * 3), Dot(LEFT * 3, color=WHITE))

    assert findings(body, theme=LIGHT) == [
        'text too faint: "a" has contrast 1.0, under 3',
        "a shape (Line) is white on white",
    ]


@pytest.mark.parametrize("make", [lambda: manim.Text("a label"), lambda: Text("a label", DARK.ink)])
@pytest.mark.parametrize(
    ("drawn", "crossed"),
    [
        (lambda text: [Line(LEFT * 3, RIGHT * 3, color=BLUE)], True),
        (lambda text: [Line(UP * 2, DOWN * 2)], True),
        (lambda text: [manim.Circle(2).shift(UP * 2)], True),
        (lambda text: [Line(LEFT * 3, RIGHT * 3, color=DARK.grid)], False),
        (lambda text: [Line(UP * 2, DOWN * 2), manim.BackgroundRectangle(text, fill_opacity=1)], False),
        (lambda text: [Line(UP * 2, DOWN * 2).add_updater(lambda line, dt: line.rotate(dt))], False),
        (lambda text: [strike(DARK, text)], False),
        (lambda text: [manim.Cross(text), manim.Underline(text), manim.SurroundingRectangle(text)], False),
    ],
)
def test_check_finds_a_line_through_a_label(make, drawn, crossed):
    found = findings(lambda scene: scene.add(*drawn(text := make()), text))
    assert [fault.endswith('crosses the text "a label"') for fault in found] == [True] * crossed, found
