"""manifest.json: what an output folder holds."""

import json

from lecturereel import __version__
from lecturereel.reel import Footage, Reel
from lecturereel.values import plain

FORMAT = 1
MANIFEST = "manifest.json"
LECTURE_FILES = ("lecture.mp4", "lecture.srt", "lecture.vtt", "chapters.txt")


def scene_file(scene_id: str) -> str:
    return f"scenes/{scene_id}.mp4"


def differs_only_in_rebuilt(one: bytes, other: bytes) -> bool:
    return len({text.replace(b'"rebuilt": true', b'"rebuilt": false') for text in (one, other)}) == 1


def _entry(scene: Footage) -> dict[str, object]:
    return {
        "id": scene.id,
        "title": scene.title,
        "file": scene_file(scene.id),
        "duration": scene.timeline.duration,
        "rebuilt": scene.rebuilt,
        "beats": plain(scene.timeline.beats),
    }


def manifest(reel: Reel) -> str:
    content = {
        "format": FORMAT,
        "version": __version__,
        "lang": reel.lang,
        "quality": reel.quality.name,
        "theme": reel.theme.name,
        "parameters": reel.parameters,
        "scenes": [_entry(scene) for scene in reel.scenes],
    }
    return json.dumps(content, ensure_ascii=False, indent=2, default=dict) + "\n"
