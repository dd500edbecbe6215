"""A reward multiplies the policy, which leaves its reference along an e-geodesic."""

from typing import TYPE_CHECKING

import numpy as np
from manim import (
    DOWN,
    LEFT,
    RIGHT,
    UP,
    Animation,
    Circumscribe,
    Indicate,
    ValueTracker,
    VGroup,
    linear,
)

from lecturereel.kit.docking import dock, glide
from lecturereel.kit.fades import during, hide, in_turn, show, swap
from lecturereel.kit.layout import STAGE, Box, Points
from lecturereel.kit.legend import Legend
from lecturereel.kit.live import Sweep, follow
from lecturereel.kit.live_bars import LiveBars
from lecturereel.kit.meter import Meter
from lecturereel.kit.morph import fly, morph
from lecturereel.kit.notes import question_card, swatch
from lecturereel.kit.shapes import Stroke
from lecturereel.kit.styles import BODY, HEADLINE, LABEL, TITLE, styled
from lecturereel.kit.text import row
from lecturereel.script.display import amount, fixed, typed
from scenes.narrowing.orders import KlOrder
from scenes.narrowing.views import CloseUp, Walk, live_factors, log_odds_plane, strength_dial, table_row
from scenes.shared.answers import TenAnswers
from scenes.shared.scene import StoryScene
from scenes.shared.simplex import Simplex
from scenes.shared.toy import GOOD, KIND_OF, KINDS

if TYPE_CHECKING:
    from scenes.narrowing.facts import Facts  # noqa: F401

TOP, BELOW = STAGE.rows(0.8, 4.9, gap=0.15)
SIDE, CHART = BELOW.columns(1, 1, gap=0.7)
OVER_SIDE, OVER_CHART = TOP.columns(1, 1, gap=0.7)
NAMES, REWARDS, FACTORS, GOAL, FORMULA = SIDE.rows(0.6, 0.9, 0.9, 1.2, 1.2, gap=0.05)
INSET = SIDE.inset(top=0.3).rows(1, 2)[0].columns(1, 2.2)[0]


class NarrowingScene(StoryScene["Facts"]):
    def set_stage(self) -> None:
        theme, facts = self.theme, self.facts
        self.strength, self.dropped, self.step = ValueTracker(0), ValueTracker(0), ValueTracker(0)
        self.pruned = ValueTracker(0)
        self.answers = answers = TenAnswers(theme, SIDE, self.label)
        follow(
            answers, [self.strength, self.dropped], lambda *now: answers.set_answers(facts.answers_at(*now))
        )
        self.chart = LiveBars(
            theme, CHART, [self.label(kind) for kind in KINDS], 1, self.label("probability")
        )
        self.bars = self.chart.solid(theme.q_fill, self._heights, self._trackers, width=0.8)
        self.question = dock(question_card(theme, self.label("question"), OVER_SIDE), OVER_SIDE)
        self.add(self.question, answers, self.chart, self.bars)
        self.carry(answers=answers, model=self.bars)

    @property
    def _trackers(self) -> list[ValueTracker]:
        return [self.step, self.strength, self.dropped, self.pruned]

    def _heights(self, step: float, strength: float, dropped: float, pruned: float) -> Points:
        """The first step multiplies and then rescales. After it, the strength alone decides."""
        if pruned:
            return self.facts.pruned(pruned)
        return self.facts.multiplying(step) if step < 2 else self.facts.policy_at(strength, dropped)

    def reference(self) -> None:
        theme, facts, chart = self.theme, self.facts, self.chart
        drawn = list(zip(self.answers.cards, facts.answers_at(0), strict=True))
        with self.say("open"):
            bad = [Indicate(card.verdict, 1.08, theme.stale) for card, answer in drawn if not GOOD[answer]]
            self.play(
                in_turn([Indicate(card.verdict, 1.05, theme.ink) for card, _ in drawn], 0.8), until="bad"
            )
            self.cue("bad", in_turn(bad) if bad else [], run_time=1.6)
        self.numbers = chart.numbers(
            theme.q,
            self._heights,
            self._trackers,
            digits=3,
            above=lambda _, __, dropped, ___: facts.reference(dropped),
            typed=lambda step, _, dropped, pruned: step == dropped == pruned == 0,
        )
        with self.say("kinds"):
            self.cue("sort")
            for kind, name in enumerate(chart.chart.names):
                cards = [card for card, answer in drawn if KIND_OF[answer] == kind]
                self.play(
                    Indicate(name, 1.2, theme.accent),
                    *(Indicate(card.verdict, 1.1, theme.accent) for card in cards),
                    run_time=0.9,
                )
            self.play(show(self.numbers), run_time=0.4)
        self.outline = chart.outline(theme.p, facts.reference, self.dropped)
        self.legend = Legend(
            theme,
            (swatch(theme.q_fill), self.label("policy"), "pi"),
            (swatch(theme.p, outline=True), self.label("reference"), 'pi_"ref"'),
        )
        dock(self.legend, OVER_CHART, RIGHT)
        with self.say("policy"):
            self.cue("policy", show(self.legend[0], shift=DOWN * 0.2))
            self.cue("copy", show(self.outline, self.legend[1]))

    def reward(self) -> None:
        theme, facts, chart = self.theme, self.facts, self.chart
        names = table_row(theme, NAMES, [self.label(kind) for kind in KINDS], theme.muted, LABEL)
        rewards = table_row(theme, REWARDS, [typed(reward) for reward in facts.rewards], theme.ink)
        reward_head = self._row_name("reward", "r", REWARDS, theme.ink)
        with self.say("score"):
            self.play(hide(self.question, self.answers), run_time=0.5)
            self.cue("reward", show(reward_head, *names))
            self.play(in_turn(show(*rewards, shift=UP * 0.2), overlap=0.2), until="end")

        name = [self.text("strength", LABEL, theme.e, width=1.4), self.math(("s =", theme.e), style=HEADLINE)]
        self.dial = strength_dial(theme, OVER_SIDE, name, self.strength, facts.strength)
        factors = live_factors(theme, FACTORS, facts, self.strength)
        factor_head = self._row_name("factor", "e^(s r)", FACTORS, theme.e)
        gain = self.math(
            ("s", theme.e),
            "dot EE[r]",
            "-",
            ('"KL"', theme.kl),
            "\\(",
            ("pi", theme.q),
            "||",
            ('pi_"ref"', theme.p),
            "\\)",
            style=HEADLINE,
        )
        aim = self.text("maximise", LABEL, theme.muted, width=1.5)
        goal = dock(row(aim, gain), FACTORS)
        with self.say("trade"):
            self.play(show(aim), fly(reward_head[-1], gain[1]))
            self.cue("strength", show(self.dial, gain[0]))
            self.cue("cost", show(*gain[2:], shift=LEFT * 0.2), Indicate(self.outline, 1, theme.kl))
        orders = self._reverse_the_kl()
        with self.say("factor"):
            self.play(during(0, 0.4, hide(*orders)), during(0.3, 1, glide(goal, GOAL)), Sweep(self.pruned, 0))
            self.play(Circumscribe(gain, color=theme.accent), run_time=0.6, until="exponential")
            self.cue(
                "exponential", show(factor_head), *(fly(*pair) for pair in zip(rewards, factors, strict=True))
            )
            self.cue("factor", Sweep(self.strength, facts.gentle), run_time=1.5)

        self.law = self.math(
            ("pi", theme.q), "prop", ('pi_"ref"', theme.p), "dot", ("e^(s r)", theme.e), style=TITLE
        )
        dock(self.law, FORMULA)
        arriving = fly(self.legend[1][-1], self.law[2]), fly(factor_head[-1], self.law[4])
        with self.say("multiply"):
            self.cue(
                "multiply",
                during(0, 0.35, [*arriving, *show(self.law[3])]),
                Sweep(self.step, 1),
                chart.rescale(max(1, facts.multiplying(1).max())),
                until="rescale",
            )
            self.cue(
                "rescale", Sweep(self.step, 2), chart.rescale(1), show(self.law[0], self.law[1]), run_time=1.5
            )
        with self.say("conjunction"):
            self.cue(
                "likely", Circumscribe(self.law[2], color=theme.p), Indicate(self.outline, 1, theme.accent)
            )
            self.cue(
                "liked",
                Circumscribe(self.law[4], color=theme.e),
                *(Indicate(one, 1.2, theme.e) for one in factors),
            )

    def _reverse_the_kl(self) -> list[KlOrder]:
        """The arguments change places, and each order puts its price on dropping the same answers."""
        theme = self.theme
        orders = old, new = [
            KlOrder(theme, band, self.label(key), self.facts, self.pruned, reverse=key == "reversed")
            for band, key in ((GOAL, "forward"), (FORMULA, "reversed"))
        ]
        with self.say("order"):
            self.play(show(old.title, old.formula, shift=UP * 0.2))
            self.cue("data", Circumscribe(old.formula[2], color=theme.p))
        with self.say("reverse"):
            self.cue("swap", morph(old.formula, new.formula, keep=True), during(0.6, 1, show(new.title)))
            self.play(show(old.price, new.price), Indicate(new.formula[2], 1.4, theme.q), run_time=0.7)
            self.cue("prune", Sweep(self.pruned, 1), run_time=0.9)
            self.play(Circumscribe(new.price, color=theme.accent), until="end")
        self.hold(0.9)
        return orders

    def _row_name(self, key: str, symbol: str, band: Box, color: str) -> VGroup:
        return dock(
            row(self.text(key, LABEL, color, width=1.1), self.math((symbol, color), style=BODY)), band, LEFT
        )

    def ask(self) -> None:
        theme, facts = self.theme, self.facts
        self.graph = [self.chart, self.bars, self.outline, self.numbers, self.legend]
        with self.say("turn"):
            self.clear(keep=[*self.graph, self.dial])
            self.play(show(self.answers), run_time=0.6)
            self.cue("turn", Sweep(self.strength, facts.strength), run_time=3.5, until="end")
        with self.say("result"):
            cards = zip(self.answers.cards, facts.answers_at(facts.strength), strict=True)
            good = [Indicate(card.mark, 1.6, theme.fresh) for card, answer in cards if GOOD[answer]]
            self.cue("count", in_turn(good, 0.75) if good else [], self.reveal_title(), run_time=1.5)
        before = amount(facts.start_entropy, facts.entropy_digits)
        self.entropy = Meter(
            theme,
            self.label("entropy"),
            self.strength,
            lambda now: f"{before} → {amount(facts.entropy_at(now), facts.entropy_digits)}",
            width=4.5,
        )
        with self.say("width"):
            self.cue("entropy", swap(self.legend, dock(self.entropy, OVER_CHART, RIGHT)))
            self.play(Circumscribe(self.entropy.value, color=theme.accent), until="end")

    def path(self) -> None:
        theme, facts = self.theme, self.facts
        simplex = Simplex(theme, SIDE, [self.label(kind) for kind in KINDS], divisions=5)
        near = CloseUp(theme, facts, simplex)
        walk = Walk(theme, facts, lambda now: near.point(facts.policy_at(now)), self.strength, near.zoom)
        with self.say("triangle"):
            self.play(swap(self.entropy, self.legend), swap(self.answers, simplex), Sweep(self.strength, 0))
            self.play(show(walk), run_time=0.5)
            self.cue("leave", Sweep(self.strength, facts.strength), run_time=2.5, until="end")
        with self.say("optimum"):
            self._zoom_in(simplex, near)
            self.play(Sweep(self.strength, 0), until="each")
            self.cue("each", Sweep(self.strength, facts.strength, linear), run_time=2, until="end")

        law = dock(
            self.math(("pi", theme.q), "prop", ('pi_"ref"', theme.p), "dot", ("e^(s r)", theme.e)), OVER_CHART
        )
        logs = self.math(
            "log",
            ("pi", theme.q),
            "=",
            "log",
            ('pi_"ref"', theme.p),
            "+",
            ("s r", theme.e),
            ('+ "const"', theme.muted),
        )
        with self.say("logs"):
            self.play(swap(self.legend, law), run_time=0.6)
            self.cue("log", morph(law, dock(logs, OVER_CHART), {2: 1, 5: 3, 6: 4}))
            self.cue("sum", Circumscribe(logs[6], color=theme.e))

        with self.say("straight"):
            self.cue(
                "plane",
                Sweep(self.strength, 0),
                self._to_log_odds() if facts.moves and facts.has_theta else [],
            )
            self.cue("walk", Sweep(self.strength, facts.strength, linear), run_time=3, until="end")

    def _zoom_in(self, simplex: Simplex, near: CloseUp) -> None:
        """The whole simplex shrinks to an inset. A name stays only at a corner that the close-up shares."""
        theme, facts = self.theme, self.facts
        gone = [
            name for name, p in zip(simplex.names, facts.close_up, strict=True) if np.count_nonzero(p) > 1
        ]
        whole = VGroup(simplex.face, simplex.grid, simplex.edge, near.marker)
        self.cue("zoom", show(near.marker, near), hide(*gone), run_time=0.4)
        self.play(Sweep(near.zoom, 1), glide(whole, INSET, scale=0.28), run_time=1.3)
        times = styled(
            theme,
            self.label("magnified", times=fixed(facts.magnification, 1)),
            LABEL,
            theme.accent,
            width=2.2,
        )
        chord = Stroke(theme.muted, 2).line(near.point(facts.path[[0, -1]]))
        self.play(
            show(dock(times, SIDE.inset(top=0.6), UP + RIGHT)),
            show(chord) if facts.bends else [],
            run_time=0.5,
        )

    def _to_log_odds(self) -> list[Animation]:
        theme, facts = self.theme, self.facts
        plane = log_odds_plane(theme, CHART, facts, self.label("theta_across"), self.label("theta_up"))
        walk = Walk(
            theme, facts, lambda strengths: plane.point(*facts.log_odds_at(strengths).T), self.strength
        )
        return swap(VGroup(self.chart, self.bars, self.outline, self.numbers), VGroup(plane, walk))

    def zero(self) -> None:
        theme, facts = self.theme, self.facts
        with self.say("suppose"):
            self.play(self.hide_all(keep=[self.dial]), Sweep(self.strength, 0), run_time=0.6)
            self.play(show(*self.graph, self.answers), run_time=0.6)
            self.cue("drop", Sweep(self.dropped, 1), run_time=2)
        with self.say("stays"):
            nothing = self.numbers[facts.favourite]
            self.cue("turn", Sweep(self.strength, facts.strength), run_time=2.5)
            self.play(Circumscribe(nothing, color=theme.accent))
        with self.say("lesson"):
            self.play(Sweep(self.strength, 0))
            self.cue("restore", Sweep(self.dropped, 0), run_time=1.5)
            self.cue("narrow", Sweep(self.strength, facts.strength), run_time=2, until="end")
