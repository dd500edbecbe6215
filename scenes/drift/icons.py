"""A folded map and a traveller."""

import numpy as np
from manim import VGroup

from lecturereel.kit.shapes import Fill, Stroke, points_of
from lecturereel.theme import Theme


def folded_map(theme: Theme) -> VGroup:
    folds, zigzag = np.linspace(0, 0.66, 4), np.array([0, 0.08, 0, 0.08])
    lower, upper = points_of(folds, zigzag), points_of(folds, zigzag + 0.42)
    edge = np.concatenate([lower, upper[::-1]])
    return VGroup(
        Fill(theme.p, 0.25).polygon(edge),
        Stroke(theme.p, 3.5).polygon(edge),
        Stroke(theme.p, 2.5).segments(lower[1:3], upper[1:3]),
    )


def traveller(theme: Theme) -> VGroup:
    """No pin, because on a map those are the data."""
    angles = np.linspace(0, np.pi, 14)
    return VGroup(
        Fill(theme.q).polygon(points_of(0.2 * np.cos(angles), 0.26 * np.sin(angles))),
        Fill(theme.q).discs([0, 0.41], 0.115),
    )
