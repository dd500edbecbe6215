"""Reducing pictures to 256 colours fitted to them. Flat drawings need no more, and no dithering."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import chain

import av
from av.filter import Graph
from av.filter.context import FilterContext

TICK = Fraction(1, 100)
"""The unit of the pictures' times, which is GIF's."""


def fitted_palette(pictures: Iterable[av.VideoFrame], size: tuple[int, int]) -> av.VideoFrame:
    """For pictures in BGRA."""
    graph = Graph()
    graph.link_nodes(_source(graph, size), graph.add("palettegen"), graph.add("buffersink")).configure()
    for picture in pictures:
        graph.vpush(picture)
        next(_ready(graph), None)  # Asking makes the filter count the picture instead of queueing it.
    graph.vpush(None)
    return graph.vpull()


def indexed(
    pictures: Iterable[av.VideoFrame], palette: av.VideoFrame, size: tuple[int, int]
) -> Iterator[av.VideoFrame]:
    graph = Graph()
    picture_input, palette_input = _source(graph, size), _source(graph, (palette.width, palette.height))
    mapper = graph.add("paletteuse", "dither=none:diff_mode=rectangle")
    picture_input.link_to(mapper, 0, 0)
    palette_input.link_to(mapper, 0, 1)
    graph.link_nodes(mapper, graph.add("buffersink")).configure()
    palette.pts = 0
    palette_input.push(palette)
    palette_input.push(None)
    for picture in chain(pictures, [None]):
        picture_input.push(picture)
        yield from _ready(graph)


def _source(graph: Graph, size: tuple[int, int]) -> FilterContext:
    return graph.add("buffer", f"video_size={size[0]}x{size[1]}:pix_fmt=bgra:time_base={TICK}")


def _ready(graph: Graph) -> Iterator[av.VideoFrame]:
    try:
        while True:
            yield graph.vpull()
    except (av.BlockingIOError, av.EOFError):
        return
