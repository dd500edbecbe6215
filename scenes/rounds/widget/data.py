"""Every number that the widget can show."""

from typing import Any

from lecturereel.script.display import count
from scenes.rounds.facts import DIAL
from scenes.rounds.facts import compute as facts_of
from scenes.shared.tables import Drift

WIDGET_DISTANCES = (0.5, 1.0, 1.5, 2.0, 3.0, 4.0)


def _widget_cell(drift: Drift) -> dict[str, Any]:
    facts = facts_of(drift)
    steps, fractions = facts.teeth(drift.rounds).trace()
    return {
        "x": steps.round(max(6 - len(str(drift.steps)), 0)).tolist(),
        "y": fractions.round(4).tolist(),
        "worst_fraction": facts.worst_fraction,
        "round_end_fractions": facts.round_end_fractions.tolist(),
        "offline_fraction": facts.offline_fraction,
        "worst_step": float(facts.round_ends[0]),
        "worst_text": facts.text(facts.worst_fraction),
        "last_text": facts.text(facts.round_end_fractions[-1]),
        "offline_text": facts.text(facts.offline_fraction),
        "worst_samples_text": count(facts.worth(facts.worst_fraction)),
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
                _widget_cell(drift.model_copy(update={"distance": distance, "rounds": notch}))
                for notch in rounds
            ]
            for distance in distances
        ],
    }


def compute(drift: Drift) -> dict[str, Any]:
    """The problem fixes the steps, tau and samples too, so it may need tables of its own."""
    problem = Drift.model_construct()
    return {
        "lecture": widget_tables(drift),
        "problem": None if dict(drift) == dict(problem) else widget_tables(problem),
    }
