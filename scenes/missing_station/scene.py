"""Two models miss one station's share. Which pays more, and what does that mean for the bad answers?"""

from manim import (
    DOWN,
    UP,
    Circumscribe,
    Create,
    Indicate,
    ValueTracker,
    VGroup,
    linear,
)

from lecturereel.kit.docking import dock, glide
from lecturereel.kit.fades import dim, during, hide, in_turn, show, swap
from lecturereel.kit.layout import STAGE
from lecturereel.kit.legend import Legend
from lecturereel.kit.live import Sweep, follow
from lecturereel.kit.live_bars import LiveBars
from lecturereel.kit.notes import question_card, swatch
from lecturereel.kit.shapes import Stroke, bounds
from lecturereel.kit.styles import BODY, HEADLINE, TITLE, styled
from lecturereel.kit.text import row
from lecturereel.script.display import typed_percent
from scenes.missing_station.facts import (
    KINDS_IN_DATA,
    MODELS,
    Facts,
    answers_after_dropping,
    cost_of_dropping,
    without_bad_answers,
)
from scenes.missing_station.ratios import FORMULA, Columns, Surprise
from scenes.missing_station.views import ModelBars, Wall, kl_meter, model_header
from scenes.shared.answers import TenAnswers
from scenes.shared.scene import StoryScene
from scenes.shared.toy import GOOD, KINDS

TOP, BELOW = STAGE.rows(0.8, 4.9, gap=0.15)
LEFT_HALF, RIGHT_HALF = HALVES = BELOW.columns(1, 1, gap=0.7)
OVER_LEFT, OVER_RIGHT = TOP.columns(1, 1, gap=0.7)
PANELS = [half.inset(top=0.6) for half in HALVES]


class MissingStationScene(StoryScene[Facts]):
    def set_stage(self) -> None:
        theme = self.theme
        self.models = [ModelBars(theme, self.script, box, self.facts) for box in (BELOW, PANELS[1])]
        self.legend = Legend(
            theme,
            (swatch(theme.p, outline=True), self.label("data"), "p"),
            (swatch(theme.q_fill), self.label("model"), "q"),
            style=BODY,
            width=2,
        )
        self.add(self.models[0], dock(self.legend, TOP))
        self.carry(model=self.models[0].bars, data=self.models[0].outline)

    def question(self) -> None:
        theme, facts, (first, second) = self.theme, self.facts, self.models
        share = styled(theme, typed_percent(facts.share), TITLE, theme.p, width=first.chart.chart.slot + 0.3)
        share.at(first.chart.tops(facts.p)[facts.index] + UP * 0.35)
        with self.say("open"):
            self.cue("station", Indicate(first.station, 1.4, theme.accent))
            self.cue("share", show(share, shift=UP * 0.2))
        headers = [
            dock(model_header(theme, self.script, facts, model), HALVES[model], UP) for model in (0, 1)
        ]
        with self.say("models"):
            self.play(
                first.chart.reframe(PANELS[0]),
                during(0, 0.3, hide(share)),
                during(0.6, 1, show(second)),
                run_time=0.8,
            )
            for cue, bars, header, given in zip(
                ("first", "second"), self.models, headers, facts.probabilities, strict=True
            ):
                self.cue(cue, during(0, 0.4, show(header[0])), Sweep(bars.given, given), run_time=1.3)
        self.knock_ons = [bars.arrows(station=False) for bars in self.models]
        self.tell("rest", in_turn(show(*self.knock_ons), 0), until="end")
        self.asked = question_card(theme, self.label("larger"), TOP.inset(left=2, right=2))
        with self.say("ask"):
            misses = [bars.arrows(station=True) for bars in self.models]
            self.play(hide(*self.knock_ons), show(*misses, *(header[1] for header in headers)))
            self.play(swap(self.legend, self.asked))
        self.think()

    def tempting(self) -> None:
        theme, facts = self.theme, self.facts
        name = self.text("tempting", BODY, theme.accent, width=3)
        guess = dock(row(name, self.text("guess", HEADLINE, width=9), gap=0.4), TOP)
        with self.say("guess"):
            self.play(swap(self.asked, guess))
            if facts.words()["lure"] == "takes":
                self.play(show(self.knock_ons[int(facts.misses.argmax())], shift=DOWN * 0.15))

    def ratios(self) -> None:
        theme, facts = self.theme, self.facts
        self.surprise = curve = Surprise(theme, self.script, facts)
        self.columns = [Columns(theme, self.script, facts, model, curve) for model in (0, 1)]
        self.law = self.math("=", "log p / q")
        self.law_name = self.text("extra", HEADLINE, theme.kl, width=4)
        dock(row(self.law_name, self.law), FORMULA)
        if not facts.share:
            self._never_played()
            return
        climbed = ValueTracker(0)
        stairs, tags = curve.stairs(climbed), curve.tags()
        with self.say("halving"):
            axes = curve, curve.scale_of_logs, curve.level, curve.ring, curve.match
            self.play(
                during(0, 0.7, self.hide_all()),
                during(0.2, 1, show(*axes, self.law_name, self.law)),
                Create(curve.line),
            )
            self.add(stairs)
            self.cue("halve", Sweep(climbed, 1, linear), run_time=1.5)
            self.play(Sweep(climbed, curve.steps, linear), run_time=2.5, until="end")
        with self.say("why"):
            self.add(*self.columns)
            self.play(hide(*stairs[2:]), dim(*stairs[:2]), show(*curve.misses()))
            for cue, column, tag in zip(("first", "second"), self.columns, tags, strict=True):
                self.cue(cue, Sweep(column.risen, 1), during(0.6, 1, show(tag)))

    def _never_played(self) -> None:
        with self.say("halving"):
            self.cue(
                "halve",
                [Circumscribe(bars.station, color=self.theme.accent) for bars in self.models],
                until="end",
            )
        self.tell("why", [Indicate(bars.outline, 1, self.theme.accent) for bars in self.models], until="end")
        self.add(*self.columns)

    def terms(self) -> None:
        theme, columns, scale = self.theme, self.columns, self.surprise.scale_of_logs
        shares, self.sums = [one.brackets() for one in columns], [one.working() for one in columns]
        law = self.math(('"KL"', theme.kl), "=", "sum", "p", "log p / q")
        law.shift(self.law[1].get_center() - law[4].get_center())
        with self.say("station"):
            self.play(
                during(0, 0.6, self.hide_all(keep=[scale, self.law[1], *columns])),
                [Sweep(one.moved, 1) for one in columns],
                during(0.4, 1, show(*(one.level for one in columns), *(lines[0] for lines in self.sums))),
                [] if self.facts.share else show(scale, self.law[1]),
            )
            self.cue("share", [Sweep(one.weighed, 1) for one in columns], show(*(pair[0] for pair in shares)))
            self.cue("weigh", show(law[3], *(lines[1] for lines in self.sums)))
        for line, column, pair, lines in zip(("first", "second"), columns, shares, self.sums, strict=True):
            with self.say(line):
                self.cue(
                    "others",
                    Sweep(column.rest, 1),
                    show(pair[1], lines[2]),
                    show(*law[:3]) if line == "first" else [],
                )
                self.cue("total", show(lines[3]), run_time=0.6)
        worse = [
            lines[3][1]
            for letter, lines in zip(MODELS, self.sums, strict=True)
            if self.facts.worse in (letter, "tie")
        ]
        result = dock(self.text("result", HEADLINE, theme.accent, width=6), OVER_RIGHT)
        formula = VGroup(*law[:4], self.law[1])
        with self.say("answer"):
            self.play(
                glide(formula, OVER_LEFT),
                during(0.6, 1, show(result)),
                [Create(Stroke(theme.accent, 4).rounded(bounds(total, 0.1))) for total in worse],
            )

    def curve(self) -> None:
        theme, facts = self.theme, self.facts
        self.ours = ours = ModelBars(theme, self.script, RIGHT_HALF, facts)
        self.wall = Wall(theme, self.script, LEFT_HALF, facts, ours.given)
        start = facts.share or 0.008
        ours.given.set_value(start)
        cost = dock(kl_meter(theme, ours.given, lambda given: float(facts.kl_at(given))), OVER_LEFT)
        with self.say("zero"):
            self.play(
                during(0, 0.7, self.hide_all()),
                during(0.2, 1, show(ours, self.wall, cost, dock(self.legend, OVER_RIGHT))),
                run_time=0.7,
            )
            self.cue(
                "slide", Sweep(ours.given, 0, lambda time: 1 - (1 - time) ** 3), run_time=2.5, until="top"
            )
            self.play(self.reveal_title(), Circumscribe(cost.value, color=theme.accent))

    def keeps(self) -> None:
        theme, self.dropped = self.theme, ValueTracker(0)
        answers = TenAnswers(theme, LEFT_HALF, self.label)
        follow(answers, self.dropped, lambda share: answers.set_answers(answers_after_dropping(share)))
        self.kinds = chart = LiveBars(
            theme, RIGHT_HALF, [self.label(kind) for kind in KINDS], 1, self.label("probability")
        )
        bars = chart.solid(theme.q_fill, without_bad_answers, self.dropped, width=0.8)
        outline, cost = chart.outline(theme.p, KINDS_IN_DATA), kl_meter(theme, self.dropped, cost_of_dropping)
        question = question_card(theme, self.label("question"), OVER_LEFT)
        drawn = zip(answers.cards, answers_after_dropping(0), strict=True)
        bad = [Indicate(card.verdict, 1.08, theme.stale) for card, answer in drawn if not GOOD[answer]]
        with self.say("bad"):
            self.play(
                during(0, 0.7, self.hide_all()),
                during(0.2, 1, show(question, answers, chart, bars, outline, dock(cost, OVER_RIGHT))),
                run_time=0.8,
            )
            self.cue("bad", in_turn(bad), run_time=1.4)
        with self.say("drop"):
            self.cue("drop", Sweep(self.dropped, 1), run_time=1.6, until="end")
        with self.say("cost"):
            self.cue("infinite", Circumscribe(cost.value, color=theme.accent))
        self.tell("stay", Sweep(self.dropped, 0), run_time=1.5)
        self.carry(answers=answers, model=bars, data=outline)
