"""What is on the screen at each moment of a bridge. Times go from 0 to 1."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from lecturereel.bridge.morph import Morph, morphs
from lecturereel.kit.layout import FRAME
from lecturereel.kit.snapshot import Array, Leaf, box_of

# Around carried objects. Labels go before what they describe has moved far, and come as it settles.
_GLIDE = (0.06, 0.94)
# When each kind leaves, and when it arrives.
_LABELS = (0.0, 0.26), (0.72, 1.0)
_SHAPES = (0.04, 0.56), (0.4, 0.9)
_HEADING = (0.1, 0.42), (0.42, 0.74)

_FEATHER = 0.55
"""The width of a wipe's soft edge, as a share of the stretch in which both pictures have something."""
_RAMP = np.linspace(0, 1, 7)

Fading = Callable[[Leaf, float, bool], Leaf | None]


def _eased(share: float | Array) -> Array:
    share = np.clip(share, 0, 1)
    return share * share * (3 - 2 * share)


def _progress(span: tuple[float, float], time: float) -> float:
    return float(_eased((time - span[0]) / (span[1] - span[0])))


def _faded(leaf: Leaf, opacity: float) -> Leaf | None:
    return leaf if opacity == 1 else replace(leaf, style=leaf.style.faded(opacity)) if opacity else None


def _fade(gliding: set[str | None], leaf: Leaf, time: float, arriving: bool) -> Leaf | None:
    is_label = leaf.text is not None or leaf.name in gliding
    spans = _HEADING if leaf.is_heading else _LABELS if is_label else _SHAPES
    progress = _progress(spans[arriving], time)
    return _faded(leaf, progress if arriving else 1 - progress)


class _Wipe:
    """A soft edge crosses the screen, with the old picture ahead of it and the new one behind.

    So the two never overlap, and yet one of them always shows.
    """

    def __init__(self, old: list[Leaf], new: list[Leaf]) -> None:
        (old_left, old_right), (new_left, new_right) = (
            np.clip(box_of(*(leaf.box for leaf in leaves))[:, 0], FRAME.left, FRAME.right)
            for leaves in (old or new, new or old)
        )
        rightwards, leftwards = old_right - new_left, new_right - old_left
        start, end = min(old_left, new_left), max(old_right, new_right)
        self._feather = _FEATHER * max(rightwards, 0.01)
        if rightwards < leftwards / 4:  # the old picture would be gone before the edge reached the new
            start, end, self._feather = end, start, -_FEATHER * leftwards
        self._start, self._end = start - self._feather, end + self._feather

    def __call__(self, leaf: Leaf, time: float, arriving: bool) -> Leaf | None:
        edge = self._start + time * (self._end - self._start)
        reach = -self._feather if arriving else self._feather
        opacities = _eased((leaf.box[:, 0] - edge) / reach)
        if opacities[0] == opacities[1] or max(map(len, leaf.style.paints)) > 1:
            return _faded(leaf, float(opacities.mean()))
        style = leaf.style.faded(_eased(_RAMP))._replace(gradient=np.array([[edge, 0], [edge + reach, 0]]))
        return replace(leaf, style=style)


def _unchanged(old: list[Leaf], new: list[Leaf]) -> list[Morph]:
    """What both pictures have in the same place stays, with a name or without."""

    def look(leaf: Leaf) -> bytes:
        return (np.concatenate([leaf.points, *leaf.style], axis=None).round(4) + 0).tobytes()

    waiting = {look(leaf): leaf for leaf in new}
    return [
        Morph(leaf, twin, leaf.points, leaf.points) for leaf in old if (twin := waiting.pop(look(leaf), None))
    ]


def _without(leaves: list[Leaf], paired: list[Morph]) -> list[Leaf]:
    taken = {leaf for morph in paired for leaf in (morph.old, morph.new)}
    return [leaf for leaf in leaves if leaf not in taken]


class Motion:
    """Carried objects glide while the rest fades. If nothing is carried, one picture wipes the other away."""

    def __init__(self, old: list[Leaf], new: list[Leaf]) -> None:
        self._old, self._new = old, new
        self._gliding = morphs(old, new)
        self._staying = _unchanged(_without(old, self._gliding), _without(new, self._gliding))
        leaving, arriving = (_without(leaves, self._gliding + self._staying) for leaves in (old, new))
        self._is_arriving = dict.fromkeys(leaving, False) | dict.fromkeys(arriving, True)
        self._fading: Fading = partial(_fade, {morph.old.name for morph in self._gliding})
        if self._is_arriving and not self._gliding:
            self._fading = _Wipe(leaving, arriving)
        self._orders = self._order(by_new=False), self._order(by_new=True)

    def _order(self, by_new: bool) -> list[Leaf | Morph]:
        """From the back to the front. Each leaf that fades stays behind what was in front of it."""
        ranks = {leaf: rank for leaves in (self._old, self._new) for rank, leaf in enumerate(leaves)}
        depths: dict[Leaf | Morph, tuple[float, int, int]] = {}
        anchors: dict[Leaf, float] = {}
        for morph in self._gliding + self._staying:
            rank = ranks[morph.new if by_new else morph.old]
            depths[morph] = (rank, 2, ranks[morph.old if by_new else morph.new])
            for leaf in (morph.old, morph.new):
                anchors[leaf] = min(anchors.get(leaf, rank), rank)
        for layer, leaves in enumerate((self._old, self._new)):
            in_front = np.inf
            for leaf in reversed(leaves):
                in_front = min(in_front, anchors.get(leaf, np.inf))
                if leaf in self._is_arriving:
                    depths[leaf] = (in_front, layer, ranks[leaf])
        return sorted(depths, key=depths.__getitem__)

    def at(self, time: float) -> list[Leaf]:
        if time in (0, 1):
            return self._new if time else self._old
        share = _progress(_GLIDE, time)

        def shown(item: Leaf | Morph) -> Leaf | None:
            if isinstance(item, Leaf):
                return self._fading(item, time, self._is_arriving[item])
            return item.old if item in self._staying else item.at(share)

        return list(filter(None, map(shown, self._orders[time > 0.5])))
