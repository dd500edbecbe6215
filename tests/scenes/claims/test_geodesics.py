import numpy as np
import pytest

from tests.scenes.claims.distributions import end_pairs, entropy, exact, is_rounding_of, mp, orders, scaled
from tests.scenes.harness import facts_of


@pytest.fixture(scope="module")
def runs():
    return [
        (exact(a), exact(b), facts_of("geodesics", {"geodesics": {"start": a, "end": b}}).words())
        for a, b in end_pairs(1)
    ]


def mixed(a, b):
    return [(x + y) / 2 for x, y in zip(a, b, strict=True)]


def multiplied(a, b, power):
    return scaled([(x * y) ** mp.mpf(power) for x, y in zip(a, b, strict=True)])


def test_the_midpoints_are_compared_exactly_and_printed_to_match(runs):
    for a, b, words in runs:
        m, e = entropy(mixed(a, b)), entropy(multiplied(a, b, 0.5))
        sign = {"narrower": -1, "same": 0, "wider": 1}[words["e_is"]]
        assert sign in orders(e, m), (a, b)
        assert is_rounding_of(words["m_entropy"], m)
        assert is_rounding_of(words["e_entropy"], e)
        assert float(words["e_entropy"]) > 0
        assert np.sign(float(words["e_entropy"]) - float(words["m_entropy"])) == sign * words["gap_shows"]
        assert words["gap_shows"] or abs(m - e) < 1e-6


def test_the_full_and_lies_further_on_unless_the_midpoint_is_even(runs):
    for a, b, words in runs:
        signs = orders(entropy(multiplied(a, b, 1)), entropy(multiplied(a, b, 0.5)))
        assert (-1 if words["product_is_narrower"] else 0) in signs, (a, b)


def test_peaks_survive_only_if_they_stand_out_halfway(runs):
    for a, b, words in runs:
        middle = mixed(a, b)
        peaks = [height for end in (a, b) for x, height in zip(end, middle, strict=True) if x == max(end)]
        assert words["peaks_survive"] in {sign > 0 for sign in orders(min(peaks), min(middle))}, (a, b)
        assert words["ends_equal"] == (a == b)


def test_the_path_is_said_to_bend_only_if_it_leaves_the_chord(runs):
    t = np.linspace(0, 1, 1001)[:, None]
    for *ends, words in runs:
        a, b = np.array(ends, dtype=float)
        path = a ** (1 - t) * b**t
        offsets = path / path.sum(axis=1, keepdims=True) - a
        stray = np.linalg.norm(np.cross(offsets, b - a), axis=1).max() / max(np.linalg.norm(b - a), 1e-9)
        assert stray > 0.01 if words["e_bends"] else stray < 0.02, (a, b)
