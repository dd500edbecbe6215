"""One run of gradient descent, and what may be said about it."""

from dataclasses import dataclass, field
from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from pydantic import Field

from lecturereel.errors import InputError
from lecturereel.script.display import compare, fixed, inside, percent, typed, whole
from lecturereel.script.words import Term, Words
from lecturereel.tables import Number, Table, Whole
from mathcore.descent import descend, jumps_past, largest_stable_rate, logits_at, rebounds, telling_steps
from mathcore.information import Array, cross_entropy_from_log, entropy, kl_from_log, log_softmax
from scenes.shared.tables import Stations
from scenes.widening.nudge import NUDGE, Nudge

SLOW_STEPS = 3
PAUSE_STEP = 30
KL_DIGITS = 4
VISIBLE_MOVE = 0.003
SMALL_GAP = 0.00005
"""A KL under this is all but gone."""
NEARLY_DONE = 0.005
"""With this share of the first KL left, little more is seen to change."""
PILED = 0.8
"""A model that gives one station this much has heard little else."""
MUCH_NARROWER, VISIBLE_OVERSHOOT = 0.2, 0.001
"""Differences of entropy."""
VISIBLE_BEND = 0.05
"""A distance between distributions."""


class Widening(Table):
    """A model q = softmax(logits), trained on the stations by gradient descent."""

    logits: list[Annotated[Number, Field(ge=-1000, le=1000)]] = Field(
        [3.0, -1.0, 0.0, -2.0, 0.0],
        description="Where the model starts: one number for each station; -1,000 to 1,000",
    )
    steps: Whole = Field(300, ge=1, le=100_000, description="Training steps; 1 to 100,000")
    learning_rate: Number = Field(1.0, ge=0, le=1000, description="The size of a step; 0 to 1,000")


class State(NamedTuple):
    """One model, or one for each of many steps."""

    q: Array
    cross_entropy: Array
    kl: Array
    entropy: Array


def _state(p: Array, logits: Array) -> State:
    log_q = log_softmax(logits)
    q = np.exp(log_q)
    loss, gap = cross_entropy_from_log(p, log_q), kl_from_log(p, log_q)
    return State(q, loss, gap, entropy(q))


def _trend(before: float, after: float) -> str:
    return {1: "up", 0: "same", -1: "down"}[compare(after, before)]


def _shows(before: float, after: float) -> bool:
    """Whether the readouts tell the two apart. If not, the words say that the change is too small to see."""
    return fixed(before) != fixed(after)


@dataclass(frozen=True)
class Facts:
    names: list[str]
    p: Array
    steps: int
    learning_rate: float
    data_entropy: float
    outcome: str
    """converged, unstable or unfinished."""
    pause_step: int
    overshoot_step: int | None
    """Where the entropy peaks, if a stable run takes it past the data's and down again."""
    q: Array
    cross_entropy: Array
    kl: Array
    entropy: Array
    logits: Array = field(repr=False)

    @property
    def slow_steps(self) -> int:
        """How many steps are taken one by one."""
        return min(SLOW_STEPS, self.pause_step)

    @property
    def zigzags(self) -> bool:
        """Whether the bars jump to and fro from step to step, as they may even in a run that converges."""
        return rebounds(self.q, VISIBLE_MOVE) > 3

    @property
    def curved(self) -> bool:
        """Whether, on the simplex, a smooth route is seen to leave the line from its start to the data."""
        route = self.grouped(self.q[: self.pause_step + 1])
        chord, moves = self.grouped(self.p) - route[0], route - route[0]
        aside = np.linalg.norm(np.cross(moves, chord), axis=1).max()
        smooth = self.outcome != "unstable" and not self.zigzags
        return bool(smooth and aside > VISIBLE_BEND * np.linalg.norm(chord) > VISIBLE_BEND**2)

    @property
    def busy_step(self) -> int:
        """Up to here, the run deserves to be seen slowly."""
        done = np.flatnonzero(self.kl[: self.pause_step] < NEARLY_DONE * self.kl[0])
        return max(int(done[0]) if len(done) else self.pause_step, self.slow_steps)

    @property
    def favourite(self) -> int:
        return int(self.logits[0].argmax())

    @property
    def neglected(self) -> int:
        """Of the other stations, the one that starts furthest below its share."""
        return next(int(one) for one in np.argsort(self.q[0] - self.p) if one != self.favourite)

    @property
    def recovers(self) -> bool:
        """Whether that station is still far below its share after the slow steps, and then comes back."""
        bar, share = self.q[self.slow_steps : self.busy_step + 1, self.neglected], self.p[self.neglected]
        steady = not self.zigzags and (np.diff(bar) > 0).all()
        return bool(steady and share > 0.05 and bar[0] < share / 4 and bar[-1] > 0.75 * share)

    @property
    def nudge(self) -> Nudge:
        return Nudge(self.p, self.logits[0], self.favourite)

    def logits_at(self, step: ArrayLike, nudge: float = 0) -> Array:
        """`nudge` is added to the favourite's."""
        return logits_at(self.logits, step) + nudge * (np.arange(len(self.p)) == self.favourite)

    def at(self, step: ArrayLike, nudge: float = 0) -> State:
        return _state(self.p, self.logits_at(step, nudge))

    def displayed_q(self, step: float, nudge: float = 0) -> Array:
        """A softmax never gives 0 or 1, though its floats may."""
        return np.array([*map(inside, self.at(step, nudge).q)])

    @property
    def groups(self) -> list[list[int]]:
        """The stations at the corners of a triangle. With only two, the middle corner has none."""
        ends = self.favourite, self.neglected
        return [[ends[0]], [one for one in range(len(self.p)) if one not in ends], [ends[1]]]

    def grouped(self, shares: Array) -> Array:
        return np.stack([shares[..., group].sum(axis=-1) for group in self.groups], axis=-1)

    def steps_tracing(self, curve: Array) -> Array:
        return telling_steps(curve)

    def tallest_bar(self, from_step: int) -> float:
        """Of p, and of q from this step on. Within a step a bar can stand higher than at either end."""
        within = self.at(np.linspace(from_step, min(from_step + 200, self.steps), 1601)).q
        seen = max(self.p.max(), self.q[from_step:].max(), within.max())
        return float(min(seen * 1.1, 1) if self.outcome == "unstable" else seen)

    def _instability(self) -> str:
        """Whether the rate is one that can never settle, and if so whether the run has overshot yet."""
        if compare(self.learning_rate, largest_stable_rate(self.p)) <= 0:
            return "bouncing"
        return "repelled" if jumps_past(self.p, self.q) else "ahead"

    def words(self) -> Words:
        start, pause, favourite = self.q[0], self.pause_step, self.favourite
        first_gain = self.nudge.slopes[0] * NUDGE
        return {
            "favourite": Term(self.names[favourite]),
            "favourite_share": percent(self.displayed_q(0)[favourite]),
            "neglected": Term(self.names[self.neglected]),
            "recovers": self.recovers,
            "nudge": typed(NUDGE),
            "piece_growth": percent(NUDGE),
            "total_growth": percent(first_gain, 1),
            "first_gain": fixed(first_gain),
            "stations": {2: "two", 3: "three"}.get(len(self.p), "more"),
            "piled": bool(start[favourite] >= PILED),
            "width": {"up": "wider", "down": "narrower", "same": "same"}[
                _trend(self.data_entropy, self.entropy[0])
            ],
            "width_shows": _shows(self.data_entropy, self.entropy[0]),
            "much_narrower": bool(self.data_entropy - self.entropy[0] > MUCH_NARROWER),
            "fitted": bool(self.kl[0] < SMALL_GAP),
            "frozen": self.learning_rate == 0,
            "first_step": _trend(self.cross_entropy[0], self.cross_entropy[1]),
            "first_step_shows": _shows(self.cross_entropy[0], self.cross_entropy[1]),
            "bars_move": bool(np.abs(self.q[1] - start).max() > VISIBLE_MOVE),
            "loss_before": fixed(self.cross_entropy[0]),
            "loss_after": fixed(self.cross_entropy[1]),
            "repeats": self.slow_steps > 1,
            "runs_on": pause > self.slow_steps,
            "heading_for_data": self.outcome != "unstable" and self.learning_rate > 0,
            "pause": whole(pause),
            "close": bool(np.abs(self.q[pause] - self.p).max() < 0.01 and self.kl[pause] < 0.01),
            "steps": whole(self.steps),
            "rate": typed(self.learning_rate),
            "outcome": self.outcome,
            "instability": self._instability(),
            "settled": compare(self.kl[-1], 0) == compare(self.entropy[-1], self.data_entropy) == 0,
            "found_room": bool(self.kl[0] >= SMALL_GAP and (self.q[-1] >= self.p / 2).all()),
            "gap": fixed(self.kl[-1], KL_DIGITS),
            "curved": self.curved,
            "change": _trend(self.entropy[0], self.entropy[-1]),
            "change_shows": _shows(self.entropy[0], self.entropy[-1]),
            "entropy_before": fixed(self.entropy[0]),
            "entropy_after": fixed(self.entropy[-1]),
        }


def _outcome(p: Array, kl: Array, learning_rate: float) -> str:
    if compare(learning_rate, largest_stable_rate(p)) > 0 and compare(kl[-1], 0):
        return "unstable"  # however small the gap is now
    if kl[-1] < SMALL_GAP:
        return "converged"
    still_bouncing = np.diff(kl[(len(kl) - 1) // 2 :]).max() > 10.0**-KL_DIGITS
    return "unstable" if still_bouncing else "unfinished"


def _overshoot(entropies: Array, data_entropy: float) -> int | None:
    peak = int(entropies.argmax())
    rises = (entropies[0], data_entropy), (data_entropy, entropies[peak]), (entropies[-1], entropies[peak])
    return peak if all(high - low > VISIBLE_OVERSHOOT for low, high in rises) else None


def compute(stations: Stations, widening: Widening) -> Facts:
    if len(widening.logits) != len(stations.names):
        raise InputError(
            f"widening.logits: has {len(widening.logits)} entries, but there are {len(stations.names)} "
            f"stations. Give one logit for each, as in logits = {[3] + [0] * (len(stations.names) - 1)}."
        )
    p, steps = np.array(stations.shares), widening.steps
    logits = descend(p, widening.logits, steps, widening.learning_rate)
    run = _state(p, logits)
    data_entropy, outcome = float(entropy(p)), _outcome(p, run.kl, widening.learning_rate)
    return Facts(
        names=stations.names,
        p=p,
        steps=steps,
        learning_rate=widening.learning_rate,
        data_entropy=data_entropy,
        outcome=outcome,
        pause_step=PAUSE_STEP if steps > PAUSE_STEP else (steps + 1) // 2,
        overshoot_step=None if outcome == "unstable" else _overshoot(run.entropy, data_entropy),
        q=run.q,
        cross_entropy=run.cross_entropy,
        kl=run.kl,
        entropy=run.entropy,
        logits=logits,
    )
