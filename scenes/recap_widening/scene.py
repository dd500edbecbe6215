"""Part 1 in one picture: the model widens, then narrows."""

from manim import UP, Create, Indicate

from lecturereel.kit.fades import in_turn, show, swap
from lecturereel.kit.shapes import Stroke
from scenes.shared.journey import PRETRAINED, REWARDED, JourneyScene


class RecapWidening(JourneyScene):
    def recap(self) -> None:
        theme, lessons = self.theme, self.facts.lessons
        self.tell(
            "open", in_turn([Indicate(name, 1.25, theme.accent) for name in self.simplex.names]), until="end"
        )
        with self.say("adds"):
            if "adds" in lessons:
                self.cue("walk", self.widening(), run_time=3, until="end")
        with self.say("multiplies"):
            if "multiplies" in lessons:
                self.cue("walk", self.narrowing(), run_time=3, until="end")
        conclusion = self.banner("conclusion")
        self.tell("answer", show(conclusion, shift=UP * 0.2), run_time=1.5)
        with self.say("price"):
            if self.facts.leads_on and "multiplies" in lessons:
                gap = Stroke(theme.stale, 8).line(self.place([PRETRAINED, REWARDED]))
                self.cue("gap", Create(gap), Indicate(self.ring, 1.5, theme.p), run_time=2)
        self.tell("close", swap(conclusion, self.banner("motto")) if self.facts.closes_lecture else [])
