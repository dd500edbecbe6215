"""What the commands that make clips share."""

from lecturereel.export.clip_store import ClipStore
from lecturereel.export.label import Narration
from lecturereel.lecture.lecture import Lecture
from lecturereel.running.workers import core_count


def narration_of(lecture: Lecture) -> Narration:
    options = lecture.options
    is_named = options.voice or options.voice_command or "voice" in lecture.assigned.get("lecture", {})
    voice = "none" if lecture.voice is None else "named" if is_named else "lecture"
    return Narration.model_validate({"voice": voice, "captions": lecture.captions})


def store_of(lecture: Lecture) -> ClipStore:
    return ClipStore(lecture.cache / "exports", lecture.options.jobs or core_count())
