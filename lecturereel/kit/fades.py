"""Fades that copy nothing and leave updaters running, so a number stays true while it fades."""

from collections.abc import Sequence
from typing import Any, cast

import numpy as np
from manim import ORIGIN, Animation, Mobject, Scene, VMobject, squish_rate_func

from lecturereel.kit.layout import Points
from lecturereel.kit.text import Lettering

_DIM_SHAPE, _DIM_TEXT = 0.3, 0.72


def _colours(leaf: VMobject) -> list[Points]:
    return [leaf.fill_rgbas, leaf.stroke_rgbas, leaf.background_stroke_rgbas]


class _Fade(Animation):
    mobject: Any

    def __init__(self, mobject: Mobject, shift: Points = ORIGIN, **options: Any) -> None:
        super().__init__(mobject, suspend_mobject_updating=False, **options)
        self._shift = shift

    def factors(self, leaf: VMobject) -> tuple[float, float]:
        """What the leaf's opacity is multiplied by, at the start and at the end."""
        raise NotImplementedError

    def begin(self) -> None:
        self._leaves = [
            (leaf, [colours[:, 3].copy() for colours in _colours(leaf)], *self.factors(leaf))
            for leaf in self.mobject.get_family()
            if isinstance(leaf, VMobject) and (len(leaf.points) or not leaf.submobjects)
        ]
        self._progress = 1.0 if self.introducer else 0.0
        self.interpolate(0)

    def interpolate_mobject(self, alpha: float) -> None:
        self._reach(self.rate_func(min(max(alpha, 0), 1)))

    def _reach(self, progress: float) -> None:
        for leaf, opacities, start, end in self._leaves:
            for colours, opacity in zip(_colours(leaf), opacities, strict=True):
                colours[:, 3] = opacity * (start + progress * (end - start))
        if np.any(self._shift):
            self.mobject.shift(self._shift * (progress - self._progress))
        self._progress = progress


class _Show(_Fade):
    def begin(self) -> None:
        self.mobject.update(0)  # its trackers may have moved while it was off the stage
        super().begin()

    def factors(self, leaf: VMobject) -> tuple[float, float]:
        return 0, 1


class _Hide(_Fade):
    def factors(self, leaf: VMobject) -> tuple[float, float]:
        return 1, 0

    def clean_up_from_scene(self, scene: Scene) -> None:
        scene.remove(*self.mobject.get_family())
        self._reach(0)  # so that it can be shown again


class _Dim(_Fade):
    dimmed = True

    def factors(self, leaf: VMobject) -> tuple[float, float]:
        before = vars(leaf).get("presence", 1.0)
        after = 1.0 if not self.dimmed else _DIM_TEXT if isinstance(leaf, Lettering) else _DIM_SHAPE
        vars(leaf)["presence"] = after
        return 1, after / before


class _Undim(_Dim):
    dimmed = False


def show(*mobjects: Mobject, shift: Points = ORIGIN) -> list[Animation]:
    """Fade in, arriving along `shift`."""
    return [_Show(mobject, shift, introducer=True) for mobject in mobjects]


def hide(*mobjects: Mobject, shift: Points = ORIGIN) -> list[Animation]:
    return [_Hide(mobject, shift, remover=True) for mobject in mobjects]


def dim(*mobjects: Mobject) -> list[Animation]:
    """Turn into context. Text stays legible."""
    return [_Dim(mobject) for mobject in mobjects]


def undim(*mobjects: Mobject) -> list[Animation]:
    return [_Undim(mobject) for mobject in mobjects]


def during(start: float, end: float, animations: Animation | list[Animation]) -> list[Animation]:
    """The animations, confined to this part of their play: `during(0.5, 1, show(label))`."""
    confined = animations if isinstance(animations, list) else [animations]
    for animation in confined:
        animation.rate_func = squish_rate_func(cast(Any, animation.rate_func), start, end)
    return confined


def swap(old: Mobject, new: Mobject) -> list[Animation]:
    """One goes and then the other comes, so that two texts in one place never overlap."""
    return during(0, 0.5, hide(old)) + during(0.5, 1, show(new))


def in_turn(animations: Sequence[Animation], overlap: float = 0.6) -> list[Animation]:
    """The animations one after another within one play, each sharing `overlap` of its time with the next."""
    length = 1 / (1 + (1 - overlap) * (len(animations) - 1))
    for index, animation in enumerate(animations):
        start = index * length * (1 - overlap)
        during(start, 1 if index == len(animations) - 1 else start + length, animation)
    return list(animations)
