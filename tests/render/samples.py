"""Small scenes whose video is easy to predict."""

import manim as m
import numpy as np

from lecturereel.theme import DARK, LIGHT

COLOURS = [*DARK.colours().values(), *LIGHT.colours().values(), "#c05080"]
CENTRES = [np.array([index % 9 * 1.5 - 6, 3 - index // 9 * 1.5, 0]) for index in range(len(COLOURS))]


class Swatches(m.Scene):
    """Every theme colour fades in and is held. Then a second beat: a dot moves, stops and moves again."""

    HELD_AT = 0.7
    SECOND_BEAT_AT = 1.0
    DURATION = 2.0

    def construct(self):
        self.camera.background_color = DARK.background
        squares = [
            m.Square(1.2, stroke_width=0).set_fill(colour, 1).move_to(centre)
            for colour, centre in zip(COLOURS, CENTRES, strict=True)
        ]
        half_frame = 0.5 / m.config.frame_rate
        self.play(*map(m.FadeIn, squares), run_time=0.2 - half_frame)
        self.wait(0.8 + half_frame)
        self.next_section("second")
        dot = m.Dot([-5, -3, 0], 0.4)
        self.play(dot.animate.shift(m.RIGHT), run_time=0.2 - half_frame)
        self.wait(0.6 + half_frame)
        self.play(dot.animate.shift(m.RIGHT), run_time=0.2 - half_frame)


class StopAndGo(m.Scene):
    """A disc that moves between holds of every length up to 20 frames, some of them in mid-animation."""

    def construct(self):
        fps, disc = m.config.frame_rate, m.Dot(radius=1)
        for frames in range(1, 21):
            self.play(disc.animate.move_to([frames % 7 - 3, frames % 3 - 1, 0]), run_time=2.5 / fps)
            if frames % 2:
                self.wait((frames + 0.5) / fps)
            else:
                self.wait((frames - 0.5) / fps, frozen_frame=False)
