"""The x264 settings, and the edit to its output that lets a frame be repeated without encoding it."""

import math
from fractions import Fraction
from functools import cache

import av
import numpy as np
from av.video.reformatter import ColorPrimaries, ColorRange, Colorspace, ColorTrc

from lecturereel.quality import Quality

KEYFRAME_QP = 20
MOTION_QP = 30
"""At 60 frames a second. A frame that is shown for longer is coded more finely, as x264's CRF mode would."""
QP_PER_DOUBLING = 2.4
POLISH_QP = 22
"""For a few frames in each second of motion. Whatever has come to rest keeps their detail at no more cost."""
POLISHES_PER_SECOND = 4
POLISHED_SECONDS = 900
"""x264 takes these frames as a list, which ends after this much motion in one scene."""

X264 = {
    # Repeats rely on these: one slice a frame, predicted from the frame before and nothing else.
    "ref": 1,
    "bframes": 0,
    "weightp": 0,
    "sliced-threads": 0,
    # The writer places every keyframe.
    "keyint": "infinite",
    "scenecut": 0,
    # These are meant for camera footage. On flat colours and text they cost time and fidelity.
    "no-deblock": 1,
    "psy": 0,
    "8x8dct": 0,
    # Few blocks change in a frame, so a wider search for them is cheap, and it finds repeated glyphs.
    "me": "umh",
    "merange": 24,
    # Chroma is the mean of two by two pixels, so it sits at their centre.
    "chromaloc": 1,
    # A fixed count, because the output can depend on it.
    "threads": 2,
    "sync-lookahead": 0,
}

START_CODE = b"\0\0\1"
FRAME_NUMBERS = 16
# A P slice begins: first_mb_in_slice = 0 (1), slice_type = 5 (00110), pic_parameter_set_id = 0 (1).
# Its next four bits are frame_num.
P_SLICE_START = 0b1_00110_1
P_SLICE_NAL = 0x41


def _quantisers(fps: int) -> dict[str, object]:
    qp = max(round(MOTION_QP - QP_PER_DOUBLING * math.log2(60 / fps)), POLISH_QP)
    period = math.ceil(fps / POLISHES_PER_SECOND)
    polished = range(period, POLISHED_SECONDS * fps, period)
    return {
        "qp": qp,
        "ipratio": round(2 ** ((qp - KEYFRAME_QP) / 6), 2),
        "zones": "/".join(f"{frame},{frame},q={POLISH_QP}" for frame in polished),
    }


def configure(encoder: av.VideoCodecContext, quality: Quality) -> None:
    encoder.width, encoder.height = quality.width, quality.height
    encoder.pix_fmt = "yuv420p"
    encoder.framerate = Fraction(quality.fps)
    encoder.time_base = Fraction(1, quality.fps)
    encoder.colorspace = Colorspace.ITU709
    encoder.color_primaries = ColorPrimaries.BT709
    encoder.color_trc = ColorTrc.BT709
    encoder.color_range = ColorRange.MPEG
    settings = X264 | _quantisers(quality.fps)
    encoder.options = {
        "preset": "veryfast",
        "forced-idr": "1",
        "x264-params": ":".join(f"{name}={value}" for name, value in settings.items()),
    }


@cache
def repeat_packet(quality: Quality) -> bytes:
    """A P frame in which every macroblock is skipped: it decodes to an exact copy of any frame before it.

    x264 gives one for a second frame of mid grey, which it codes without error.
    """
    encoder = av.CodecContext.create("libx264", "w")
    configure(encoder, quality)
    grey = np.full((quality.height * 3 // 2, quality.width), 128, np.uint8)
    frame = av.VideoFrame.from_numpy_buffer(grey, "yuv420p")
    packets = []
    for frame.pts in range(2):
        packets += encoder.encode(frame)
    packets += encoder.encode(None)
    return bytes(packets[1])


def without_notes(keyframe: bytes) -> bytes:
    """Only the picture. x264 puts all of its settings before the first one, with the long list of zones."""
    return keyframe[keyframe.rindex(START_CODE) :]


def renumbered(packet: bytes, frames_since_keyframe: int) -> bytes:
    """A P frame with its frame_num, from which decoders also derive the display order, set anew."""
    nal = packet.index(START_CODE) + len(START_CODE)
    header = int.from_bytes(packet[nal + 1 : nal + 3])
    if packet[nal] != P_SLICE_NAL or header >> 9 != P_SLICE_START:
        raise ValueError(f"x264 wrote an unexpected slice header: {packet[: nal + 3].hex()}")
    header = header & ~(0b1111 << 5) | frames_since_keyframe % FRAME_NUMBERS << 5
    return packet[: nal + 1] + header.to_bytes(2) + packet[nal + 3 :]
