"""Making a clip's file, with its label inside."""

import gc
from collections import deque
from collections.abc import Iterator
from fractions import Fraction
from io import BytesIO
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import av
import numpy as np
from av.container import OutputContainer
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from lecturereel.errors import BuildError
from lecturereel.export.clip import Clip
from lecturereel.export.frames import converter, frames_of
from lecturereel.export.gif import gif
from lecturereel.export.palette import fitted_palette, indexed
from lecturereel.media import tracks
from lecturereel.media.cut import cut
from lecturereel.media.subtitles import track_cues
from lecturereel.script.timeline import Cue

_H264 = {"crf": "18", "preset": "veryfast", "bf": "0"}
_VP9 = {
    "crf": "30",
    "b": "0",
    "deadline": "realtime",
    "cpu-used": "7",
    "row-mt": "1",
    "tune-content": "screen",
}
_COLOUR_TAGS = {"colorspace": "bt709", "color_primaries": "bt709", "color_trc": "bt709", "color_range": "tv"}


def encode(clip: Clip) -> bytes:
    try:
        return {"mp4": _mp4, "webm": _webm, "gif": gif, "png": _png}[clip.format](clip)
    except av.FFmpegError as error:
        raise BuildError(f"Could not make {clip.stem}.{clip.format}: {error}") from error
    finally:
        gc.collect()  # PyAV's decoders and filter graphs are cycles that hold whole frames


def _png(clip: Clip) -> bytes:
    (frame,) = deque(islice(frames_of(clip)(), 1 if clip.frame == "first" else None), maxlen=1)
    size = frame.width, frame.height
    picture = converter(size)(frame)
    picture.pts = 0
    # A palette takes under half the room, which counts in a deck of posters.
    (reduced,) = indexed([picture], fitted_palette([picture], size), size)
    indices, colours = reduced.to_ndarray()
    image = Image.fromarray(indices)
    image.putpalette(colours[:, 1:].tobytes())
    file, info = BytesIO(), PngInfo()
    info.add_text("lecturereel", clip.label.stamp())
    image.save(file, "PNG", pnginfo=info)
    return file.getvalue()


def _mp4(clip: Clip) -> bytes:
    # Moving the index to the front takes a real file.
    with TemporaryDirectory() as folder:
        path = Path(folder) / "clip.mp4"
        if clip.loop:
            with tracks.writing(path) as output:
                output.mux(list(_picture_packets(output, clip, "libx264", _H264)))
        elif clip.beat:
            cut(clip.scene.video, path, clip.start, clip.end)
            path = _with_subtitles(path, clip)
        else:
            path = clip.scene.video
        content = path.read_bytes()
    # Every player skips a `free` box, and at the end it moves no offset.
    stamp = clip.label.stamp()
    return content + (8 + len(stamp)).to_bytes(4, "big") + b"free" + stamp


def _with_subtitles(video: Path, clip: Clip) -> Path:
    with_captions = clip.narration is not None and clip.narration.captions == "track"
    cues = [
        Cue(cue.text, max(cue.start, clip.start) - clip.start, min(cue.end, clip.end) - clip.start)
        for cue in track_cues(clip.scene.timeline.cues, with_captions)
        if clip.start < cue.end and cue.start < clip.end
    ]
    if not cues:
        return video
    target = video.with_stem("subtitled")
    with tracks.writing(target) as output, tracks.reading(video) as source:
        streams = [tracks.copy_stream(output, stream) for stream in source.streams]
        packets = list(tracks.packets_of(source, *source.streams))
        for packet in packets:
            packet.stream = streams[packet.stream_index]
        output.mux(
            sorted(packets + tracks.subtitle_packets(output, cues, clip.reel.lang), key=tracks.play_time)
        )
    return target


def _webm(clip: Clip) -> bytes:
    file = BytesIO()
    with av.open(file, "w", format="webm") as output:
        output.metadata["comment"] = clip.label.stamp().decode("ascii")
        packets = [*_picture_packets(output, clip, "libvpx-vp9", _VP9), *_sound_packets(output, clip)]
        output.mux(sorted(packets, key=tracks.play_time))
    return file.getvalue()


def _picture_packets(
    output: OutputContainer, clip: Clip, codec: str, options: dict[str, str]
) -> Iterator[av.Packet]:
    quality = clip.reel.quality
    stream: Any = output.add_stream(codec, rate=quality.fps, options=options | _COLOUR_TAGS)
    stream.width, stream.height, stream.pix_fmt = quality.width, quality.height, "yuv420p"
    for number, frame in enumerate(frames_of(clip)()):
        frame.pts, frame.time_base = number, Fraction(1, quality.fps)
        frame.pict_type = av.video.frame.PictureType.NONE
        yield from stream.encode(frame)
    yield from stream.encode(None)


def _sound_packets(output: OutputContainer, clip: Clip) -> Iterator[av.Packet]:
    with tracks.reading(clip.scene.video) as source:
        if not source.streams.audio:
            return
        samples = np.hstack([frame.to_ndarray() for frame in source.decode(audio=0)])
    rate = tracks.SAMPLE_RATE
    stream: Any = output.add_stream("libopus", rate=rate, layout="mono", bit_rate=48_000)
    spoken = samples[:, round(clip.start * rate) : round(clip.end * rate)].astype(np.float32)
    sound = av.AudioFrame.from_ndarray(spoken, format="fltp", layout="mono")
    sound.sample_rate, sound.pts = rate, 0
    yield from (*stream.encode(sound), *stream.encode(None))
