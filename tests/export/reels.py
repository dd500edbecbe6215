"""Small lectures made with PyAV alone: a square that moves in each beat, then rests."""

import hashlib
from fractions import Fraction
from io import BytesIO

import av
import numpy as np
from PIL import Image

from lecturereel.media.scene import finish_scene
from lecturereel.quality import Quality
from lecturereel.reel import Footage, Reel
from lecturereel.script.timeline import Beat, Cue, Timeline
from tests.lecture import THEMES

SMALL = Quality("draft", 320, 180, 15)
BEATS = ("first", "second")
HOSTILE = '#let $x$ <b>{0}</script><img src=x onerror="window.ran=1"> & ~ // *a* _b_ @c'
SQUARE = (192, 80, 128)
REST = 5
"""Frames that stand still at the end of each beat."""


def make_reel(folder, value=1, ids=("alpha", "rounds"), lang="en", theme="dark", extra="", **options):
    """`value` stands for a parameter: it changes the picture, the words and the length of `alpha`."""
    quality = options.get("quality", SMALL)
    scenes = tuple(
        _footage(folder, id, value if id == "alpha" else 1, lang, THEMES[theme], extra, **options)
        for id in ids
    )
    return Reel(f"Lecture 강의 {extra}".strip(), lang, THEMES[theme], quality, scenes, {})


def _footage(folder, id, value, lang, theme, extra, quality=SMALL, beats=BEATS, voiced=False):
    key = hashlib.sha256(ascii((id, value, lang, theme, extra, quality, beats, voiced)).encode()).hexdigest()
    length = quality.fps + 3 * (value - 1)
    says = {"en": "The value in {} is {}.", "ko": "{}의 값은 {}입니다."}[lang]
    timeline = Timeline(
        tuple(
            Beat(
                beat,
                f"{beat.title()} at {value}",
                f"{says.format(f'{id} {beat}', value)} {extra}".strip(),
                number * length / quality.fps,
                (number + 1) * length / quality.fps,
            )
            for number, beat in enumerate(beats)
        ),
        tuple(Cue(beat, number + 0.25, number + 0.75) for number, beat in enumerate(beats) if voiced),
        {},
    )
    video = folder / f"{key}.mp4"
    if not video.exists():
        silent = folder / "silent.mp4"
        _draw(silent, quality, theme, value, length, len(beats))
        times = np.arange(round(48_000 * timeline.duration)) / 48_000
        # Only the second beat has a tone.
        tone = (np.sin(2765 * times) * (times >= timeline.beats[0].end) / 2).astype(np.float32)
        finish_scene(silent, video, timeline, tone if voiced else None, lang, voiced)
    return Footage(id, f"Scene {id} {extra}".strip(), video, timeline, key, False)


def _draw(path, quality, theme, value, length, beats):
    tags = {"colorspace": "bt709", "color_primaries": "bt709", "color_trc": "bt709", "color_range": "tv"}
    settings = f"bframes=0:keyint={length}:min-keyint={length}:scenecut=0:qp=12"
    with av.open(str(path), "w") as output:
        stream = output.add_stream("libx264", rate=quality.fps, options={"x264-params": settings, **tags})
        stream.width, stream.height, stream.pix_fmt = quality.width, quality.height, "yuv420p"
        for number in range(length * beats):
            beat, frame = divmod(number, length)
            left = 2 * round(40 * (beat + min(1, frame / (length - 1 - REST))))
            pixels = np.full((quality.height, quality.width, 3), colour(theme.background), np.uint8)
            pixels[20 * value : 20 * value + 40, left : left + 40] = SQUARE
            picture = av.VideoFrame.from_ndarray(pixels, format="rgb24")
            picture = picture.reformat(format="yuv420p", dst_colorspace="ITU709", dst_color_range="MPEG")
            picture.pts, picture.time_base = number, Fraction(1, quality.fps)
            output.mux(stream.encode(picture))
        output.mux(stream.encode(None))


def colour(code):
    return tuple(bytes.fromhex(code[1:]))


def decoded(content):
    """Every frame, as RGB."""
    with av.open(BytesIO(content)) as container:
        return [frame.to_ndarray(format="rgb24").astype(int) for frame in container.decode(video=0)]


def square_at(pixels):
    """The square's left and top, to the nearest ten pixels."""
    pixels = pixels.convert("RGB") if isinstance(pixels, Image.Image) else pixels
    rows, columns = np.nonzero(np.abs(np.asarray(pixels, int)[..., :3] - SQUARE).max(axis=2) < 25)
    return round(int(columns.min()), -1), round(int(rows.min()), -1)
