import numpy as np
import pytest

from tests.scenes.claims.distributions import end_pairs, entropy, exact, is_rounding_of, mp, orders, scaled
from tests.scenes.harness import facts_of


@pytest.fixture(scope="module")
def runs():
    default = [0.49, 0.5, 0.01], [0.01, 0.55, 0.44]
    return [
        (exact(a), exact(b), facts_of("geodesics", {"geodesics": {"start": a, "end": b}}).words())
        for a, b in [default, *end_pairs(1)]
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
        assert abs(m - e) > 0.02 if words["gap_shows"] else abs(m - e) < 0.04


def test_the_full_and_is_said_to_be_off_the_path_only_if_it_is(runs):
    t = np.linspace(0, 1, 5001)[:, None]
    for *ends, words in runs:
        a, b = np.array(ends, dtype=float)
        path = a ** (1 - t) * b**t
        gap = np.linalg.norm(path / path.sum(axis=1, keepdims=True) - a * b / (a @ b), axis=1).min()
        assert gap > 0.02 if words["product_is_off_path"] else gap < 0.04, (a, b)


def test_the_named_genres_owe_their_survival_to_one_end_and_fade_in_the_product(runs):
    for a, b, words in runs:
        middle, mean = mixed(a, b), multiplied(a, b, 0.5)
        for name, own, other in (("from_a", a, b), ("from_b", b, a)):
            genre = ["battle", "slice_of_life", "romance"].index(words[name].key)
            if words["peaks_survive"]:
                assert middle[genre] > max(0.099, 2 * other[genre]), (a, b)
            if words["peaks_fade"]:
                assert other[genre] < own[genre] / 3 and mean[genre] < middle[genre], (a, b)
        assert words["ends_equal"] == (a == b)
    assert any(words["peaks_fade"] for *_, words in runs)


def test_steps_are_called_uneven_only_if_they_are(runs):
    for a, b, words in runs:
        weights = [[x ** (1 - t) * y**t for x, y in zip(a, b, strict=True)] for t in mp.linspace(0, 1, 9)]
        steps = np.abs(np.diff([float(romance / (battle + romance)) for battle, _, romance in weights]))
        assert not words["steps_uneven"] or steps.max() > 1.3 * steps.min(), (a, b)


def test_the_path_is_said_to_bend_only_if_it_leaves_the_chord(runs):
    t = np.linspace(0, 1, 1001)[:, None]
    for *ends, words in runs:
        a, b = np.array(ends, dtype=float)
        path = a ** (1 - t) * b**t
        offsets = path / path.sum(axis=1, keepdims=True) - a
        stray = np.linalg.norm(np.cross(offsets, b - a), axis=1).max() / max(np.linalg.norm(b - a), 1e-9)
        assert stray > 0.01 if words["e_bends"] else stray < 0.02, (a, b)
