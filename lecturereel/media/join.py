"""Joining finished scenes into the lecture, without encoding anything."""

from collections import deque
from fractions import Fraction
from itertools import pairwise
from pathlib import Path
from typing import Any

import av
from av.container import OutputContainer

from lecturereel.media import tracks
from lecturereel.media.subtitles import lecture_chapters, lecture_cues, scene_starts
from lecturereel.reel import Reel


def join(reel: Reel, target: Path, subtitle_track: bool) -> None:
    """Write the whole lecture, with its chapters."""
    spans = list(pairwise(scene_starts(reel)))
    with tracks.writing(target) as output:
        with tracks.reading(reel.scenes[0].video) as first:
            streams = [tracks.copy_stream(output, s) for s in (*first.streams.video, *first.streams.audio)]
        cues = lecture_cues(reel) if subtitle_track else ()
        subtitles = deque(tracks.subtitle_packets(output, cues, reel.lang))
        output.metadata["title"] = reel.title
        output.set_chapters(
            [
                {
                    "id": index,
                    "start": round(start * 1000),
                    "end": round(end * 1000),
                    "time_base": tracks.MILLISECOND,
                    "metadata": {"title": title},
                }
                for index, (title, start, end) in enumerate(lecture_chapters(reel))
            ]
        )
        for scene, (start, end) in zip(reel.scenes, spans, strict=True):
            _append(output, streams, subtitles, scene.video, start, None if end == spans[-1][1] else end)


def _append(
    output: OutputContainer,
    streams: list[Any],
    subtitles: deque[av.Packet],
    video: Path,
    start: float,
    end: float | None,
) -> None:
    """Copy one scene so that it plays from `start`. The next scene, if any, takes over at `end`.

    The lecture's sound is one unbroken run of AAC packets. Each scene's begins at the packet boundary
    nearest to its picture, so it is never more than half a packet off, however many scenes came before.
    It opens with the encoder's lead-in packet, for which the silence that ends the last scene makes way.
    """
    with tracks.reading(video) as source:
        copied = [*source.streams.video, *source.streams.audio]
        picture_shift = round(start / (source.streams.video[0].time_base or Fraction(1)))
        shifts = [picture_shift, _packet_boundary(start)]
        sound_end = float("inf") if end is None else _packet_boundary(end) - tracks.PACKET_SAMPLES
        for packet in tracks.packets_of(source, *copied):
            index = packet.stream_index
            packet.pts = packet.dts = packet.pts + shifts[index]
            if index == 0:
                while subtitles and tracks.play_time(subtitles[0]) <= tracks.play_time(packet):
                    output.mux_one(subtitles.popleft())
            elif packet.pts >= sound_end:
                continue
            packet.stream = streams[index]
            output.mux_one(packet)


def _packet_boundary(seconds: float) -> int:
    return round(seconds * tracks.SAMPLE_RATE / tracks.PACKET_SAMPLES) * tracks.PACKET_SAMPLES
