"""Joining finished scenes into the lecture, without encoding anything."""

from collections import deque
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cache
from heapq import merge
from io import BytesIO
from itertools import pairwise
from pathlib import Path
from typing import Any

import av
import numpy as np
from av.container import OutputContainer

from lecturereel.errors import BuildError
from lecturereel.media import tracks
from lecturereel.media.subtitles import lecture_chapters, lecture_cues, scene_starts, track_cues
from lecturereel.reel import Reel


def join(reel: Reel, target: Path, subtitle_track: bool, bridges: Mapping[int, Path] | None = None) -> None:
    """Write the whole lecture, with its chapters. A bridge replaces the start of the scene at its index."""
    spans = list(pairwise(scene_starts(reel)))
    with tracks.writing(target) as output:
        videos = [scene.video for scene in reel.scenes]
        with tracks.reading(next(filter(_has_sound, videos), videos[0])) as first:
            streams = [tracks.copy_stream(output, s) for s in (*first.streams.video, *first.streams.audio)]
        cues = track_cues(lecture_cues(reel), subtitle_track)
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
        for index, (video, (start, end)) in enumerate(zip(videos, spans, strict=True)):
            bridge = (bridges or {}).get(index)
            _append(output, streams, subtitles, video, bridge, start, None if end == spans[-1][1] else end)


def _append(
    output: OutputContainer,
    streams: list[Any],
    subtitles: deque[av.Packet],
    video: Path,
    bridge: Path | None,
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
        own = tracks.packets_of(source, *copied)
        packets = _bridged(own, bridge) if bridge else ((packet.stream_index, packet) for packet in own)
        if len(copied) < len(streams):
            silence = ((1, packet) for packet in _silence((source.duration or 0) / av.time_base))
            packets = merge(packets, silence, key=lambda item: tracks.play_time(item[1]))
        for index, packet in packets:
            packet.pts = packet.dts = packet.pts + shifts[index]
            if index == 0:
                while subtitles and tracks.play_time(subtitles[0]) <= tracks.play_time(packet):
                    output.mux_one(subtitles.popleft())
            elif packet.pts >= sound_end:
                continue
            packet.stream = streams[index]
            output.mux_one(packet)


def _bridged(packets: Iterator[Any], bridge: Path) -> Iterator[tuple[int, Any]]:
    """A scene's packets with their streams' indices, and with the bridge's frames for its first ones."""
    with tracks.reading(bridge) as source:
        frames = tracks.packets_of(source, source.streams.video[0])
        for packet in packets:
            if packet.stream_index != 0:
                yield packet.stream_index, packet
            elif (frame := next(frames, None)) is not None:
                frame.pts, frame.duration, frame.time_base = packet.pts, packet.duration, packet.time_base
                yield 0, frame
            elif packet.is_keyframe:
                yield 0, packet
                break
            else:
                raise BuildError("A scene has no keyframe after its lead-in, so it cannot be joined.")
        yield from ((packet.stream_index, packet) for packet in packets)


def _has_sound(video: Path) -> bool:
    with tracks.reading(video) as source:
        return bool(source.streams.audio)


def _silence(seconds: float) -> Iterator[av.Packet]:
    """The sound of a scene that has none, with a lead-in packet like any other's."""
    size = tracks.PACKET_SAMPLES
    for start in range(-size, _packet_boundary(seconds), size):
        packet = av.Packet(_silent_packet())
        packet.pts, packet.duration, packet.is_keyframe = start, size, True
        packet.time_base = Fraction(1, tracks.SAMPLE_RATE)
        yield packet


@cache
def _silent_packet() -> bytes:
    with av.open(BytesIO(), "w", format="mp4") as scratch:
        return bytes(tracks.sound_packets(scratch, np.zeros(tracks.PACKET_SAMPLES, np.float32), "en")[-1])


def _packet_boundary(seconds: float) -> int:
    return round(seconds * tracks.SAMPLE_RATE / tracks.PACKET_SAMPLES) * tracks.PACKET_SAMPLES
