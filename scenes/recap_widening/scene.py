"""Part 1 in one picture: the model widens, then narrows."""

from manim import RIGHT, UP, Create, Indicate

from lecturereel.kit.fades import show, swap
from lecturereel.kit.styles import BODY
from scenes.shared.journey import JourneyScene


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
                gap = self.gap()
                name = self.text("gap", BODY, theme.stale, width=1.5).next_to(gap, RIGHT, buff=0.3)
                self.cue("gap", Create(gap), show(name), Indicate(self.ring, 1.5, theme.p), run_time=2)
        self.tell("close", swap(conclusion, self.banner("motto")) if self.facts.closes_lecture else [])
