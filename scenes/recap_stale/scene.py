"""The model's whole journey, and the data that it leaves behind on the way."""

from manim import LEFT, ORIGIN, RIGHT, UP, Create, Indicate, MovingCameraScene, ValueTracker, linear

from lecturereel.kit.camera import look_at
from lecturereel.kit.fades import during, hide, in_turn, show, swap
from lecturereel.kit.layers import Layer, on
from lecturereel.kit.layout import Box
from lecturereel.kit.legend import Legend
from lecturereel.kit.live import Sweep, follow
from lecturereel.kit.shapes import Fill, Stroke
from lecturereel.kit.styles import HEADLINE
from scenes.shared.journey import MAP, PRETRAINED, REWARDED, JourneyScene

_ZOOM = 3
_SMALL_GAP = 1.12
_REFRESHES = (1.2, 1.5, 2.0)
"""The stages at which data is drawn again: about evenly apart on the simplex."""


class RecapStale(JourneyScene, MovingCameraScene):
    def recap(self) -> None:
        theme, lessons = self.theme, self.facts.lessons
        self.tell(
            "open", in_turn([Indicate(name, 1.25, theme.accent) for name in self.simplex.names]), until="end"
        )
        with self.say("adds"):
            if "adds" in lessons:
                self.cue("walk", self.widening(), run_time=2.5, until="end")
        with self.say("multiplies"):
            self.cue("walk", self.narrowing(), run_time=2.5, until="end")
        self._close_up()
        conclusion = self.banner("conclusion")
        with self.say("answer"):
            self.play(hide(self.key), run_time=0.3)
            self.play(look_at(self), during(0.6, 1, show(*self.signs, *self.outside)), run_time=1.6)
            self.play(show(conclusion, shift=UP * 0.2))
        with self.say("close"):
            if self.facts.closes_lecture:
                ticks = [Indicate(card.mark, 1.6, theme.fresh) for card in self.answers.cards]
                self.play(
                    during(0, 0.3, swap(conclusion, self.banner("motto"))),
                    in_turn(ticks, 0.7),
                    run_time=2,
                    until="end",
                )

    def _close_up(self) -> None:
        """On the walk from the data, with a line for each lesson that the lecture has taught."""
        theme, lessons, ends = self.theme, self.facts.lessons, self.place([PRETRAINED, REWARDED])
        x, y, _ = ends.mean(axis=0)
        half = MAP.height / _ZOOM / 2
        view = Box(x - half, y - half, x + half, y + half)
        marks = Stroke(theme.p, 1.6).discs(ORIGIN, 0.2), Fill(theme.q_fill).discs(ORIGIN, 0.16)
        key = Legend(
            theme,
            (marks[0], self.label("data")),
            (marks[1], self.label("model")),
            upright=True,
            style=HEADLINE,
        )
        self.key = key.scale(1 / _ZOOM).move_to(view.side(LEFT), RIGHT)
        self.outside = [self.answers, *self.simplex.names]
        drawn_at, gap = ValueTracker(PRETRAINED), on(Layer.OUTLINE, Stroke(theme.stale, 3))

        def draw(data: float, model: float) -> None:
            self.ring.move_to(self.place(data))
            gap.line(self.place([data, model]))

        with self.say("drift"):
            self.play(look_at(self, view), during(0, 0.3, hide(*self.signs, *self.outside)), run_time=1.6)
            self.play(show(self.key), run_time=0.5)
            self.cue("gap", Create(gap.line(ends)), Indicate(self.ring, 1.3, theme.p), run_time=1.5)
        follow(gap, [drawn_at, self.stage], draw)
        with self.say("importance"):
            if "importance" in lessons:
                self.play(Sweep(self.stage, _SMALL_GAP), run_time=1.2)
                self.cue(
                    "stale",
                    Sweep(self.stage, REWARDED),
                    self.ring.animate.set_stroke(theme.stale),
                    run_time=2,
                    until="end",
                )
        with self.say("rounds"):
            if "refreshing" in lessons:
                self.play(Sweep(self.stage, PRETRAINED), self.ring.animate.set_stroke(theme.p), run_time=0.7)
                for stage in _REFRESHES:
                    self.play(Sweep(self.stage, stage, linear), run_time=0.7)
                    self.play(Sweep(drawn_at, stage), run_time=0.4)
