"""Weights correct old data; their variance explodes with the gap; and what the data is then worth."""

from manim import (
    DOWN,
    UP,
    Circumscribe,
    Create,
    ValueTracker,
    VGroup,
    linear,
)

from lecturereel.kit.docking import dock, glide, stack
from lecturereel.kit.fades import during, show, swap
from lecturereel.kit.layers import Layer, on
from lecturereel.kit.layout import STAGE
from lecturereel.kit.live import Sweep
from lecturereel.kit.meter import Meter
from lecturereel.kit.morph import fly, morph
from lecturereel.kit.shapes import Fill
from lecturereel.kit.styles import BODY, HEADLINE, LABEL, TITLE
from lecturereel.script.display import compact, whole
from mathcore.importance import lopsided_weights, mean_square, reweighted_bell
from scenes.importance.estimating import Estimating
from scenes.importance.few import FEW, Few
from scenes.importance.remedies import HEAVIEST, REFRESHES, Ceiling, Walk, inside, note, title
from scenes.importance.tower import Tower, large, steps
from scenes.importance.worth import FOOT, Worth
from scenes.shared.bells import DATA


class ImportanceScene(Estimating):
    """The beats `weights`, `variance` and `takeover` are its base's."""

    def four(self) -> None:
        theme, taken = self.theme, ValueTracker(0)
        table, side = STAGE.columns(8.4, 4.4, gap=0.6)
        top, middle, bottom = side.rows(1.5, 1.6, 2.5, gap=0.1)
        few = Few(theme, table, taken)

        def square(share: float) -> float:
            return mean_square(lopsided_weights(FEW, share))

        def worth(share: float) -> str:
            return self.label("few_worth", count=compact(FEW / square(share), 1), few=whole(FEW))

        count = dock(
            Meter(theme, "", taken, worth, theme.fresh, style=TITLE, stacked=True, width=side.width), top
        )
        name = [self.text("mean", BODY, theme.accent), self.math(("E[w^2]", theme.accent), style=HEADLINE)]
        mean = Meter(
            theme,
            name,
            taken,
            lambda share: compact(square(share), 1),
            theme.accent,
            style=TITLE,
            stacked=True,
        )
        self.law = self.math(("1 / (E[w^2])", theme.fresh), (f'= 1 / "{whole(square(1))}"', theme.fresh))
        fraction = dock(
            stack(self.text("fraction", HEADLINE, theme.fresh, width=side.width), self.law), bottom
        )
        with self.say("equal"):
            self.clear(keep=[])
            self.play(show(few.weights, count))
        with self.say("noise"):
            self.cue("square", show(few.squares, shift=DOWN * 0.6))
            self.play(show(dock(mean, middle)))
        self.tell("lopsided", Sweep(taken, 1), run_time=2.5, until="end")
        with self.say("times"):
            self.cue("mean", Circumscribe(mean, color=theme.accent), run_time=1.5)
            self.cue("quarter", Circumscribe(count.value, color=theme.fresh), self.reveal_title())
        with self.say("law"):
            self.play(show(fraction[0]))
            self.cue("over", fly(name[1], self.law[0]), during(0.6, 1, show(self.law[1])))

    def square(self) -> None:
        theme, facts, gap = self.theme, self.facts, self.gap
        top, below = STAGE.rows(1.25, 4.55, gap=0)
        picture, side = below.inset(top=0.5).columns(11, 2.2, gap=0.2)
        self.tower = tower = Tower(theme, picture, facts, gap, self.label)
        average, written, area, bells, completed, factored, self.solved = steps(theme, top)
        places = side.rows(1, 1, 1, gap=0.1)
        with self.say("mean"):
            self.clear(keep=[self.law[0]])
            gap.set_value(facts.first_gap)
            self.remove(self.law[0])
            meter = dock(self._gap_meter(side.width), places[0])
            self.play(fly(self.law[0], average[0]), show(tower.pair, tower.rug, meter), run_time=1)
            self.cue("square", show(average[1], average[5]), run_time=0.6)
            self.cue("average", show(*average[2:5], average[6]))
        with self.say("cancel"):
            self.play(morph(average, written, {5: 5, 7: 5}), run_time=1)
            self.cue("cancel", morph(written, area, {5: 7}))
            self.cue("curve", during(0, 0.2, show(tower.curve)), Sweep(tower.power, 2), run_time=2)
        self.tell("bells", morph(area, bells, {4: 3, 5: 5}))
        with self.say("complete"):
            self.play(morph(bells, completed, {4: 4, 5: 5}))
            self.cue("twice", show(tower.centre), Circumscribe(completed[4], color=theme.ink))
            self.cue("left", Circumscribe(completed[5], color=theme.accent))
        with self.say("bell"):
            self.play(morph(completed, factored, {2: 5}), run_time=1.2)
            self.cue("rest", Circumscribe(factored[3:], color=theme.ink), run_time=1.5)

        def size(now: float) -> str:
            return large(reweighted_bell(now, 2)[1])

        meter = Meter(
            theme, self.label("area"), gap, size, theme.accent, style=TITLE, stacked=True, width=side.width
        )
        with self.say("area"):
            self.cue("area", morph(factored, self.solved), show(dock(meter, places[1])), self.reveal_title())
        self.tell("tower", Sweep(gap, facts.gap), run_time=3, until="end")
        line, unseen = tower.beyond()
        words = dock(self.text("unseen", LABEL, theme.stale, width=side.width, lines=3), places[2])
        with self.say("unseen"):
            self.play(Create(line))
            self.cue("last", show(unseen, words), run_time=1.5)

    def worth(self) -> None:
        theme, reached = self.theme, ValueTracker(0)
        self.measures = measures = Worth(theme, self.facts, reached, self.label, self._gap_text)
        with self.say("start"):
            self.clear(keep=[self.solved])
            self.play(
                morph(self.solved, measures.law, {0: 0, 2: 7}), during(0.4, 1, show(measures)), run_time=2
            )
        with self.say("fall"):
            self.play(Create(measures.curve), Sweep(reached, self.facts.gap), run_time=3)
        with self.say("result"):
            self.cue("count", Circumscribe(measures[2], color=theme.fresh), run_time=1.5)
        with self.say("seeming"):
            self.cue(
                "seem",
                show(dock(self.text("seeming", LABEL, theme.muted, width=FOOT.width), FOOT), shift=UP * 0.2),
            )
            self.cue("miss", Circumscribe(measures.law, color=theme.accent), run_time=1.5)

    def remedies(self) -> None:
        theme, label = self.theme, self.label
        left, right = STAGE.columns(1, 1, gap=0.3)
        old = 'pi_"old"'
        ppo, self.dpo = Walk(theme, inside(left), REFRESHES, old), Walk(theme, inside(right), 1, DATA)
        panels = [on(Layer.BACK, Fill(theme.panel).rounded(box, 0.2)) for box in (left, right)]
        ceiling = Ceiling(
            theme, STAGE.inset(1.5, 0, 1.5, 1.1), *map(label, ("weight_axis", "gain", "ceiling"))
        )
        name = on(Layer.MARK, title(theme, STAGE, label("ppo"), label("ppo_name")))
        with self.say("name"):
            self.clear(keep=[])
            self.play(show(name, ceiling))
            self.play(Sweep(ceiling.weight, 1, linear), until="end")
        self.tell("clip", Sweep(ceiling.weight, HEAVIEST, linear), run_time=4, until="end")
        clips = note(theme, left, 0, label("clips"), good=True)
        refreshes = note(
            theme, left, 1, label("refreshes"), self.math((old, theme.p), style=HEADLINE), good=True
        )
        with self.say("ppo"):
            self.play(
                swap(ceiling, VGroup(panels[0], ppo, clips, refreshes)), glide(name, left.inset(top=0.18), UP)
            )
            self.play(Sweep(ppo.progress, 1, linear), run_time=4, until="end")
        with self.say("dpo"):
            self.play(show(panels[1], title(theme, right, label("dpo"), label("dpo_name")), self.dpo))
            lacks = [
                note(theme, right, line, label(key), good=False)
                for line, key in enumerate(("no_clipping", "no_refresh"))
            ]
            self.cue("neither", show(*lacks), self.reveal_title(), run_time=0.6)
            self.play(Sweep(self.dpo.progress, 1, linear), run_time=2.5, until="end")
        self.carry(model=self.dpo.policy, data=self.dpo.data)
