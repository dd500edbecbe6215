"""Part 1 in one picture: the model widens, then narrows."""

from manim import RIGHT, UP, Create, GrowFromCenter

from lecturereel.kit.fades import show, swap
from lecturereel.kit.styles import BODY
from scenes.shared.journey import PRETRAINED, JourneyScene


class RecapWidening(JourneyScene):
    def recap(self) -> None:
        theme, lessons = self.theme, self.facts.lessons
        self.look_back()
        with self.say("multiplies"):
            if "multiplies" in lessons:
                self.cue("walk", self.narrowing(), run_time=3, until="end")
        conclusion = self.banner("conclusion")
        self.tell("answer", show(conclusion, shift=UP * 0.2), run_time=1.5)
        with self.say("price"):
            if self.facts.leads_on and "multiplies" in lessons:
                written = self.samples(self.place(PRETRAINED))
                name = self.text("written", BODY, theme.p, width=2.2).next_to(written, RIGHT, buff=0.15)
                self.cue("answers", GrowFromCenter(written), show(name))
                self.cue("gap", Create(self.gap()), run_time=1.5)
        self.tell("close", swap(conclusion, self.banner("motto")) if self.facts.closes_lecture else [])
