"""Turns a clip into the README's small looping picture. Run by stills.sh: CLIP.mp4 PICTURE.webp"""

import sys
from itertools import islice

import av
from PIL import Image

SIZE, STRIDE = (720, 405), 2
HEADING_CHANGE_FRAMES = 12
"""A beat opens under the heading of the one before it, which would flash at each loop."""

with av.open(sys.argv[1]) as clip:
    milliseconds = round(1000 * STRIDE / clip.streams.video[0].average_rate)
    frames = islice(clip.decode(video=0), HEADING_CHANGE_FRAMES, None, STRIDE)
    first, *rest = (frame.to_image().resize(SIZE, Image.Resampling.LANCZOS) for frame in frames)
first.save(sys.argv[2], save_all=True, append_images=rest, duration=milliseconds, quality=60, method=6)
