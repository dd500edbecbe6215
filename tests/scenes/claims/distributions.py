"""Distributions as a lecturer types them, and their mathematics in 50 digits."""

from decimal import Decimal

import mpmath
import numpy as np

mp = mpmath.mp.clone()
mp.dps = 50


def typed_distribution(rng, count, *, zeros=True):
    """Decimals that sum to exactly 1. Coarse ones often tie; lopsided fine ones reach the limits."""
    total, floor = 10 ** int(rng.choice([1, 2, 3, 6])), 0 if zeros else 1
    parts = floor + rng.multinomial(total - floor * count, rng.dirichlet([rng.choice([0.1, 1, 1e4])] * count))
    return [int(part) / total for part in parts]


def nudged(rng, p):
    """`p` with a little moved from its largest entry to any other."""
    step, moved = Decimal(10) ** -int(rng.integers(2, 8)), [Decimal(repr(share)) for share in p]
    moved[np.argmax(p)] -= step
    moved[(np.argmax(p) + rng.integers(1, len(p))) % len(p)] += step
    return [float(share) for share in moved]


def station_shares(seed):
    """For 2 to 12 stations: at random, and near that."""
    rng = np.random.default_rng(seed)
    drawn = [typed_distribution(rng, count) for count in [2, 12, *range(2, 13)] * 5]
    return [[0, 1], [1, 0], [0.5, 0.5], [1e-30, 0.5, 0.5], *drawn, *(nudged(rng, p) for p in drawn)]


def stations(shares):
    return {"stations": {"names": [str(index) for index in range(len(shares))], "shares": list(shares)}}


def end_pairs(seed):
    """Ends inside the triangle: unrelated, equal, nearly equal, mirrored, and with a nearly even one."""
    rng, edge = np.random.default_rng(seed), [0.999998, 1e-6, 1e-6]
    pairs = [(edge, edge), (edge, edge[::-1]), ([0.2, 0.3, 0.5], [0.33] * 3), ([0.33] * 3, [0.33] * 3)]
    for _ in range(30):
        a, b = (typed_distribution(rng, 3, zeros=False) for _ in "ab")
        pairs += [(a, b), (a, a), (a, nudged(rng, a)), (a, a[::-1]), (a, [0.334, 0.333, 0.333])]
    return pairs


def scaled(weights):
    return [weight / mp.fsum(weights) for weight in weights]


def exact(p):
    return scaled([mp.mpf(repr(float(share))) for share in p])


def cross_entropy(p, q):
    return -mp.fsum(a * mp.log(b) for a, b in zip(p, q, strict=True) if a)


def entropy(p):
    return cross_entropy(p, p)


def orders(first, second):
    """The signs of `first − second` that may be claimed: a tie too, where floats cannot be sure."""
    gap = first - second
    if abs(gap) < 1e-40:
        return {0}
    return {int(mp.sign(gap))} | ({0} if abs(gap) < 2e-11 * max(abs(first), abs(second)) + 2e-14 else set())


def is_rounding_of(text, value):
    return abs(mp.mpf(text) - value) <= 0.500001 * 10.0 ** Decimal(text).as_tuple().exponent
