"""Which part of a carried object becomes which part of its namesake, and what lies between them."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist

from lecturereel.bridge.contours import Piece, aligned, in_unit_box, is_filled, pieces_of, spread
from lecturereel.kit.shapes import straight_curves
from lecturereel.kit.snapshot import Array, Leaf, Style, box_of

_MERGING = 0.15
"""The share of the way in which a double of a piece appears from under it, or vanishes into it."""
_SAME_PLACE = 0.1
"""As a share of the carried object's size."""


@dataclass(frozen=True, eq=False)
class Morph:
    """Some of the leaf `old` on its way to some of `new`."""

    old: Leaf
    new: Leaf
    start: Array
    end: Array
    is_double: tuple[bool, bool] = (False, False)
    """At each end, whether another morph draws the same piece there."""

    def at(self, share: float) -> Leaf:
        style = _between(self.old.style, self.new.style, share)
        for is_double, distance in zip(self.is_double, (share, 1 - share), strict=True):
            if is_double and distance < _MERGING:
                style = style.faded(distance / _MERGING)
        points = self.start + share * (self.end - self.start)
        return replace(self.old if share < 0.5 else self.new, points=points, style=style)


def _between(old: Style, new: Style, share: float) -> Style:
    paints = []
    widths = [1, *old.widths], [1, *new.widths]
    for a, b, width_a, width_b in zip(old.paints, new.paints, *widths, strict=True):
        rows = max(len(a), len(b))
        a, b = a[spread(len(a), rows)], b[spread(len(b), rows)]
        # A paint that does not show has no say in the colour.
        if not (width_a and a[:, 3].any()):
            a = b * [1, 1, 1, 0]
        elif not (width_b and b[:, 3].any()):
            b = a * [1, 1, 1, 0]
        paints.append(a + share * (b - a))
    fill, stroke, halo = paints
    start, end = (
        one.gradient if one.gradient.any() else other.gradient for one, other in ((old, new), (new, old))
    )
    return Style(
        fill, stroke, halo, old.widths + share * (new.widths - old.widths), start + share * (end - start)
    )


def morphs(old: list[Leaf], new: list[Leaf]) -> list[Morph]:
    """For every name that both pictures have. Leaves that find no partner are left out."""
    found: list[Morph] = []
    texts: list[list[Morph]] = []
    for name in dict.fromkeys(leaf.name for leaf in old if leaf.name is not None):
        a, b = ([leaf for leaf in leaves if leaf.name == name] for leaves in (old, new))
        if b:
            texts += _equal_texts(a, b)
            found += _shape_morphs(*([leaf for leaf in leaves if leaf.text is None] for leaves in (a, b)))
    crossing = {id(text) for pair in combinations(texts, 2) if _run_into(*pair) for text in pair}
    return found + [morph for text in texts if id(text) not in crossing for morph in text]


def _texts(leaves: list[Leaf]) -> list[list[Leaf]]:
    texts = defaultdict(list)
    for leaf in leaves:
        if leaf.text is not None:
            texts[leaf.text].append(leaf)
    return list(texts.values())


def _look_alike(a: list[Leaf], b: list[Leaf]) -> bool:
    """Whether two texts are the same but for their place, size and colour."""
    if [len(leaf.points) for leaf in a] != [len(leaf.points) for leaf in b]:
        return False
    one, other = (np.concatenate([leaf.points for leaf in text]) for text in (a, b))
    return np.allclose(in_unit_box(one, box_of(one)), in_unit_box(other, box_of(other)), atol=1e-3)


def _equal_texts(old: list[Leaf], new: list[Leaf]) -> Iterator[list[Morph]]:
    waiting = _texts(new)
    for text in _texts(old):
        if twin := next((other for other in waiting if _look_alike(text, other)), None):
            waiting.remove(twin)
            yield [Morph(a, b, a.points, b.points) for a, b in zip(text, twin, strict=True)]


def _run_into(a: list[Morph], b: list[Morph]) -> bool:
    """Whether two gliding texts overlap on the way, though at neither end."""
    shares = np.linspace(0, 1, 41)[:, None, None]
    one, other = (
        (1 - shares) * box_of(*(part.start for part in text)) + shares * box_of(*(part.end for part in text))
        for text in (a, b)
    )
    overlaps = np.minimum(other[:, 1] - one[:, 0], one[:, 1] - other[:, 0]).min(axis=1) > 0
    return bool(overlaps.any() and not overlaps[0] and not overlaps[-1])


def _shape_morphs(old: list[Leaf], new: list[Leaf]) -> Iterator[Morph]:
    """Areas become areas and lines become lines, unless that would leave nothing to move."""
    kinds = [
        [[leaf for leaf in leaves if is_filled(leaf) == filled] for leaves in (old, new)]
        for filled in (True, False)
    ]
    for a, b in list(filter(all, kinds)) or filter(all, [[old, new]]):
        for group_a, group_b in _leaf_groups(a, b):
            yield from _piece_morphs(
                *([piece for leaf in group for piece in pieces_of(leaf)] for group in (group_a, group_b))
            )


def _features(leaves: list[Leaf]) -> Array:
    whole = box_of(*(leaf.box for leaf in leaves))
    colours = [(leaf.style.fill if is_filled(leaf) else leaf.style.stroke)[0] for leaf in leaves]
    return np.hstack([[in_unit_box(leaf.box, whole).ravel() for leaf in leaves], colours])


def _leaf_groups(old: list[Leaf], new: list[Leaf]) -> list[tuple[list[Leaf], list[Leaf]]]:
    """Equally many leaves pair up in order. Otherwise each goes to the most similar in place and colour."""
    if len(old) == len(new):
        return [([a], [b]) for a, b in zip(old, new, strict=True)]
    if len(old) < len(new):
        return [(a, b) for b, a in _leaf_groups(new, old)]
    a, b = _features(old), _features(new)
    costs = cdist(a, b, "sqeuclidean")
    rows, columns = linear_sum_assignment(costs)
    # A leaf whose partner has its very place takes no others: a grid does not turn into the frame around it.
    targets = costs.argmin(axis=1)
    targets[np.isin(targets, columns[np.abs(a[rows, :4] - b[columns, :4]).max(axis=1) < _SAME_PLACE])] = -1
    targets[rows] = columns
    return [
        ([old[one] for one in np.flatnonzero(targets == index)], [leaf]) for index, leaf in enumerate(new)
    ]


def _piece_morphs(old: list[Piece], new: list[Piece]) -> Iterator[Morph]:
    """Pieces pair up in order. Those that go between the same two leaves are drawn as one path."""
    count = max(len(old), len(new))
    paths: dict[tuple[tuple[Leaf, Leaf], tuple[bool, ...]], list[tuple[Array, Array]]] = defaultdict(list)
    owners: dict[int, tuple[Leaf, Leaf]] = {}
    for i, j in zip(spread(len(old), count), spread(len(new), count), strict=True):
        leaves = old[i].leaf, new[j].leaf
        is_double = tuple(owners.setdefault(id(piece), leaves) != leaves for piece in (old[i], new[j]))
        paths[leaves, is_double] += aligned(old[i], new[j])
    for (leaves, is_double), pairs in paths.items():
        start, end = (np.concatenate([*map(straight_curves, side)]) for side in zip(*pairs, strict=True))
        yield Morph(*leaves, start, end, (is_double[0], is_double[1]))
