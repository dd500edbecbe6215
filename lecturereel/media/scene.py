"""Adding sound and subtitles to a rendered scene."""

from heapq import merge
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from lecturereel.media import tracks
from lecturereel.media.subtitles import track_cues
from lecturereel.script.timeline import Timeline


def finish_scene(
    video: Path,
    target: Path,
    timeline: Timeline,
    samples: NDArray[np.float32] | None,
    lang: str,
    subtitle_track: bool,
) -> None:
    """Copy the picture into `target`, with `samples` (mono, at tracks.SAMPLE_RATE) as AAC."""
    cues = track_cues(timeline.cues, subtitle_track)
    if samples is None and not cues and video == target:
        return
    with tracks.writing(target) as output, tracks.reading(video) as source:
        picture = tracks.copy_stream(output, source.streams.video[0])
        sound = [] if samples is None else tracks.sound_packets(output, samples, lang)
        subtitles = tracks.subtitle_packets(output, cues, lang)
        frames = list(tracks.packets_of(source, source.streams.video[0]))
        for frame in frames:
            frame.stream = picture
        for packet in merge(frames, sound, subtitles, key=tracks.play_time):
            output.mux_one(packet)
