"""Frames to MP4. Only keyframes and frames that differ from the one before reach the encoder."""

from fractions import Fraction

import av
from av.container import OutputContainer
from av.video.frame import PictureType

from lecturereel.quality import Quality
from lecturereel.render import h264
from lecturereel.render.picture import Picture
from lecturereel.render.tiles import Grid, Patch

KEYFRAME_SECONDS = 10
STILL_SECONDS = 0.25
"""A picture that is held this long gets looked at, so it is coded as a keyframe, with finer detail."""


class VideoWriter:
    def __init__(self, container: OutputContainer, quality: Quality) -> None:
        self.grid = Grid(quality.width, quality.height)
        self.frames = 0
        self._container = container
        self._quality = quality
        self._picture = Picture(self.grid)
        self._stream = container.add_stream("libx264", rate=quality.fps)
        h264.configure(self._stream.codec_context, quality)
        self._time_base = Fraction(1, quality.fps)
        self._next_keyframe = 0
        self._coarse = False
        self._muxed = 0
        self._last_muxed_keyframe = 0

    def start_beat(self) -> None:
        self._next_keyframe = self.frames

    def write(self, patch: Patch | None, count: int) -> None:
        changed = patch is not None and self._picture.apply(patch)
        if (changed or self._coarse) and count >= max(2, STILL_SECONDS * self._quality.fps):
            self._next_keyframe = self.frames
        if changed and self._next_keyframe != self.frames:
            self._encode(self.frames, PictureType.P)
        self.frames += count
        while self._next_keyframe < self.frames:
            self._encode(self._next_keyframe, PictureType.I)
            self._next_keyframe += KEYFRAME_SECONDS * self._quality.fps

    def finish(self) -> None:
        self._take(self._stream.encode(None))
        self._repeat_until(self.frames)

    def close(self) -> None:
        """Free the encoder now. Left to the garbage collector, its threads could outlive a fork."""
        del self._stream

    def _encode(self, number: int, kind: PictureType) -> None:
        self._coarse = kind == PictureType.P
        frame = self._picture.frame
        frame.pts, frame.time_base, frame.pict_type = number, self._time_base, kind
        self._take(self._stream.encode(frame))

    def _take(self, packets: list[av.Packet]) -> None:
        for packet in packets:
            assert packet.pts is not None
            self._repeat_until(packet.pts)
            self._mux(bytes(packet), packet.is_keyframe)

    def _repeat_until(self, number: int) -> None:
        while self._muxed < number:
            self._mux(h264.repeat_packet(self._quality), is_keyframe=False)

    def _mux(self, data: bytes, is_keyframe: bool) -> None:
        if is_keyframe:
            data = h264.without_notes(data)
            self._last_muxed_keyframe = self._muxed
        else:
            data = h264.renumbered(data, self._muxed - self._last_muxed_keyframe)
        packet = av.Packet(data)
        packet.stream = self._stream
        packet.time_base = self._time_base
        packet.pts = packet.dts = self._muxed
        packet.duration = 1
        packet.is_keyframe = is_keyframe
        self._container.mux(packet)
        self._muxed += 1
