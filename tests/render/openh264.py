"""Cisco's H.264 decoder, which shares no code with FFmpeg or x264. The layouts follow its codec_api.h."""

import ctypes as c
from ctypes.util import find_library

import av
import numpy as np
from av.bitstream import BitStreamFilterContext

from tests.render.tools import require


class Parameters(c.Structure):
    _fields_ = (
        ("file_name", c.c_char_p),
        ("cpu_load", c.c_uint),
        ("target_layer", c.c_ubyte),
        ("error_concealment", c.c_int),
        ("parse_only", c.c_bool),
        ("property_size", c.c_uint),
        ("stream_type", c.c_int),
    )


class Output(c.Structure):
    _fields_ = (
        ("ready", c.c_int),
        ("timestamps", c.c_uint64 * 2),
        ("width", c.c_int),
        ("height", c.c_int),
        ("format", c.c_int),
        ("strides", c.c_int * 2),
        ("planes", c.POINTER(c.c_ubyte) * 3),
    )

    def to_array(self):
        """Laid out like PyAV's yuv420p arrays."""
        planes = []
        for plane, scale in zip(self.planes, (1, 2, 2), strict=True):
            lines = np.ctypeslib.as_array(plane, (self.height // scale, self.strides[scale - 1]))
            planes.append(lines[:, : self.width // scale].ravel())
        return np.concatenate(planes).reshape(-1, self.width)


def _annex_b(path):
    with av.open(path) as container:
        convert = BitStreamFilterContext("h264_mp4toannexb", container.streams.video[0])
        for packet in container.demux(video=0):
            yield from map(bytes, convert.filter(packet))


def decode(path):
    """Each frame of an MP4. Concealment is off, so any fault in the stream fails an assertion."""
    library = c.CDLL(require(find_library("openh264"), "OpenH264"))
    decoder = c.POINTER(c.POINTER(c.c_void_p))()
    assert library.WelsCreateDecoder(c.byref(decoder)) == 0

    def method(slot, *arguments):
        return c.CFUNCTYPE(c.c_int, c.c_void_p, *arguments)(decoder[0][slot])

    initialize = method(0, c.c_void_p)
    decode_frame = method(3, c.c_char_p, c.c_int, c.c_void_p, c.c_void_p)
    flush_frame = method(5, c.c_void_p, c.c_void_p)
    try:
        assert initialize(decoder, c.byref(Parameters(target_layer=255))) == 0
        planes = (c.c_void_p * 3)()
        for number, data in enumerate(_annex_b(path)):
            output = Output()
            status = decode_frame(decoder, data, len(data), planes, c.byref(output))
            assert status == 0, f"OpenH264 gave status {status:#x} for frame {number}"
            if output.ready:
                yield output.to_array()
        while flush_frame(decoder, planes, c.byref(output := Output())) == 0 and output.ready:
            yield output.to_array()
    finally:
        library.WelsDestroyDecoder(decoder)
