"""Replacing Manim's default white, which cannot be seen on a light background."""

import inspect
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from manim import WHITE, ManimColor, Mobject, MovingCamera
from manim.mobject.types import image_mobject

from lecturereel.patching import patched
from lecturereel.render.config import MOBJECT_INIT, family_of


@contextmanager
def default_ink(colour: str) -> Iterator[None]:
    """A mobject's arguments default to `colour` in place of WHITE. A white that is asked for stays."""

    def inked(default: Any) -> Any:
        return ManimColor(colour) if default is WHITE else default

    constructors = {vars(kind).get("_original__init__") for kind in family_of(Mobject)}
    constructors |= {MOBJECT_INIT, MovingCamera.__init__}
    with ExitStack() as patches:
        patches.enter_context(
            patched(image_mobject, "WHITE", ManimColor(colour))
        )  # a zoomed display's border
        for function in filter(inspect.isfunction, constructors):
            if not function.__module__.startswith("manim."):
                continue
            if defaults := function.__defaults__:
                patches.enter_context(patched(function, "__defaults__", tuple(map(inked, defaults))))
            if named := function.__kwdefaults__:
                named = {name: inked(default) for name, default in named.items()}
                patches.enter_context(patched(function, "__kwdefaults__", named))
        yield
