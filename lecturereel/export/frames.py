"""A clip's frames: decoded, in true colour, and closed into a loop."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice

import numpy as np
from av import VideoFrame
from av.video.reformatter import Interpolation, VideoReformatter
from numpy.typing import NDArray

from lecturereel.export.clip import Clip
from lecturereel.media import tracks

Frames = Callable[[], Iterator[VideoFrame]]
"""Each call decodes anew, so that a second pass needs no memory."""

DISSOLVE_SECONDS = 0.8
NOISE = 12
"""Levels of 255 by which H.264 may change a pixel of a picture that stands still."""

# Without the last two, the converter takes a short cut that turns white into light grey.
_EXACT = Interpolation.BICUBIC | Interpolation.ACCURATE_RND | Interpolation.FULL_CHR_H_INT


def frames_of(clip: Clip) -> Frames:
    frames = partial(_decode, clip)
    return _looped(frames, round(DISSOLVE_SECONDS * clip.reel.quality.fps)) if clip.loop else frames


def converter(size: tuple[int, int]) -> Callable[[VideoFrame], VideoFrame]:
    """To BGRA at this size. Setting one up costs more than converting a frame."""
    reformat = partial(VideoReformatter().reformat, interpolation=_EXACT, threads=1)
    return lambda frame: VideoFrame.from_ndarray(reformat(frame, *size, "bgra").to_ndarray(), format="bgra")


def planes(frame: VideoFrame) -> NDArray[np.uint8]:
    """Brightness and colour, in one array."""
    return np.asarray(frame.to_ndarray(), np.uint8)


def _decode(clip: Clip) -> Iterator[VideoFrame]:
    fps = clip.reel.quality.fps
    first, stop = round(clip.start * fps), round(clip.end * fps)
    with tracks.reading(clip.scene.video) as source:
        stream = source.streams.video[0]
        assert stream.time_base
        source.seek(round(clip.start / stream.time_base), stream=stream)
        for frame in source.decode(stream):
            number = round(frame.time * fps)
            if number >= stop:
                return
            if number >= first:
                yield frame


def _looped(frames: Frames, dissolve: int) -> Frames:
    """The motion without the rests around it, then a dissolve back to its start.

    Playing backwards would close the loop too, but would show a model unlearning.
    """
    moves = _moves(frames())
    if not moves:
        return frames

    def loop() -> Iterator[VideoFrame]:
        motion = islice(frames(), moves[0] - 1, moves[-1] + 1)
        last = next(motion)
        opening = planes(last).astype(np.float32)
        yield last
        for last in motion:
            yield last
        closing = planes(last).astype(np.float32)
        for share in np.linspace(0, 1, dissolve + 1, dtype=np.float32)[1:-1]:
            mixed = np.rint(closing + share * (opening - closing)).astype(np.uint8)
            frame = VideoFrame.from_ndarray(mixed, format="yuv420p")
            frame.colorspace, frame.color_range = last.colorspace, last.color_range
            yield frame

    return loop


def _moves(frames: Iterator[VideoFrame]) -> list[int]:
    """The frames that differ visibly from the one listed before them, or from the first."""
    moves = []
    shown = planes(next(frames))
    for number, frame in enumerate(map(planes, frames), start=1):
        if (np.maximum(frame, shown) - np.minimum(frame, shown)).max() > NOISE:
            moves.append(number)
            shown = frame
    return moves
