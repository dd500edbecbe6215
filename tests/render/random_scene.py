"""Seeded random scenes, full of what an incremental renderer gets wrong."""

import manim as m
import numpy as np


class RandomScene(m.MovingCameraScene):
    STEPS = 14

    def __init__(self, seed, **kwargs):
        super().__init__(camera_class=m.MovingCamera if seed % 2 else m.Camera, **kwargs)
        self.rng = np.random.default_rng(seed)
        self.cast = []

    def get_moving_mobjects(self, *animations):
        base = m.MovingCameraScene if self.camera_class is m.MovingCamera else m.Scene
        return base.get_moving_mobjects(self, *animations)

    def setup(self):
        self.camera.background_color = self.colour()
        self.camera.frame_center = self.place() / 4

    def construct(self):
        for _ in range(5):
            self.add(self.newcomer())
        steps = [self.enter, self.enter, self.leave, self.move, self.morph, self.reorder, self.mutate]
        steps += [self.hold, self.regroup, self.pan, self.shuffle_midway, self.guest]
        for _ in range(self.STEPS):
            self.pick(steps)()
        self.wait(0.4)

    def pick(self, options):
        return options[self.rng.integers(len(options))]

    def colour(self):
        return m.ManimColor(self.rng.random(3).tolist())

    def place(self):
        return self.rng.uniform(-1, 1, 3) * [7.5, 4.5, 0]

    def scatter(self, count):
        return self.rng.normal(size=(count, 3)) * [1, 1, 0]

    def figure(self):
        shape = self.pick(
            [
                lambda: m.Circle(self.rng.uniform(0.05, 2)),
                lambda: m.Rectangle(width=self.rng.uniform(0.1, 9), height=self.rng.uniform(0.1, 3)),
                lambda: m.Polygon(*self.scatter(5)),
                lambda: m.Polygon([0, 0, 0], [3, 0.31, 0], [3, -0.31, 0]).rotate(self.rng.uniform(0, 7)),
                lambda: m.Line(*self.scatter(2) * 4),
                lambda: m.VMobject().set_points_smoothly(self.scatter(6) * 2),
                lambda: m.VMobject().set_points(self.scatter(16)),
                lambda: m.Annulus(0.4, 0.9),
                lambda: m.DashedLine(*self.scatter(2) * 2, dash_length=0.4),
            ]
        )()
        paint = self.colour() if self.rng.random() < 0.8 else [self.colour(), self.colour()]
        shape.set_fill(paint, self.pick([0, 0, 0.4, 1]))
        shape.set_stroke(self.colour(), self.pick([0, 1, 4, 25, 60]), self.pick([0.5, 1, 1]))
        shape.set_stroke(self.colour(), self.pick([0, 0, 0, 40]), 0.7, background=True)
        shape.joint_type = self.pick(list(m.LineJointType))
        shape.cap_style = self.pick(list(m.CapStyleType))
        return shape.set_z_index(self.pick([0, 0, 0, 1, -1])).move_to(self.place())

    def newcomer(self):
        self.cast.append(self.figure())
        return self.cast[-1]

    def act(self, *animations):
        self.play(*animations, run_time=self.rng.uniform(0.3, 0.8))

    def enter(self):
        self.act(self.pick([m.FadeIn, m.Create, m.GrowFromCenter, m.DrawBorderThenFill])(self.newcomer()))

    def leave(self):
        if len(self.cast) > 2:
            leaver = self.cast.pop(self.rng.integers(len(self.cast)))
            self.pick([self.remove, lambda leaver: self.act(m.FadeOut(leaver, shift=m.UP))])(leaver)

    def move(self):
        self.act(self.pick(self.cast).animate.move_to(self.place()).rotate(1).set_color(self.colour()))

    def morph(self):
        self.act(m.Transform(self.pick(self.cast), self.figure()))

    def reorder(self):
        self.pick([self.bring_to_front, self.bring_to_back, self.add_foreground_mobject])(
            self.pick(self.cast)
        )
        self.hold()

    def regroup(self):
        """Puts one mobject in the scene twice."""
        self.add(m.VGroup(self.pick(self.cast), self.newcomer()), m.VGroup(self.pick(self.cast)))
        self.move()

    def hold(self):
        self.wait(self.rng.uniform(0.2, 0.9))

    def mutate(self):
        """Changes values in place, of the updater's own mobject or of one that Manim takes to be still."""
        owner = self.pick(self.cast)
        target = self.pick([owner, owner, self.pick(self.cast)]).family_members_with_points()[0]

        def scribble(_, dt):
            array = self.pick([target.points, target.fill_rgbas, target.stroke_rgbas])
            array[self.rng.integers(len(array)), self.rng.integers(2)] = self.rng.random()
            name, values = self.pick(
                [
                    ("stroke_width", [0, 3, 50]),
                    ("background_stroke_width", [0, 30]),
                    ("joint_type", list(m.LineJointType)),
                    ("cap_style", list(m.CapStyleType)),
                    ("sheen_direction", [m.UL, m.RIGHT]),
                ]
            )
            setattr(target, name, self.pick(values))

        owner.add_updater(scribble)
        self.hold()
        owner.remove_updater(scribble)

    def shuffle_midway(self):
        def shuffle(_, dt):
            self.pick(self.cast).set_z_index(self.rng.integers(-1, 2))

        self.cast[0].add_updater(shuffle)
        self.hold()
        self.cast[0].remove_updater(shuffle)

    def pan(self):
        if self.camera_class is m.MovingCamera:
            self.act(self.camera.frame.animate.move_to(self.place() / 3).set(width=self.rng.uniform(6, 20)))
        else:
            self.camera.background_color = self.colour()

    def guest(self):
        """Something that is not a vector shape comes, stays through another step, and goes."""
        if self.rng.random() < 0.7:
            guest = m.ImageMobject(self.rng.integers(0, 256, (6, 6, 4), np.uint8)).set(height=3)
            self.act(m.FadeIn(guest.move_to(self.place() / 2), shift=m.RIGHT))
        else:
            guest = m.PMobject().add_points(self.scatter(30), color=self.colour())
            self.add(guest)
        self.pick([self.enter, self.move, self.hold])()
        self.remove(guest)
