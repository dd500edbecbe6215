"""Letting Manim's Text draw Korean on a system that has no Korean font."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

import manimpango
from manim import MarkupText, Text

from lecturereel.assets import FONTS
from lecturereel.patching import patched


@cache
def _register() -> None:
    for font in sorted(FONTS.glob("Pretendard-*.otf")):
        manimpango.register_font(str(font))


def _registering(typeset: Callable[..., str]) -> Callable[..., str]:
    def both(*args: Any) -> str:
        _register()
        return typeset(*args)

    return both


@contextmanager
def falling_back_on_our_font() -> Iterator[None]:
    """Only at the first Text, because registering reads the system's list of fonts."""
    with (
        patched(Text, "_text2svg", _registering(Text._text2svg)),
        patched(MarkupText, "_text2svg", _registering(MarkupText._text2svg)),
    ):
        yield
