"""The model's whole journey, and the data that it leaves behind on the way."""

from manim import DOWN, ORIGIN, UP, Create, GrowFromCenter, Indicate, ValueTracker, VGroup, linear

from lecturereel.kit.docking import dock
from lecturereel.kit.fades import in_turn, show, swap
from lecturereel.kit.legend import Legend
from lecturereel.kit.live import Sweep, follow
from lecturereel.kit.meter import Meter
from lecturereel.kit.notes import line_swatch
from lecturereel.kit.shapes import Fill
from lecturereel.kit.styles import BODY, DISPLAY
from lecturereel.script.display import percent
from mathcore.importance import effective_share
from scenes.shared.journey import CARDS, PRETRAINED, UNTRAINED, JourneyScene
from scenes.shared.toy import journey

_REFRESHES = (1.2, 1.5, 2.0)
"""The stages at which data is drawn again: about evenly apart on the simplex."""
_KEY, _WORTH = CARDS.inset(top=0.6, bottom=0.6).rows(1, 1, gap=0.4)


class RecapStale(JourneyScene):
    def recap(self) -> None:
        self.look_back()
        with self.say("multiplies"):
            self.cue("walk", self.narrowing(), run_time=2.5)
        self._leave_data()
        conclusion = self.banner("conclusion")
        self.tell("answer", show(conclusion, shift=UP * 0.2), run_time=1.5)
        with self.say("close"):
            if self.facts.closes_lecture:
                self.play(swap(conclusion, self.banner("motto")), swap(self.panel, self.answers))
                ticks = [Indicate(card.mark, 1.6, self.theme.fresh) for card in self.answers.cards]
                self.play(in_turn(ticks, 0.7), run_time=2, until="end")

    def _leave_data(self) -> None:
        """A line for each lesson on stale data that the lecture has taught."""
        theme, lessons, drawn_at, gap = self.theme, self.facts.lessons, ValueTracker(PRETRAINED), self.gap()
        written = self.samples(self.place(PRETRAINED))
        key = Legend(
            theme,
            (self.samples(ORIGIN), self.label("written")),
            (Fill(theme.q_fill).discs(ORIGIN, 0.16), self.label("model")),
            (line_swatch(theme.stale), self.label("gap")),
            upright=True,
            style=BODY,
        )
        self.panel = VGroup(dock(key, _KEY, DOWN))
        worth = Meter(
            theme,
            self.text("fraction", BODY, width=_WORTH.width),
            [drawn_at, self.stage],
            lambda data, model: percent(effective_share(journey(data), journey(model))),
            theme.accent,
            style=DISPLAY,
            stacked=True,
        )

        def draw(data: float, model: float) -> None:
            written.move_to(self.place(data))
            gap.line(self.place([data, model]))

        with self.say("drift"):
            self.play(swap(self.answers, key), GrowFromCenter(written))
            self.cue("gap", Create(gap), run_time=1.5)
        follow(gap, [drawn_at, self.stage], draw)
        with self.say("importance"):
            if "importance" in lessons:
                self.panel.add(dock(worth, _WORTH, UP))
                self.play(show(worth))
                self.cue("stale", Sweep(drawn_at, UNTRAINED), run_time=2.5)
        with self.say("rounds"):
            if "refreshing" in lessons:
                self.play(Sweep(self.stage, PRETRAINED), Sweep(drawn_at, PRETRAINED), run_time=1.2)
                for stage in _REFRESHES:
                    self.play(Sweep(self.stage, stage, linear), run_time=0.7)
                    self.play(Sweep(drawn_at, stage), run_time=0.4)
