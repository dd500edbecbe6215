"""Formulas that turn into each other, and terms that fly in from the picture."""

from collections.abc import Mapping
from typing import Any, cast

import numpy as np
from manim import Animation, Mobject, Scene, VGroup, VMobject, smooth

from lecturereel.kit.formula import Formula
from lecturereel.kit.layers import Layer, on
from lecturereel.kit.shapes import bounds


class _Traveller:
    """A copy of something that goes from one thing's place and size to another's, while it fades."""

    def __init__(
        self, look: VMobject, start: VMobject, end: VMobject, fade: tuple[float, float] | None
    ) -> None:
        """It fades in between the two moments of `fade`; or out, if they are reversed."""
        self.copy, self._fade = on(Layer.CARD, look.copy().clear_updaters()), fade
        own = bounds(look)
        self._centre, self._places = own.center, [bounds(one).center for one in (start, end)]
        self._scales = [
            min(box.width / max(own.width, 1e-6), box.height / max(own.height, 1e-6), 1.0 if fade else np.inf)
            for box in map(bounds, (start, end))
        ]
        self._leaves: list[tuple[Any, ...]] = [
            (leaf, leaf.points.copy(), leaf.fill_rgbas[:, 3].copy(), leaf.stroke_rgbas[:, 3].copy())
            for leaf in cast(list[VMobject], self.copy.family_members_with_points())
        ]

    def reach(self, share: float) -> None:
        (start, end), (small, large) = self._places, self._scales
        place, scale = start + share * (end - start), small + share * (large - small)
        low, high = self._fade or (0, 0)
        opacity = float(np.clip((share - low) / (high - low), 0, 1)) if self._fade else 1
        for leaf, points, fill, stroke in self._leaves:
            leaf.points = place + scale * (points - self._centre)
            leaf.fill_rgbas[:, 3], leaf.stroke_rgbas[:, 3] = fill * opacity, stroke * opacity


class _Travel(Animation):
    def __init__(self, travellers: list[_Traveller], gone: list[VMobject], arrived: VMobject) -> None:
        self._group = VGroup(*(traveller.copy for traveller in travellers))
        super().__init__(self._group, introducer=True, remover=True, rate_func=smooth, run_time=1.5)
        self._travellers, self._gone, self._arrived = travellers, gone, arrived

    def _setup_scene(self, scene: Scene) -> None:
        scene.remove(*(member for one in self._gone for member in one.get_family()))
        super()._setup_scene(scene)

    def begin(self) -> None:
        self.interpolate(0)

    def interpolate_mobject(self, alpha: float) -> None:
        for traveller in self._travellers:
            traveller.reach(self.rate_func(min(max(alpha, 0), 1)))

    def clean_up_from_scene(self, scene: Scene) -> None:
        scene.remove(self._group)
        scene.add(self._arrived)


def _becoming(source: VMobject, target: VMobject) -> list[_Traveller]:
    return [_Traveller(source, source, target, (0.85, 0.45)), _Traveller(target, source, target, (0.4, 0.8))]


def fly(source: Mobject, target: Mobject) -> Animation:
    """A copy of `source` travels to `target` and turns into it. The source stays."""
    start, end = cast(VMobject, source), cast(VMobject, target)
    return _Travel(_becoming(start, end), [], end)


def morph(
    old: Formula, new: Formula, sources: Mapping[int, int | VMobject] = {}, *, keep: bool = False
) -> Animation:
    """Parts that the two formulas share glide to their new places, and the others fade.

    `sources` says where other parts of `new` come from: a part of `old`, by its index, or something in the
    picture. With `keep`, the old formula stays, as the line above in a derivation.
    """
    unused = [index for index in range(len(old.sources)) if index not in sources.values()]
    travellers: list[_Traveller] = []
    for index, (text, part) in enumerate(zip(new.sources, new, strict=True)):
        twin = next((one for one in unused if old.sources[one] == text), None)
        if (source := sources.get(index)) is not None:
            same = isinstance(source, int) and old.sources[source] == text
            origin = old[source] if isinstance(source, int) else source
            travellers += [_Traveller(part, origin, part, None)] if same else _becoming(origin, part)
        elif twin is not None:
            unused.remove(twin)
            travellers.append(_Traveller(part, old[twin], part, None))
        else:
            travellers.append(_Traveller(part, part, part, (0.6, 1)))
    leaving = [] if keep else [_Traveller(old[one], old[one], old[one], (0.4, 0)) for one in unused]
    return _Travel([*leaving, *travellers], [] if keep else [old], new)
