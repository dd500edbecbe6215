"""One tracker drives every view of a quantity."""

import inspect
from collections.abc import Callable
from typing import Any, TypeVar

from manim import Animation, Mobject, ValueTracker, smooth

M = TypeVar("M", bound=Mobject)

# Manim inspects each updater's signature in every frame; a ready-made one makes that cheap.
_UPDATER_SIGNATURE = inspect.signature(lambda mobject: None)


def watch(mobject: M, read: Callable[[], tuple[Any, ...]], draw: Callable[..., object]) -> M:
    """Call `draw(*read())` now, and in every frame in which `read()` gives something new."""
    last: tuple[Any, ...] | None = None

    def update(updated: Mobject) -> None:
        nonlocal last
        if updated is mobject and (values := read()) != last:  # copies made by animations stay as they are
            last = values
            draw(*values)

    vars(update)["__signature__"] = _UPDATER_SIGNATURE
    mobject.add_updater(update, call_updater=True)
    return mobject


def follow(mobject: M, trackers: ValueTracker | list[ValueTracker], draw: Callable[..., object]) -> M:
    """Keep `mobject` true to the trackers: `draw` gets their values and changes it, or its parts, in place.

    Add, show and hide `mobject` as a whole; once a part is removed from the scene, Manim drops the group.
    """
    watched = trackers if isinstance(trackers, list) else [trackers]
    return watch(mobject, lambda: tuple(float(tracker.get_value()) for tracker in watched), draw)


class Sweep(Animation):
    """Moves a tracker to `target`, and ends exactly on it."""

    def __init__(
        self, tracker: ValueTracker, target: float, rate_func: Callable[[float], float] = smooth
    ) -> None:
        super().__init__(tracker, rate_func=rate_func)
        self._tracker, self._target = tracker, target

    def begin(self) -> None:
        self._origin = float(self._tracker.get_value())

    def value_at(self, alpha: float) -> float:
        progress = self.rate_func(min(max(alpha, 0), 1))
        moved = self._origin + progress * (self._target - self._origin)
        return self._target if progress == 1 else moved

    def interpolate_mobject(self, alpha: float) -> None:
        self._tracker.set_value(self.value_at(alpha))
