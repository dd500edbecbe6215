"""The effective fraction when training is split into rounds, each with newly generated data."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from lecturereel.script.display import fixed, percent, whole
from lecturereel.script.words import Words
from mathcore.drift import effective_fraction, mean_at
from mathcore.information import Array
from mathcore.sawtooth import (
    Moment,
    Sawtooth,
    equal_drift_edges,
    equal_step_edges,
    nearest_count,
    rounds_sawtooth,
)
from scenes.shared.tables import Drift

DIAL = (1, 2, 3, 5, 10, 20, 100)
WIDGET_DISTANCES = (0.5, 1.0, 1.5, 2.0, 3.0, 4.0)


def shown(fraction: float) -> str:
    return percent(fraction, 1)


@dataclass(frozen=True)
class Facts:
    offline_fraction: float
    offline_samples: int
    offline_gap: float
    round_ends: Array
    round_end_fractions: Array
    worst_fraction: float
    dial_rounds: list[int]
    dial_worst_fractions: list[float]
    equal_drift_round_ends: Array
    equal_drift_fraction: float
    drift: Drift = field(repr=False)

    def mean(self, step: Array | float) -> Array:
        return mean_at(step, self.drift.distance, self.drift.tau)

    def gap(self, now: Moment) -> float:
        return float(self.mean(now.time) - self.mean(now.refreshed_at))

    def worth(self, fraction: float) -> int:
        """How many fresh samples the data set is worth."""
        return nearest_count(fraction, self.drift.samples)

    def teeth(self, rounds: int) -> Sawtooth:
        return _teeth(self.drift, rounds)

    def respaced(self, share: float) -> Sawtooth:
        """The lecture's rounds, `share` of the way from equal length to equal drift."""
        ends = self.round_ends + share * (self.equal_drift_round_ends - self.round_ends)
        return rounds_sawtooth(np.append(0, ends), self.drift.distance, self.drift.tau)

    def words(self) -> Words:
        offline, worst, even = map(
            shown, (self.offline_fraction, self.worst_fraction, self.equal_drift_fraction)
        )
        last, best = shown(self.round_end_fractions[-1]), shown(self.dial_worst_fractions[-1])
        at_goal = self.worth(float(effective_fraction(self.drift.distance)))
        return {
            "steps": whole(self.drift.steps),
            "rounds": whole(self.drift.rounds),
            "samples": whole(self.drift.samples),
            "gap": fixed(self.offline_gap, 2),
            "offline": offline,
            "useful": whole(self.offline_samples),
            "last": last,
            "worst": worst,
            "even": even,
            "most_rounds": whole(self.dial_rounds[-1]),
            "best": best,
            "falls": offline != shown(1),
            "stops_short": fixed(self.offline_gap, 2) != fixed(self.drift.distance, 2),
            "any_useful": self.offline_samples > 0,
            "at_goal": whole(at_goal),
            "goal_is_worse": 0 < at_goal < self.offline_samples,
            "split": self.drift.rounds > 1,
            "end_hides": worst != last,
            "dial_helps": best != offline,
            "reaches_online": self.dial_rounds[-1] >= self.drift.steps,
            "spacing": "single" if self.drift.rounds == 1 else "helps" if even != worst else "same",
        }


def _teeth(drift: Drift, rounds: int) -> Sawtooth:
    return rounds_sawtooth(equal_step_edges(drift.steps, rounds), drift.distance, drift.tau)


def compute(drift: Drift) -> Facts:
    teeth, offline = _teeth(drift, drift.rounds), _teeth(drift, 1).worst
    even = rounds_sawtooth(equal_drift_edges(drift.steps, drift.rounds, drift.tau), drift.distance, drift.tau)
    dial = sorted({*DIAL, drift.rounds})
    return Facts(
        offline_fraction=offline,
        offline_samples=nearest_count(offline, drift.samples),
        offline_gap=float(mean_at(drift.steps, drift.distance, drift.tau)),
        round_ends=teeth.ends,
        round_end_fractions=teeth.lows,
        worst_fraction=teeth.worst,
        dial_rounds=dial,
        dial_worst_fractions=[_teeth(drift, rounds).worst for rounds in dial],
        equal_drift_round_ends=even.ends,
        equal_drift_fraction=even.worst,
        drift=drift,
    )


def _widget_cell(drift: Drift) -> dict[str, Any]:
    facts = compute(drift)
    steps, fractions = facts.teeth(drift.rounds).trace()
    return {
        "x": steps.round(max(6 - len(str(drift.steps)), 0)).tolist(),
        "y": fractions.round(4).tolist(),
        "worst_fraction": facts.worst_fraction,
        "round_end_fractions": facts.round_end_fractions.tolist(),
        "offline_fraction": facts.offline_fraction,
        "worst_text": shown(facts.worst_fraction),
        "offline_text": shown(facts.offline_fraction),
        "worst_samples": facts.worth(facts.worst_fraction),
    }


def widget_tables(drift: Drift) -> dict[str, Any]:
    """All that the page's dial can show, ready for JSON, as `cells[distance's index][rounds' index]`."""
    problem = Drift.model_construct()
    rounds = sorted({*DIAL, problem.rounds, drift.rounds})
    distances = sorted({*WIDGET_DISTANCES, problem.distance, drift.distance})
    return {
        "rounds": rounds,
        "distances": distances,
        "current": {"rounds": drift.rounds, "distance": drift.distance},
        "problem": {"rounds": problem.rounds, "distance": problem.distance},
        "steps": drift.steps,
        "samples": drift.samples,
        "cells": [
            [
                _widget_cell(drift.model_copy(update={"distance": distance, "rounds": count}))
                for count in rounds
            ]
            for distance in distances
        ],
    }
