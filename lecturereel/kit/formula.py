"""Mathematics, set by Typst in its own built-in font. Only a scene's code supplies the source."""

import re
from collections import defaultdict
from functools import cache
from typing import cast
from xml.etree import ElementTree

import numpy as np
import svgelements
import typst
from manim import VGroup

from lecturereel.assets import FONTS
from lecturereel.kit.glyphs import CubicPen, missing_glyphs
from lecturereel.kit.layout import PX, Points
from lecturereel.kit.text import Lettering
from lecturereel.theme import Theme

_EM = 100
# The mathematics font looks smaller than Pretendard of the same size.
_OPTICAL_SCALE = 1.12
_SVG = "{http://www.w3.org/2000/svg}"
_BASELINE_MARK = "#ffffff"
_OWN_COLOUR = 0
# A glyph's fill says which part it belongs to (red) and which colour it takes (green).
_PREAMBLE = f"""#set page(width: auto, height: auto, margin: 0pt, fill: none)
#set text(size: {_EM}pt)
#show math.equation: set text(font: ("New Computer Modern Math", "Pretendard"), fallback: false)
#let tint(part, role, body) = text(fill: rgb(part, role, 0), body)
#box(rect(width: 0pt, height: 0pt, fill: rgb("{_BASELINE_MARK}")))"""
_DATED = b"#set document(date: datetime(year: 2000, month: 1, day: 1))\n"

Part = str | tuple[str, str]
"""Typst mathematics, or that with a colour."""


@cache
def _compiler() -> typst.Compiler:
    return typst.Compiler(root=str(FONTS), font_paths=[str(FONTS)], ignore_system_fonts=True)


@cache
def _outline(path: str) -> Points:
    pen = CubicPen()
    for segment in svgelements.Path(path):
        if isinstance(segment, svgelements.Move):
            pen.moveTo(tuple(segment.end))
        elif isinstance(segment, svgelements.CubicBezier):
            pen.curveTo(tuple(segment.control1), tuple(segment.control2), tuple(segment.end))
        elif isinstance(segment, svgelements.QuadraticBezier):
            pen.qCurveTo(tuple(segment.control), tuple(segment.end))
        elif isinstance(segment, svgelements.Close):
            pen.closePath()
        else:
            pen.lineTo(tuple(segment.end))
    return pen.points()


def _rule(path: str, thickness: float) -> Points:
    """A fraction's or root's bar as a filled outline."""
    length, half = _outline(path)[-1, 0], thickness / 2
    return _outline(f"M 0 {half} H {length} V {-half} H 0 Z")


@cache
def _typeset(source: str) -> dict[tuple[int, int], Points]:
    """Outlines by part and role, in ems from the start of the baseline."""
    document = f"{_PREAMBLE}${source}$".encode()
    if missing_glyphs(source):  # Typst would draw an empty box. Only for PDF/A does it raise an error.
        _compiler().compile(input=_DATED + document, pdf_standards="a-2b")
    page = _compiler().compile(input=document, format="svg")
    svg = ElementTree.fromstring(cast(bytes, page))
    symbols = {
        f"#{symbol.get('id')}": symbol[0].attrib["d"] for symbol in svg.iter(f"{_SVG}symbol") if len(symbol)
    }
    found: dict[str, list[Points]] = defaultdict(list)

    def collect(element: ElementTree.Element, outer: svgelements.Matrix) -> None:
        matrix = svgelements.Matrix(element.get("transform", "")) * outer
        colour, points = element.get("stroke") or element.get("fill", ""), None
        if element.tag == f"{_SVG}use":
            points = _outline(symbols.get(element.attrib["{http://www.w3.org/1999/xlink}href"], ""))
            points = points + np.array([float(element.get("x", 0)), float(element.get("y", 0)), 0])
        elif colour == _BASELINE_MARK:
            points = np.zeros((1, 3))
        elif element.tag == f"{_SVG}path":
            points = _rule(element.attrib["d"], float(element.attrib["stroke-width"]))
        elif element.tag != f"{_SVG}defs":
            for child in element:
                collect(child, matrix)
        if points is not None and len(points):
            linear = np.array([[matrix.a, -matrix.b, 0], [matrix.c, -matrix.d, 0], [0, 0, 0]])
            found[colour].append(points @ linear + np.array([matrix.e, -matrix.f, 0]))

    collect(svg, svgelements.Matrix())
    origin = found.pop(_BASELINE_MARK)[0][0]
    return {
        (int(colour[1:3], 16), int(colour[3:5], 16)): (np.concatenate(pieces) - origin) / _EM
        for colour, pieces in found.items()
    }


def _tinted(index: int, source: str, symbols: tuple[str, ...]) -> str:
    def tint(match: re.Match[str]) -> str:
        is_symbol = match[0] in symbols
        return f"tint(#{index}, #{1 + symbols.index(match[0])}, {match[0]}) " if is_symbol else match[0]

    source = re.sub(r'"[^"]*"|(?<![A-Za-z.])[A-Za-z]+', tint, source)
    return f"#text(fill: rgb({index}, {_OWN_COLOUR}, 0), ${source.strip()}$)"


class Formula(VGroup):
    """One line of mathematics, whose parts are `formula[0]`, `formula[1]` and so on.

    In a part without a colour of its own, the lecture's symbols take their colours. Brackets must
    balance within a part. A computed number goes in quotes: `f'= "{fixed(area)}"'`.
    """

    def __init__(self, theme: Theme, *parts: Part, size: float = 40) -> None:
        pairs = [(part, None) if isinstance(part, str) else part for part in parts]
        source = " ".join(
            _tinted(index, text, () if colour else theme.symbols)
            for index, (text, colour) in enumerate(pairs)
        )
        super().__init__(*(VGroup() for _ in pairs))
        self.sources = [text.strip() for text, _ in pairs]
        for (index, role), outline in _typeset(f"display({source})").items():
            text, colour = pairs[index]
            piece = Lettering(colour or getattr(theme, ("ink", *theme.symbols)[role]))
            glyphs = outline * size * _OPTICAL_SCALE * PX
            piece.string, piece.whole = text, id(self)
            piece.set_glyphs(glyphs, np.array([glyphs.min(axis=0), glyphs.max(axis=0)]), size)
            self.submobjects[index].add(piece)
        self._gauge, self._gauge_depth = piece, float(piece.points[0, 1]) / size
        self.center()

    @property
    def baseline(self) -> float:
        return float(self._gauge.points[0, 1]) - self._gauge_depth * self._gauge.size
