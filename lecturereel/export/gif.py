"""Small GIFs: one palette fitted to the clip, no dithering, and only the pixels that change."""

from collections.abc import Iterator
from io import BytesIO

import av
import numpy as np

from lecturereel.export.clip import Clip
from lecturereel.export.frames import Frames, converter, frames_of, planes
from lecturereel.export.palette import TICK, fitted_palette, indexed

LARGEST_WIDTH = 960
FPS = 15
"""It divides every quality's rate."""


def gif(clip: Clip) -> bytes:
    quality = clip.reel.quality
    width = min(quality.width, LARGEST_WIDTH)
    size = (width, round(quality.height * width / quality.width))
    frames, stride = frames_of(clip), quality.fps // FPS
    palette = fitted_palette(_pictures(frames, 3 * stride, size), size)

    file = BytesIO()
    options = {"loop": "0" if clip.loop else "-1", "final_delay": str(round(1 / (FPS * TICK)))}
    with av.open(file, "w", format="gif", container_options=options) as output:
        stream = output.add_stream("gif", rate=1 / TICK)
        assert isinstance(stream, av.VideoStream)
        stream.width, stream.height, stream.pix_fmt = *size, "pal8"
        for picture in indexed(_pictures(frames, stride, size), palette, size):
            output.mux(stream.encode(picture))
        output.mux(stream.encode(None))
    return _with_comment(file.getvalue(), clip.label.stamp())


def _pictures(frames: Frames, stride: int, size: tuple[int, int]) -> Iterator[av.VideoFrame]:
    """The sampled frames that change anything, and the last frame."""
    convert, source = converter(size), None
    for number, (frame, is_last) in enumerate(_every(frames(), stride)):
        before, source = source, planes(frame)
        if before is not None and not is_last and np.array_equal(source, before):
            continue
        picture = convert(frame)
        picture.pts, picture.time_base = round(number / (FPS * TICK)), TICK
        yield picture


def _every(frames: Iterator[av.VideoFrame], stride: int) -> Iterator[tuple[av.VideoFrame, bool]]:
    """The last of every `stride` frames, and whether it is the very last."""
    previous = next(frames)
    for count, frame in enumerate(frames, start=1):
        if count % stride == 0:
            yield previous, False
        previous = frame
    yield previous, True


def _with_comment(content: bytes, comment: bytes) -> bytes:
    """Insert a comment extension after the header and its colour table. FFmpeg writes none."""
    flags = content[10]
    at = 13 + (3 << (flags & 7) + 1 if flags & 0x80 else 0)
    pieces = (comment[start : start + 255] for start in range(0, len(comment), 255))
    extension = b"\x21\xfe" + b"".join(bytes([len(piece)]) + piece for piece in pieces) + b"\0"
    return content[:at] + extension + content[at:]
