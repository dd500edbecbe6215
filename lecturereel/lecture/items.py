"""The command line's names for scenes: SCENE, FOLDER or FILE.py[:CLASS], and a beat after any of them."""

import re
from pathlib import Path

_FILE = re.compile(r"(?P<file>.+?\.py)(?::(?P<name>[^:/\\]*)(?::(?P<beat>.*))?)?", re.IGNORECASE | re.DOTALL)
# Only a word can be a beat, so a folder such as C:\my_scene is left whole.
_BEAT = re.compile(r"(.*):([\w-]*)")


def split_beat(item: str) -> tuple[str, str | None]:
    """The scene and the beat. A plain file's beat comes after its class, and may be any section's name."""
    if match := _FILE.fullmatch(item):
        return (item, None) if match["beat"] is None else (item[: match.end("name")], match["beat"])
    match = _BEAT.fullmatch(item)
    return (match[1], match[2]) if match else (item, None)


def plain_file(item: str) -> tuple[Path, str | None] | None:
    """The file and the class, if the item names a plain Manim file."""
    match = _FILE.fullmatch(item)
    if not match or Path(item).is_dir():
        return None
    return Path(match["file"]), None if match["name"] is None else item[match.start("name") :]
