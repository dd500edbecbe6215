"""A contact sheet: each beat's last frame, with its name."""

import math
from collections.abc import Sequence
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from lecturereel.assets import FONTS
from lecturereel.check.picture import Inspection
from lecturereel.files import replacing

_GAP, _NAME_HEIGHT = 12, 34


def write_sheet(inspections: Sequence[Inspection], path: Path) -> None:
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
    with replacing(path) as partial:
        sheet.save(partial, "PNG", compress_level=3)
