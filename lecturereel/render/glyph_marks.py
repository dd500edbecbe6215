"""Marking each glyph of Manim's own texts with what it belongs to, for `check`.

The marks are on the glyphs, because a scene may add, copy or transform any part of a text by itself.
"""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import wraps
from typing import Any, NamedTuple

from manim import (
    BackgroundRectangle,
    DecimalNumber,
    MarkupText,
    MathTex,
    Mobject,
    SingleStringMathTex,
    Text,
    Typst,
    VMobject,
)

from lecturereel.patching import patched
from lecturereel.render.outline import area

# The em of a font_size of 1, in scene units.
_PANGO_EM = 1 / 72
_TEX_EM = 1 / 96


@dataclass(eq=False)
class Source:
    """One text. A copy of the text has a copy of this."""

    string: str
    em: float


class Mark(NamedTuple):
    source: Source
    area: float
    """The glyph's, when its em was the source's."""


def mark_of(mobject: Mobject) -> Mark | None:
    return vars(mobject).get("glyph_mark")


def _mark(text: Any, string: str, em: float) -> None:
    glyphs = [one for one in text.family_members_with_points() if not isinstance(one, BackgroundRectangle)]
    if glyphs and text.initial_height:
        source = Source(" ".join(string.split()), em * text.font_size)
        for glyph in glyphs:
            glyph.glyph_mark = Mark(source, area(glyph.points))


def _mark_number(number: Any, *_: Any) -> None:
    em = _PANGO_EM if issubclass(number.mob_class, Text | MarkupText) else _TEX_EM
    _mark(number, number._get_num_string(number.number), em)


def _pass_on(mobject: Mobject, _: Mobject, target: Mobject, alpha: float) -> None:
    """`Transform` and `become` end by taking all of their target's colour."""
    if alpha >= 1:
        vars(mobject)["glyph_mark"] = mark_of(target)


_AFTER: list[tuple[type, str, Callable[..., None]]] = [
    (Text, "__init__", lambda text, *_: _mark(text, text.original_text, _PANGO_EM)),
    (MarkupText, "__init__", lambda text, *_: _mark(text, text.original_text, _PANGO_EM)),
    (SingleStringMathTex, "__init__", lambda text, *_: _mark(text, text.tex_string, _TEX_EM)),
    (MathTex, "__init__", lambda text, *_: _mark(text, " ".join(text.tex_strings), _TEX_EM)),
    (Typst, "__init__", lambda text, *_: _mark(text, text.typst_code, _TEX_EM)),
    (DecimalNumber, "_set_submobjects_from_number", _mark_number),
    (VMobject, "interpolate_color", _pass_on),
]


def _followed_by(method: Callable[..., Any], then: Callable[..., None]) -> Callable[..., Any]:
    @wraps(method)
    def both(*args: Any, **options: Any) -> Any:
        result = method(*args, **options)
        then(*args)
        return result

    return both


@contextmanager
def marking_glyphs() -> Iterator[None]:
    with ExitStack() as patches:
        for kind, name, then in _AFTER:
            patches.enter_context(patched(kind, name, _followed_by(getattr(kind, name), then)))
        yield
