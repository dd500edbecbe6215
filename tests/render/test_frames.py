"""The fast renderer's raw frames are stock Manim's, byte for byte."""

import manim as m
import numpy as np
import pytest
from PIL import Image

from lecturereel.quality import Quality
from tests import lecture as catalog
from tests.render.frames import assert_same_as_stock, run_fast
from tests.render.random_scene import RandomScene

SMALL = Quality("small", 426, 240, 8)

pytestmark = pytest.mark.filterwarnings("ignore:'mode' parameter:DeprecationWarning")


def scene_of(construct, base=m.Scene):
    scene_class = type("Example", (base,), {"construct": construct})
    return lambda renderer: scene_class(renderer=renderer)


@pytest.mark.parametrize("scene_id", catalog.LECTURE)
def test_lecture_scene(scene_id):
    spec = catalog.built_in(scene_id)
    staging = catalog.stage(spec)
    assert_same_as_stock(lambda renderer: spec.scene_class()(renderer, staging), SMALL._replace(fps=3))


@pytest.mark.parametrize("seed", range(40))
def test_random_scene(seed):
    assert_same_as_stock(lambda renderer: RandomScene(seed, renderer=renderer), SMALL)


def test_random_scene_at_full_size():
    assert_same_as_stock(lambda renderer: RandomScene(2, renderer=renderer), Quality("hd", 1920, 1080, 5))


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("fill_rgbas", np.array([[0.0, 1, 0, 1], [1, 0, 0, 1]])),
        ("stroke_rgbas", np.array([[0.0, 1, 0, 1]])),
        ("background_stroke_rgbas", np.array([[0.0, 1, 0, 1]])),
        ("stroke_width", 10),
        ("background_stroke_width", 90),
        ("joint_type", m.LineJointType.ROUND),
        ("cap_style", m.CapStyleType.SQUARE),
        ("sheen_direction", m.RIGHT),
        ("tolerance_for_point_equality", 5),
    ],
)
def test_each_thing_that_the_camera_reads_is_noticed_when_it_alone_changes(name, value):
    def construct(scene):
        corner = m.VMobject().set_points_as_corners([2 * m.LEFT, 2 * m.UP, 2 * m.RIGHT])
        corner.set_fill([m.RED, m.BLUE], 1).set_stroke(m.WHITE, 40).set_stroke(
            m.YELLOW, 70, 1, background=True
        )
        scene.add(corner).wait(0.25)
        setattr(corner, name, value)
        scene.wait(0.25)

    assert_same_as_stock(scene_of(construct), SMALL)


@pytest.mark.parametrize("axis", range(3))
@pytest.mark.parametrize("value", [np.nan, np.inf, -np.inf, 300.0])
def test_points_that_are_not_finite_or_far_away(value, axis):
    def construct(scene):
        square = m.Square(fill_opacity=0.5)
        scene.add(square).wait(0.25)
        square.points[5, axis] = value
        scene.wait(0.25)
        scene.remove(square).wait(0.25)

    assert_same_as_stock(scene_of(construct), SMALL)


@pytest.mark.parametrize("gap", [0, 5e-7, 5e-6, 1e-4])
def test_gaps_near_the_tolerance_join_and_close_as_in_manim(gap):
    def construct(scene):
        triangle = m.Polygon([0, 0, 0], [3, 1, 0], [0, 2, 0], stroke_width=60)
        triangle.points[[3, 7, 11], 0] += gap
        scene.wait(0.25)
        scene.add(triangle).wait(0.25)

    assert_same_as_stock(scene_of(construct), SMALL)


def test_a_path_that_ends_in_half_a_curve():
    def construct(scene):
        path = m.VMobject().set_points_as_corners([m.LEFT, m.UP, m.RIGHT]).start_new_path(m.DOWN)
        scene.add(m.Circle(), path)
        scene.play(path.animate.shift(m.LEFT))

    assert_same_as_stock(scene_of(construct), SMALL)


def test_a_shape_painted_with_an_image():
    def construct(scene):
        image = Image.fromarray(np.random.default_rng(0).integers(0, 256, (9, 16, 4), np.uint8))
        painted = m.Square(fill_opacity=1).color_using_background_image(image)
        scene.play(m.FadeIn(painted))
        scene.play(m.Create(m.Circle()))

    assert_same_as_stock(scene_of(construct), SMALL)


def test_another_kind_of_camera():
    def construct(scene):
        scene.add(m.Cube())
        scene.move_camera(phi=1, theta=1)
        scene.wait(0.25)

    assert_same_as_stock(scene_of(construct, m.ThreeDScene), SMALL)


def test_a_background_painted_in_place():
    def construct(scene):
        scene.add(m.Circle()).wait(0.25)
        scene.camera.background[:50] = 200
        scene.wait(0.25)

    assert_same_as_stock(scene_of(construct), SMALL)


@pytest.mark.parametrize("still", [[], [m.Square]])
def test_a_background_colour_that_changes_in_mid_animation(still):
    def construct(scene):
        def tint(_, alpha):
            scene.camera.background_color = m.BLUE.darker(alpha)

        scene.add(*(kind() for kind in still))
        scene.play(m.UpdateFromAlphaFunc(m.Circle(), tint))
        scene.wait(0.25)

    assert_same_as_stock(scene_of(construct), SMALL)


def test_a_scene_that_shows_a_snapshot_of_itself():
    def construct(scene):
        scene.play(m.Create(m.Circle(3, fill_opacity=1)))
        scene.renderer.update_frame(scene)
        scene.play(m.FadeIn(m.ImageMobject(scene.renderer.get_frame()).to_corner(m.UL)))

    assert_same_as_stock(scene_of(construct), SMALL)


def test_a_skipped_section():
    def construct(scene):
        scene.play(m.Create(circle := m.Circle()))
        scene.next_section(skip_animations=True)
        scene.play(circle.animate.shift(m.UP))
        scene.wait(1)
        scene.next_section()
        scene.play(m.FadeOut(circle))

    assert_same_as_stock(scene_of(construct), SMALL)


def test_only_the_places_that_change_are_redrawn():
    def construct(scene):
        dots = m.VGroup(m.Dot([-6, 3, 0]), m.Dot([6, -3, 0]))
        scene.add(dots, m.Circle(3)).wait(0.25)
        scene.play(dots.animate.shift(0.2 * m.UP))
        scene.wait(0.25)
        scene.wait(0.5, frozen_frame=False)

    tiles = []
    quality = Quality("hd", 1920, 1080, 8)
    run_fast(
        scene_of(construct),
        quality,
        lambda *_: None,
        lambda patch: tiles.append(len(patch.tiles) if patch else 0),
    )
    assert 0 < max(tiles[1:]) < tiles[0] / 100
    assert tiles[-4:] == [0] * 4
