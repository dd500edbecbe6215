"""Weights correct old data; their variance explodes with the gap; and what the data is then worth."""

from manim import (
    DOWN,
    LEFT,
    RIGHT,
    UP,
    Circumscribe,
    Create,
    ValueTracker,
    VGroup,
    linear,
)

from lecturereel.kit.docking import dock, glide, stack
from lecturereel.kit.fades import during, hide, show, swap
from lecturereel.kit.layers import Layer, on
from lecturereel.kit.layout import STAGE, Box
from lecturereel.kit.live import Sweep
from lecturereel.kit.meter import Meter
from lecturereel.kit.morph import fly, morph
from lecturereel.kit.notes import card
from lecturereel.kit.shapes import Fill, Stroke, bounds
from lecturereel.kit.styles import BODY, DISPLAY, HEADLINE, LABEL, TITLE, styled
from lecturereel.kit.text import row
from lecturereel.script.display import compact, whole
from mathcore.importance import lopsided_weights, mean_square, reweighted_bell
from scenes.importance.algebra import Board, integrals
from scenes.importance.estimating import Estimating
from scenes.importance.facts import large
from scenes.importance.few import FEW, Few
from scenes.importance.remedies import HEAVIEST, REFRESHES, Ceiling, Walk, inside, note, title
from scenes.importance.tower import Tower
from scenes.importance.worth import FOOT, Worth
from scenes.shared.bells import DATA


class ImportanceScene(Estimating):
    """The beats `weights`, `variance` and `takeover` are its base's."""

    def four(self) -> None:
        theme, taken = self.theme, ValueTracker(0)
        rule, below = STAGE.rows(1.15, 4.65, gap=0.1)
        table, side = below.columns(8.4, 4.4, gap=0.6)
        top, middle, bottom = side.rows(1, 1.5, 2.2, gap=0.1)
        one = self.math('"Var"(w y) =', ("w^2", theme.accent), '"Var"(y)', style=HEADLINE)
        single = dock(row(self.text("fixed", LABEL, theme.muted, width=2.5), one, gap=0.3), rule, LEFT)
        averaged = 'arrow.r.double quad "Var"(1/N sum w y) =', ("E[w^2]", theme.accent), '("Var"(y)) / N'
        every = dock(self.math(*averaged, style=HEADLINE), rule, RIGHT)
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
            self.play(show(single))
            self.cue("square", show(few.squares, shift=DOWN * 0.6))
            self.play(show(dock(mean, middle)))
        with self.say("lopsided"):
            self.cue("takes", Sweep(taken, 1), run_time=2, until="end")
        with self.say("times"):
            self.play(morph(one, every, {1: 1}, keep=True), run_time=1)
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
        self.chain = chain = integrals(theme, top)
        places = side.rows(1, 1, 1, gap=0.1)
        with self.say("mean"):
            self.clear(keep=[self.law[0]])
            gap.set_value(facts.first_gap)
            self.remove(self.law[0])
            meter = dock(self._gap_meter(side.width), places[0])
            self.play(fly(self.law[0], chain[0]), show(tower.pair, tower.rug, meter), run_time=1)
            self.cue("square", show(chain[3]), run_time=0.6)
            self.cue("average", show(*chain[1:3], chain[4]))
        frame = Stroke(theme.accent, 4).rounded(Box(*bounds(chain[6])).inset(-0.07, -0.08, -0.1, -0.08))
        peak = tower.bells.peak(2 * facts.first_gap)
        unknown = card(theme, styled(theme, "?", DISPLAY, theme.accent), theme.accent)
        on(Layer.CARD, unknown.move_to(peak + DOWN * 1.3))
        with self.say("cancel"):
            self.play(
                during(0, 0.5, show(chain[5], shift=RIGHT * 0.3)),
                during(0, 0.2, show(tower.curve)),
                Sweep(tower.power, 2),
                run_time=1.3,
            )
            self.cue("cancel", fly(chain[5], chain[6]), show(unknown))
            self.cue("curve", Create(frame), run_time=0.8)
        drawing = tower.pair, tower.rug, tower.curve, meter
        self._complete_the_square(Board(theme, below.inset(top=0.1), self.label("plain")))

        def size(now: float) -> str:
            return large(reweighted_bell(now, 2)[1])

        meter = Meter(
            theme, self.label("area"), gap, size, theme.accent, style=TITLE, stacked=True, width=side.width
        )
        with self.say("area"):
            self.cue("area", self.hide_all(keep=[chain, self.factor]), run_time=0.4)
            self.play(fly(self.factor, chain[7]), hide(self.factor), run_time=0.8)
            self.play(show(*drawing, tower.centre, dock(meter, places[1])), self.reveal_title())
        self.tell("tower", Sweep(gap, facts.gap), run_time=3, until="end")
        line, unseen = tower.beyond()
        words = dock(self.text("unseen", LABEL, theme.stale, width=side.width, lines=3), places[2])
        with self.say("unseen"):
            self.play(Create(line))
            self.cue("last", show(unseen, words), run_time=1.5)

    def _complete_the_square(self, board: Board) -> None:
        accent = self.theme.accent
        written, divided, expanded, completed, factored = board.lines
        self.factor = factored[1]
        with self.say("bells"):
            self.cue("formula", self.hide_all(keep=[self.chain]), run_time=0.5)
            self.play(fly(self.chain[6], board.ratio), show(board.bells), run_time=1)
            self.cue("doubled", show(written[0]), fly(board.bells, written[1]))
        self.tell("divide", morph(written, divided, {1: 1, 2: 1}, keep=True))
        with self.say("expand"):
            self.play(show(board.bracket), run_time=0.8)
            self.play(morph(divided, expanded, {1: 2, 2: 1}, keep=True))
        with self.say("complete"):
            self.play(morph(expanded, completed, {1: 1, 2: 2}, keep=True))
            self.cue("twice", show(board.square), Circumscribe(completed[1], color=accent))
            self.cue("left", Circumscribe(completed[2], color=accent))
        with self.say("bell"):
            self.play(morph(completed, factored, {1: 2}, keep=True))
            self.cue("rest", Circumscribe(factored[3:], color=accent), run_time=1.5)
            self.cue("one", show(board.plain), run_time=0.6)

    def worth(self) -> None:
        theme, reached = self.theme, ValueTracker(0)
        self.measures = measures = Worth(theme, self.facts, reached, self.label, self._gap_text)
        with self.say("start"):
            self.clear(keep=[self.chain])
            self.play(
                morph(self.chain, measures.law, {0: 0, 2: 7}), during(0.4, 1, show(measures)), run_time=2
            )
            self.cue("law", Circumscribe(measures.law[2], color=theme.fresh), run_time=1.5)
        with self.say("fall"):
            self.play(Create(measures.curve), Sweep(reached, self.facts.gap), run_time=3)
        with self.say("result"):
            self.cue("count", Circumscribe(measures[2], color=theme.fresh), run_time=1.5)
        thumb = dock(self.text("thumb", LABEL, theme.muted, width=FOOT.width), FOOT)
        self.tell("caveat", show(thumb, shift=UP * 0.2))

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
            self.play(Sweep(ppo.progress, 1, linear), run_time=3, until="end")
        with self.say("dpo"):
            self.play(show(panels[1], title(theme, right, label("dpo"), label("dpo_name")), self.dpo))
            lacks = [
                note(theme, right, line, label(key), good=False)
                for line, key in enumerate(("no_clipping", "no_refresh"))
            ]
            self.cue("neither", show(*lacks), self.reveal_title(), run_time=0.6)
            self.play(Sweep(self.dpo.progress, 1, linear), run_time=2.5, until="end")
        self.carry(model=self.dpo.policy, data=self.dpo.data)
