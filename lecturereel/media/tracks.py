"""The container and the tracks that every finished MP4 is made of."""

from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from itertools import pairwise
from operator import attrgetter
from pathlib import Path
from typing import Any

import av
import numpy as np
from av.container import InputContainer, OutputContainer
from numpy.typing import NDArray

from lecturereel.errors import BuildError
from lecturereel.files import replacing
from lecturereel.media.subtitles import cue_rows
from lecturereel.script.timeline import Cue

SAMPLE_RATE = 48_000
"""High enough that half an AAC packet, the most that a join shifts the sound, is under a frame at 60 fps."""
PACKET_SAMPLES = 1024
BIT_RATE = 64_000
MILLISECOND = Fraction(1, 1000)
TRACK_LANGUAGES = {"en": "eng", "ko": "kor"}

# FFmpeg derives the track's default style from an ASS header: white, at the bottom centre.
_SUBTITLE_STYLE = b"""[Script Info]
ScriptType: v4.00+
[V4+ Styles]
Format: Name, Fontname, Fontsize, PrimaryColour, BackColour, Alignment
Style: Default,Arial,16,&Hffffff,&H0,2
"""


@contextmanager
def reading(path: Path) -> Iterator[InputContainer]:
    # The absolute path keeps a name with a colon from being taken for a protocol.
    with av.open(str(path.absolute()), format="mp4") as container:
        yield container


@contextmanager
def writing(target: Path) -> Iterator[OutputContainer]:
    """An MP4 with faststart that takes the name `target` only once it is whole."""
    # The movie's clock counts samples, so that edit lists cut the sound exactly.
    options = {"movflags": "+faststart", "movie_timescale": str(SAMPLE_RATE)}
    try:
        with (
            replacing(target) as partial,
            av.open(str(partial.absolute()), "w", format="mp4", container_options=options) as container,
        ):
            yield container
    except av.FFmpegError as error:
        raise BuildError(f"Could not write {target}: {error}") from error


def copy_stream(output: OutputContainer, source: Any) -> Any:
    stream = output.add_stream_from_template(source, opaque=True)
    if language := source.metadata.get("language"):
        stream.metadata["language"] = language
    return stream


def subtitle_packets(output: OutputContainer, cues: Iterable[Cue], lang: str) -> list[av.Packet]:
    """Add a timed-text track, if there is anything to put in it, and return its packets."""
    cues = list(cues)
    if not cues:
        return []
    stream: Any = output.add_stream("mov_text", time_base=MILLISECOND)
    stream.codec_context.subtitle_header = _SUBTITLE_STYLE
    stream.metadata["language"] = TRACK_LANGUAGES[lang]
    packets = []
    for start, end, shown in _one_at_a_time(cues):
        text = "\n".join(cue_rows(cue, lang) for cue in shown).encode("utf-8")
        packet = av.Packet(len(text).to_bytes(2, "big") + text)
        packet.stream, packet.time_base, packet.is_keyframe = stream, MILLISECOND, True
        packet.pts = packet.dts = start
        packet.duration = end - start
        packets.append(packet)
    return packets


def _one_at_a_time(cues: list[Cue]) -> Iterator[tuple[int, int, list[Cue]]]:
    """Spans in milliseconds, with the cues that show in each. Timed text cannot overlap."""
    edges = sorted({round(time * 1000) for cue in cues for time in (cue.start, cue.end)})
    coming = deque(sorted(cues, key=attrgetter("start")))
    shown: list[Cue] = []
    for start, end in pairwise(edges):
        while coming and round(coming[0].start * 1000) <= start:
            shown = [*shown, coming.popleft()]
        if shown := [cue for cue in shown if round(cue.end * 1000) > start]:
            yield start, end, shown


def sound_packets(output: OutputContainer, samples: NDArray[np.float32], lang: str) -> list[av.Packet]:
    """Add an AAC track for `samples` (mono, at SAMPLE_RATE), and return its packets."""
    # The fast coder takes a third of the default's time, and at this rate one voice needs no better.
    stream = output.add_stream("aac", rate=SAMPLE_RATE, options={"aac_coder": "fast"})
    stream.layout, stream.bit_rate = "mono", BIT_RATE
    stream.metadata["language"] = TRACK_LANGUAGES[lang]
    frame = av.AudioFrame.from_ndarray(samples[np.newaxis], format="fltp", layout="mono")
    frame.sample_rate, frame.pts = SAMPLE_RATE, 0
    return [*stream.encode(frame), *stream.encode(None)]


def packets_of(source: InputContainer, *streams: Any) -> Iterator[Any]:
    """The streams' packets in file order, without the empty ones that only flush a decoder."""
    return (packet for packet in source.demux(*streams) if packet.size)


def play_time(packet: Any) -> float:
    time_base = packet.time_base
    return float(packet.pts * time_base.numerator / time_base.denominator)
