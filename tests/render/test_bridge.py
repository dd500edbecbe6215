"""The motion between two pictures."""

import av
import numpy as np
import pytest
from manim import DOWN, LEFT, RIGHT, UP, Annulus, Mobject, Rectangle, Scene, VGroup

from lecturereel.bridge.motion import Motion
from lecturereel.bridge.video import draw_bridge
from lecturereel.kit.capture import capture
from lecturereel.kit.shapes import Fill, Stroke
from lecturereel.kit.text import Text
from lecturereel.quality import Quality
from lecturereel.render.config import manim_config

QUALITY = Quality("test", 480, 270, 15)
RED, BLUE = "#ff0000", "#0000ff"


def picture(*others, **carried):
    with manim_config(QUALITY):
        return capture(Scene().add(*others, *carried.values()), carried, Mobject())


def frames_between(old, new, folder, count=19):
    draw_bridge(old, new, count, folder / "bridge.mp4", QUALITY)
    with av.open(str(folder / "bridge.mp4")) as video:
        return np.array([frame.to_ndarray(format="rgb24") for frame in video.decode(video=0)], int)


def bars(shape, heights, left=-5):
    lefts = left + np.arange(len(heights))
    return shape.rects(lefts, -2, lefts + 0.6, np.array(heights) - 2)


def halfway(old, new):
    return Motion(old.leaves, new.leaves).at(0.5)


def corners(leaves):
    return {tuple(point) for leaf in leaves for point in leaf.points[::4].round(6).tolist()}


@pytest.mark.parametrize("seed", range(8))
def test_texts_anywhere_never_overlap_and_never_leave_the_frame_empty(seed, tmp_path):
    random = np.random.default_rng(seed)
    old, new = (
        picture(Text("M" * random.integers(2, 12), colour, 120, bold=True).at([random.uniform(-4, 4), 0]))
        for colour in (RED, BLUE)
    )
    red, _, blue = np.moveaxis(frames_between(old, new, tmp_path), -1, 0)
    assert np.maximum(red, blue).max(axis=(1, 2)).min() > 100
    assert not ((red > 60).any(axis=1) & (blue > 60).any(axis=1)).any()


@pytest.mark.parametrize("seed", range(5))
def test_each_bar_becomes_its_own_column_wherever_its_outline_starts(seed):
    before, after = np.random.default_rng(seed).uniform(0.1, 4, (2, 5))
    before[seed] = 0
    columns = [
        Rectangle(width=0.6, height=height, fill_opacity=1).move_to([1 + index, -2, 0], DOWN + LEFT)
        for index, height in enumerate(after)
    ]
    columns[0].reverse_direction()
    shown = halfway(picture(model=bars(Fill(RED), before)), picture(model=VGroup(*columns)))
    assert corners(shown) == corners(picture(bars(Fill(RED), (before + after) / 2, left=-2)).leaves)
    assert all(leaf.style.fill.tolist() == [pytest.approx([1, 0.5, 0.5, 1])] for leaf in shown)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (lambda: bars(Fill(RED), [1, 3, 2, 4]), lambda: Fill(BLUE, 0.5).discs([3, 1], 0.4)),
        (lambda: VGroup(*(bars(Fill(RED), [2], x) for x in (-5, -3))), lambda: bars(Fill(BLUE, 0.5), [3], 2)),
        (lambda: Annulus(1, 2).shift(LEFT * 3), lambda: bars(Stroke(BLUE, 9), [1, 2], 2)),
        (lambda: bars(Stroke(RED, 9, dashed=True), [1, 3]), lambda: bars(Stroke(BLUE, 9), [3, 2, 1], 2)),
    ],
    ids=["bars to a dot", "two onto one translucent", "a ring to outlines", "dashes to lines"],
)
def test_a_morph_leaves_and_reaches_its_pictures_without_a_jump(old, new, tmp_path):
    frames = frames_between(picture(model=old()), picture(model=new()), tmp_path)
    for end, beside, middle in (frames[[0, 1, 9]], frames[[-1, -2, 9]]):
        assert (np.abs(end - beside).max(axis=-1) > 70).sum() < (
            np.abs(end - middle).max(axis=-1) > 70
        ).sum() / 25


def test_equal_texts_glide_and_others_fade():
    def group(place, number):
        return VGroup(Text("name", RED).at(place), Text(number, RED).at(place + UP))

    shown = halfway(picture(chart=group(LEFT * 4, "0.25")), picture(chart=group(RIGHT * 4, "0.52")))
    assert corners(shown) == corners(picture(Text("name", RED)).leaves)


def test_texts_that_would_run_into_each_other_fade():
    def group(side):
        return VGroup(
            Text("one", RED).at(side * 3), Text("two", RED).at(side * -3), Fill(RED).discs(UP + side)
        )

    assert [leaf.text for leaf in halfway(picture(all=group(LEFT)), picture(all=group(RIGHT)))] == [None]
