"""Adding sound and subtitles to a rendered scene."""

from heapq import merge
from pathlib import Path

import av
import numpy as np
from av.container import OutputContainer
from numpy.typing import NDArray

from lecturereel.media import tracks
from lecturereel.script.timeline import Timeline

BIT_RATE = 64_000


def finish_scene(
    video: Path,
    target: Path,
    timeline: Timeline,
    samples: NDArray[np.float32] | None,
    lang: str,
    subtitle_track: bool,
) -> None:
    """Copy the picture into `target`, with `samples` (mono, at tracks.SAMPLE_RATE) as AAC."""
    with tracks.writing(target) as output, tracks.reading(video) as source:
        picture = tracks.copy_stream(output, source.streams.video[0])
        sound = [] if samples is None else _sound_packets(output, samples, lang)
        subtitles = tracks.subtitle_packets(output, timeline.cues if subtitle_track else (), lang)
        frames = list(tracks.packets_of(source, source.streams.video[0]))
        for frame in frames:
            frame.stream = picture
        for packet in merge(frames, sound, subtitles, key=tracks.play_time):
            output.mux_one(packet)


def _sound_packets(output: OutputContainer, samples: NDArray[np.float32], lang: str) -> list[av.Packet]:
    # The fast coder takes a third of the default's time, and at this rate one voice needs no better.
    stream = output.add_stream("aac", rate=tracks.SAMPLE_RATE, options={"aac_coder": "fast"})
    stream.layout, stream.bit_rate = "mono", BIT_RATE
    stream.metadata["language"] = tracks.TRACK_LANGUAGES[lang]
    frame = av.AudioFrame.from_ndarray(samples[np.newaxis], format="fltp", layout="mono")
    frame.sample_rate, frame.pts = tracks.SAMPLE_RATE, 0
    return [*stream.encode(frame), *stream.encode(None)]
