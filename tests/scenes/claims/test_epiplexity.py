"""What the epiplexity scene claims, against a learner that takes one plain step at a time."""

import math
from itertools import pairwise

import numpy as np
import pytest
from scipy import special

from tests.scenes.harness import facts_of, lines_of


def drawn(seed):
    rng = np.random.default_rng(seed)
    return {
        "seed": seed,
        "symbols": int(rng.choice([6, 6, 32, 100])),
        "steps": int(rng.choice([1, 2, 10, 100, 600])),
        "learning_rate": float(rng.choice([0, 1e-6, 0.01, 0.3, 2, 10, 100])),
    }


def train(stream, symbols, steps, learning_rate, seed):
    """Each loss on first sight, the final loss, and how many rules were found."""
    table, losses = np.zeros((symbols, symbols)), []
    for before, after in pairwise(stream[: steps + 1]):
        log_q = table[before] - np.logaddexp.reduce(table[before])
        losses.append(-log_q[after])
        table[before] -= learning_rate * (np.exp(log_q) - (np.arange(symbols) == after))
    log_table = special.log_softmax(table, axis=1)
    final = -log_table[stream[steps:-1], stream[steps + 1 :]].mean()
    return np.array(losses), final, int((log_table > math.log(0.5)).sum())


LONG = [{"seed": 1, "symbols": 32, "steps": 8000, "learning_rate": rate} for rate in (0.01, 0.3)]


@pytest.mark.parametrize("keys", [*map(drawn, range(50)), *LONG], ids=str)
def test_claims_hold(keys):
    facts = facts_of("epiplexity", {"epiplexity": keys})
    words, blind, stream = facts.words(), math.log(keys["symbols"]), facts.runs[2].stream
    losses, finals, found = zip(*(train(run.stream, **keys) for run in facts.runs), strict=True)
    areas = [math.fsum(curve - final) for curve, final in zip(losses, finals, strict=True)]
    top, case = int(np.argmax(areas)), words["richest"]

    start, (place, *_) = facts.example
    before, after = stream[start + place : start + place + 2]
    assert np.mean(stream[1:][stream[:-1] == before] == after) > 0.5
    if words["counts_differ"]:
        assert found == (0, int(words["few"]), int(words["many"]))
    assert not words["falls"] or (found[2] and finals[2] < blind)
    assert words["ends_worse"] == (finals[2] > blind + 1e-11)
    assert words["area_is_structure"] == (finals[2] < blind - 1e-11 and areas[2] > 0)
    assert areas[0] > -0.5 or facts.estimate_texts[0].startswith("−")
    if words["curves_differ"]:
        assert finals[0] > 0.99 * blind
        assert areas[1] < 0.02 * blind * keys["steps"]
    if words["picks_repetition"]:
        assert finals[1] < min(finals[0], finals[2])
        assert areas[1] < areas[2]
    assert facts.richest == (top if case in ("rules", "other") else None)
    if facts.richest is not None:
        assert top == {"rules": 2, "other": 1}[case]
        assert finals[top] < blind
        assert float(words["richest_estimate"].replace(",", "")) == pytest.approx(areas[top], rel=0.05)
    else:
        assert {
            "none": areas[top] < 1e-9,
            "faint": areas[top] < 1,
            "unlearned": top == 0 or finals[top] >= blind,
        }[case]


def test_a_learner_that_diverges_has_found_no_structure():
    tables = {"epiplexity": {"learning_rate": 100}}
    words = facts_of("epiplexity", tables).words()
    assert (words["richest"], words["ends_worse"], words["area_is_structure"]) == ("unlearned", True, False)
    assert "most structure" not in lines_of("epiplexity", tables)["areas.result"]
