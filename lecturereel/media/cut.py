"""Cutting beats out of a finished scene, without encoding anything."""

from pathlib import Path

from lecturereel.errors import BuildError
from lecturereel.media import tracks


def cut(video: Path, target: Path, start: float, end: float, *, audio: bool = True) -> None:
    """Copy the frames from `start`, where a beat begins, up to `end`; with the sound, if there is any."""
    with tracks.writing(target) as output, tracks.reading(video) as source:
        copied = [*source.streams.video, *(source.streams.audio if audio else ())]
        streams = [tracks.copy_stream(output, stream) for stream in copied]
        ticks = [float(1 / stream.time_base) for stream in copied if stream.time_base]
        spans = [(round(start * per_second), round(end * per_second)) for per_second in ticks]
        # An AAC packet is decoded with the help of the one before. An edit list hides what precedes zero.
        lead_ins = [0, 2 * tracks.PACKET_SAMPLES - 1]
        opens_on_keyframe = False
        for packet in tracks.packets_of(source, *copied):
            index = packet.stream_index
            first, last = spans[index]
            if not first - lead_ins[index] <= packet.pts < last:
                continue
            if index == 0 and packet.pts == first:
                opens_on_keyframe = packet.is_keyframe
            packet.duration = min(packet.duration, last - packet.pts)
            packet.pts = packet.dts = packet.pts - first
            packet.stream = streams[index]
            output.mux_one(packet)
        if not opens_on_keyframe:
            raise BuildError(f"{video} has no keyframe at {start:.3f} s, so it cannot be cut there.")
