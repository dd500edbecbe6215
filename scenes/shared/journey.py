"""The recaps' picture: the toy model's path on the simplex, beside its ten answers."""

import numpy as np
from manim import DOWN, LEFT, RIGHT, UP, Animation, Create, Indicate, ValueTracker, VGroup

from lecturereel.kit.docking import dock
from lecturereel.kit.fades import during, hide, in_turn, show
from lecturereel.kit.layers import Layer, on
from lecturereel.kit.layout import STAGE, Points
from lecturereel.kit.live import Sweep, follow
from lecturereel.kit.shapes import Fill, Stroke, cased, points_of
from lecturereel.kit.styles import BODY, HEADLINE
from lecturereel.kit.text import Text
from mathcore.information import normalise
from scenes.shared.answers import TenAnswers
from scenes.shared.parts import Recap
from scenes.shared.scene import StoryScene
from scenes.shared.simplex import Simplex
from scenes.shared.toy import KINDS, SOURCES, by_answer, by_kind, journey, ten_answers

PICTURE, MOTTO = STAGE.rows(5.15, 0.6, gap=0.05)
MAP, CARDS = PICTURE.columns(1.25, 1, gap=0.5)
UNTRAINED, PRETRAINED, REWARDED = range(3)


class JourneyScene(StoryScene[Recap]):
    def set_stage(self) -> None:
        theme = self.theme
        first = UNTRAINED if "adds" in self.facts.lessons else PRETRAINED
        self.stage = ValueTracker(first)
        self.simplex = Simplex(theme, MAP, [self.label(kind) for kind in KINDS], divisions=5)
        self.answers = answers = TenAnswers(theme, CARDS.inset(top=0.3, bottom=0.3), self.label)
        follow(answers, self.stage, lambda now: answers.set_answers(ten_answers(by_answer(journey(now)))))
        descent, tilting, dot = Stroke(theme.q, 5), Stroke(theme.e, 6, dashed=True), Fill(theme.q_fill)

        def draw(now: float) -> None:
            descent.line(self.place(np.linspace(first, min(now, PRETRAINED), 40)))
            tilting.line(self.place(np.linspace(PRETRAINED, now, 30 if now > PRETRAINED else 1)))
            dot.discs(self.place(now), 0.11)

        self.path = follow(VGroup(descent, tilting, on(Layer.MARK, dot)), self.stage, draw)
        self.ring = cased(Stroke(theme.p, 4), theme.background).discs(self.place(PRETRAINED), 0.16)
        on(Layer.OUTLINE, self.ring)
        self.add(self.simplex, answers, self.path)
        self.carry(simplex=self.simplex, answers=answers, model=dot)

    def place(self, stage: float | list[float] | Points) -> Points:
        return self.simplex.point(journey(stage))

    def look_back(self) -> None:
        corners = [Indicate(name, 1.25, self.theme.accent) for name in self.simplex.names]
        self.tell("open", in_turn(corners), until="end")
        with self.say("adds"):
            if "adds" in self.facts.lessons:
                self._widen()

    def _widen(self) -> None:
        """The sources add up to the data, and the model descends to it."""
        theme = self.theme
        name = self.text("adds", BODY, theme.m, width=2.3, lines=2)
        name.next_to(self.simplex.corners[:2].mean(axis=0) + UP * 0.9, LEFT, buff=0.1)
        sources = self.simplex.point([normalise(source) for source in by_kind(SOURCES)])
        dots = Fill(theme.m).discs(sources, 0.1)
        spokes = [Stroke(theme.m, 4).line([source, self.place(PRETRAINED)]) for source in sources]
        self.play(Indicate(self.simplex.names[1], 1.5, theme.q), run_time=0.5, until="sources")
        self.cue("sources", show(dots, name), run_time=0.6)
        self.play(*map(Create, spokes), during(0.7, 1, show(self.ring)), run_time=1.3)
        self.cue(
            "walk",
            Sweep(self.stage, PRETRAINED),
            during(0, 0.4, hide(dots, *spokes)),
            run_time=2.5,
            until="there",
        )

    def narrowing(self) -> list[Animation]:
        """The pretraining data has done its job, so its ring goes."""
        name = self.text("multiplies", BODY, self.theme.e, width=2.9)
        name.next_to(self.simplex.names[0], RIGHT, buff=0.4)
        ring = hide(self.ring) if self.ring in self.mobjects else []
        return [Sweep(self.stage, REWARDED), *during(0, 0.2, ring), *during(0.2, 0.5, show(name))]

    def samples(self, centre: Points) -> Fill:
        """The model's own answers: a cluster of dots, unlike the ring of the pretraining data."""
        angles = np.linspace(0, 2 * np.pi, 6, endpoint=False)
        dots = centre + 0.17 * points_of(np.cos(angles), np.sin(angles))
        return on(Layer.OUTLINE, Fill(self.theme.p)).discs(dots, 0.055)

    def gap(self) -> Stroke:
        return on(Layer.OUTLINE, Stroke(self.theme.stale, 5)).line(self.place([PRETRAINED, REWARDED]))

    def banner(self, key: str) -> Text:
        return dock(self.text(key, HEADLINE, self.theme.accent, width=MOTTO.width), MOTTO, DOWN)
