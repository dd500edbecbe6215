"""A contact sheet: each beat's last frame, with its name."""

import math
from collections.abc import Sequence
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont
from PIL.PngImagePlugin import putchunk

from lecturereel.assets import FONTS
from lecturereel.build.swap import Move, Owner, discard, staging_path, swap
from lecturereel.check.picture import Inspection
from lecturereel.digest import bytes_digest

_GAP, _NAME_HEIGHT = 12, 34
_END_SIZE = 12
"""Bytes in the IEND chunk of a PNG."""


def write_sheet(inspections: Sequence[Inspection], path: Path) -> list[Move]:
    """A sheet may go into any folder, so it carries its own checksum rather than leave a state file there."""
    folder = path.absolute().parent
    staged = staging_path(folder, path.name)
    try:
        start = _drawn(inspections)[:-_END_SIZE]
        staged.write_bytes(start + _seal(start))
        return swap(folder, {path.name: staged}, lambda _: _owner_of(path.read_bytes()))
    finally:
        discard(staged)


def _seal(start: bytes) -> bytes:
    """The last two chunks of a PNG: a checksum of all before them, and its end."""
    chunks = BytesIO()
    putchunk(chunks, b"tEXt", b"lecturereel\0" + bytes_digest(start).encode("ascii"))
    putchunk(chunks, b"IEND", b"")
    return chunks.getvalue()


def _owner_of(png: bytes) -> Owner:
    return Owner.OURS if png.endswith(_seal(png[: -len(_seal(b""))])) else Owner.USER


def _drawn(inspections: Sequence[Inspection]) -> bytes:
    tiles = [(f"{one.scene}:{beat}", still) for one in inspections for beat, still in one.stills.items()]
    height, width = tiles[0][1].shape[:2]
    columns = min(5, math.ceil(math.sqrt(len(tiles) * 0.6)))
    across, down = width + _GAP, height + _NAME_HEIGHT + _GAP
    sheet = Image.new(
        "RGB", (columns * across + _GAP, math.ceil(len(tiles) / columns) * down + _GAP), "#4a5260"
    )
    font = ImageFont.truetype(BytesIO((FONTS / "Pretendard-Bold.otf").read_bytes()), 22)
    for index, (name, still) in enumerate(tiles):
        left, top = _GAP + index % columns * across, _GAP + index // columns * down
        ImageDraw.Draw(sheet).text((left, top + 2), name, "white", font)
        sheet.paste(Image.fromarray(still), (left, top + _NAME_HEIGHT))
    sheet.save(png := BytesIO(), "PNG", compress_level=3)
    return png.getvalue()
