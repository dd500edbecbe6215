"""A model piled on one station is trained on the data, and widens."""

import math
from collections.abc import Callable

import numpy as np
from manim import DOWN, LEFT, RIGHT, UP, Create, Indicate, TransformFromCopy, ValueTracker, VGroup, smooth

from scenes.display import compact, fixed, whole
from scenes.kit.fades import during, hide, show
from scenes.kit.formula import Formula
from scenes.kit.layout import STAGE, Box
from scenes.kit.live import Sweep, follow
from scenes.kit.notes import swatch
from scenes.kit.plot import Axis, Plot
from scenes.kit.scene import LectureScene
from scenes.kit.shapes import Stroke, bounds, points_of
from scenes.kit.text import Text, row
from scenes.widening.facts import KL_DIGITS, Facts
from scenes.widening.views import Bars, Meter, Sliders, Trace

METERS = Box(STAGE.left, 2.1, STAGE.right, 3.05)
LEFT_PANEL, RIGHT_PANEL = STAGE._replace(top=1.85).columns(1.12, 1, gap=0.4)
HEADER = 0.45
CENTRED = -LEFT_PANEL.center[0]


def step_text(step: float) -> str:
    return compact(math.floor(step * 10) / 10) if step < 1 else whole(math.floor(step))


class WideningScene(LectureScene[Facts]):
    def start(self) -> None:
        theme, facts = self.theme, self.facts
        self.step = ValueTracker(0)
        names = [self.script.station(name) for name in facts.names]
        self.bars = bars = Bars(theme, LEFT_PANEL.inset(top=HEADER), facts, names, self.step)
        bars.slide.set_value(CENTRED)
        axis_name, data_key, model_key, softmax = self._legend()
        with self.say("open"):
            self.play(show(bars.data, axis_name))
            self.wait_for(0.6)
            self.play(show(data_key))

        with self.say("model"):
            self.play(Sweep(bars.ceiling, facts.tallest_bar(0)), Sweep(bars.joined, 1), run_time=1.2)
            self.play(show(bars.model, model_key), run_time=0.8)

        self.sliders = Sliders(theme, RIGHT_PANEL.inset(top=HEADER), facts, names, self.step)
        self.slider_name = row(self._note("logits"), Formula(theme, "z", size=36))
        self.slider_name.move_to(RIGHT_PANEL.at(0, 1) + DOWN * 0.15, LEFT)
        with self.say("logits"):
            self.play(
                Sweep(bars.slide, 0), during(0.6, 1, show(self.sliders, self.slider_name)), run_time=1.4
            )
            self.wait_for(0.6)
            self.play(show(softmax.next_to(model_key, RIGHT, buff=0.12), shift=LEFT * 0.3))

        self._make_meters()
        self.tell("width", show(self.entropy_meter, self.floor_meter, shift=UP * 0.3))

    def one_step(self) -> None:
        theme, bars, sliders = self.theme, self.bars, self.sliders
        with self.say("loss"):
            self.play(show(self.loss_meter, shift=UP * 0.3))
            self.wait_for(0.65)
            self.play(show(self.gap_meter, self.signs, shift=UP * 0.3))

        rate = f'"{compact(self.facts.learning_rate)}"'
        self.rule = rule = Formula(theme, "z <- z -", f"{rate} dot", "(q - p)", size=40)
        rule.move_to(RIGHT_PANEL.at(1, 1) + DOWN * 0.15, RIGHT)
        with self.say("gradient"):
            self.play(show(rule[2]))
            self.wait_for(0.45)
            self.play(show(bars.arrows, rule[0], rule[1]))

        with self.say("push"):
            self.play(TransformFromCopy(bars.arrows, sliders.pushes), run_time=2, until=0.9)
        with self.say("move"):
            self.add(sliders.origins, sliders.pushes)
            self.play(Sweep(self.step, 1), during(0, 0.2, show(self.step_meter)), run_time=3, until=0.85)

    def training(self) -> None:
        theme, facts, sliders = self.theme, self.facts, self.sliders
        steps = facts.steps_tracing(facts.cross_entropy)
        plot, level = self._plot("loss_axis", 0, max(facts.cross_entropy.max(), 0.1))
        trace = Trace(
            plot,
            self.step,
            steps,
            lambda at: facts.at(at).cross_entropy,
            facts.data_entropy,
            theme.ink,
            theme.kl,
        )
        self.plot, self.level, self.trace = plot, level, trace
        self.gap_name = self._gap_name()
        with self.say("axes"):
            self.play(
                hide(sliders, sliders.pushes, sliders.origins, self.slider_name, self.rule), run_time=0.5
            )
            self.play(show(plot, level, trace))
            self.wait_for(0.45)
            self.play(Indicate(plot.x_label, 1.15, theme.accent), run_time=1.5)

        with self.say("run"):
            self.play(
                self._run_to(facts.pause_step), during(0.65, 0.8, show(self.gap_name)), run_time=5, until=1
            )
        self.tell("pause", self._zoom_from(facts.pause_step), hide(self.bars.arrows), run_time=1.5)

    def floor(self) -> None:
        theme, area = self.theme, self.plot.area
        self.tell("finish", self._run_to(self.facts.steps), run_time=3, until=0.9)
        height = self.plot.point(0, self.facts.data_entropy)[1]
        rock = area._replace(top=height)
        starts = np.arange(rock.left - rock.height, rock.right, 0.25)
        lefts, rights = np.maximum(starts, rock.left), np.minimum(starts + rock.height, rock.right)
        self.bedrock = Stroke(theme.p, 2, opacity=0.45).segments(
            points_of(lefts, rock.bottom + lefts - starts), points_of(rights, rock.bottom + rights - starts)
        )
        with self.say("limit"):
            self.play(Create(self.bedrock), Indicate(self.floor_meter.value, 1.25, theme.p), run_time=2)

    def replay(self) -> None:
        theme, facts = self.theme, self.facts
        steps = facts.steps_tracing(facts.entropy)
        reached = np.append(facts.at(steps).entropy, facts.data_entropy)
        margin = max(np.ptp(reached), 0.1) * 0.12
        plot, level = self._plot("entropy_axis", max(reached.min() - margin, 0), reached.max() + margin)
        trace = Trace(plot, self.step, steps, lambda at: facts.at(at).entropy, facts.data_entropy, theme.q)
        with self.say("again"):
            self.play(self._zoom_from(0), hide(self.gap_name, self.bedrock), run_time=0.6)
            self.play(self._run_to(0), run_time=1.1)
            self.play(hide(self.plot, self.level, self.trace), run_time=0.4)
            self.play(
                show(plot, level, trace), Indicate(self.entropy_meter.value, 1.25, theme.q), run_time=0.8
            )
        self.plot = plot

        stop = facts.overshoot_step or facts.pause_step
        with self.say("peak"):
            self.play(self._run_to(stop), run_time=3, until=0.7)
            marks = [self._peak_mark(stop)] if facts.overshoot_step else []
            self.play(self._zoom_from(stop), show(*marks))

    def result(self) -> None:
        self.tell("settle", self._run_to(self.facts.steps), run_time=3, until=0.9)
        twins = (self.entropy_meter.value, self.theme.q), (self.floor_meter.value, self.theme.p)
        with self.say("lesson"):
            self.play(self._zoom_from(self.facts.steps))
            self.wait_for(0.55)
            self.play([Indicate(value, 1.25, color) for value, color in twins], run_time=1.5)

    def _run_to(self, target: int) -> Sweep:
        """Along the logarithmic step axis: most of the learning happens in the first few steps."""
        origin = self.step.get_value()

        def progress(time: float) -> float:
            if time >= 1 or target == origin:
                return 1
            eased = (time + smooth(time)) / 2
            return float(((1 + origin) * (((1 + target) / (1 + origin)) ** eased - 1)) / (target - origin))

        return Sweep(self.step, target, progress)

    def _zoom_from(self, step: int) -> Sweep:
        return Sweep(self.bars.ceiling, max(self.facts.tallest_bar(step), 0.2))

    def _note(self, key: str, color: str | None = None) -> Text:
        return Text(self.label(key), color or self.theme.muted, 30, width=2.0, lines=1)

    def _legend(self) -> tuple[VGroup, VGroup, VGroup, Formula]:
        """Its entries slide with the chart."""
        theme = self.theme
        entries = [
            VGroup(self._note("probability")),
            row(swatch(theme.p, outline=True), self._note("data", theme.p), Formula(theme, "p", size=34)),
            row(swatch(theme.q), self._note("model", theme.q), Formula(theme, "q", size=34)),
        ]
        left = LEFT_PANEL.left
        for entry in entries:
            home = points_of(left, LEFT_PANEL.top - 0.15)
            follow(
                entry,
                self.bars.slide,
                lambda x, entry=entry, home=home: entry.move_to(home + RIGHT * x, LEFT),
            )
            left += entry.width + 0.4
        return entries[0], entries[1], entries[2], Formula(theme, '= "softmax"(z)', size=34)

    def _make_meters(self) -> None:
        theme, facts = self.theme, self.facts

        def meter(across: float, key: str, symbol: str, color: str, read: Callable[[float], str]) -> Meter:
            symbols = [Formula(theme, symbol, size=32)] if symbol else []
            return Meter(row(self._note(key), *symbols), color, METERS.at(across, 0.5), self.step, read)

        def reading(quantity: str, digits: int = 3) -> Callable[[float], str]:
            return lambda step: fixed(float(getattr(facts.at(step), quantity)), digits)

        self.step_meter = meter(0.06, "step", "", theme.ink, step_text)
        self.entropy_meter = meter(0.245, "model_entropy", "H(q)", theme.q, reading("entropy"))
        self.floor_meter = meter(0.46, "data_entropy", "H(p)", theme.p, lambda _: fixed(facts.data_entropy))
        self.gap_meter = meter(0.665, "gap", '"KL"(p || q)', theme.kl, reading("kl", KL_DIGITS))
        self.loss_meter = meter(0.885, "loss", "H(p, q)", theme.ink, reading("cross_entropy"))
        self.signs = VGroup(
            *(
                Text(sign, theme.muted, 52).at(METERS.at(across, 0.5) + DOWN * 0.22)
                for sign, across in (("+", 0.558), ("=", 0.778))
            )
        )

    def _plot(self, name: str, low: float, high: float) -> tuple[Plot, VGroup]:
        """Axes for the whole run, and the line at H(p), which is named beside them."""
        theme, facts = self.theme, self.facts
        steps = Axis(0, facts.steps, self.label("step_axis"), "log1p", whole=True)
        box = RIGHT_PANEL.inset(right=0.55)
        plot = Plot(theme, box, steps, Axis(low, high * 1.08, self.label(name)), grid=False)
        ends = plot.point([0, facts.steps], facts.data_entropy)
        symbol = Formula(theme, ("H(p)", theme.p), size=32).next_to(ends[1], RIGHT, buff=0.16)
        symbol.shift(UP * max(plot.area.bottom + 0.1 - bounds(symbol).bottom, 0))
        return plot, VGroup(Stroke(theme.p, 4, dashed=True).line(ends), symbol)

    def _gap_name(self) -> VGroup:
        """KL, written into the shaded gap if it fits there."""
        name = Formula(self.theme, ('"KL"', self.theme.ink), size=38)
        name.move_to(self.plot.point(0, self.facts.data_entropy) + RIGHT * 0.25 + UP * 0.2, LEFT + DOWN)
        box, path = bounds(name, 0.08), self.trace.path
        shaded = box.right < self.plot.point(self.facts.pause_step, 0)[0]
        return VGroup(name) if shaded and path[path[:, 0] <= box.right, 1].min() > box.top else VGroup()

    def _peak_mark(self, step: int) -> VGroup:
        theme, area = self.theme, self.plot.area
        peak = self.plot.point(step, self.facts.entropy[step])
        words = Text(f"{self.label('peak')} {fixed(self.facts.entropy[step])}", theme.accent, 32)
        across = np.clip(peak[0], area.left + words.width / 2 + 0.1, area.right - words.width / 2)
        return VGroup(Stroke(theme.accent, 4).discs(peak, 0.17), words.at(points_of(across, peak[1] + 0.42)))
