"""`lecturereel clip` and `lecturereel slides`."""

import re
from dataclasses import replace
from pathlib import Path
from typing import cast

from lecturereel.build.scenes import build_reel
from lecturereel.commands.clips import narration_of, store_of
from lecturereel.errors import InputError, suggest
from lecturereel.export.clip import Clip
from lecturereel.export.label import ClipFormat
from lecturereel.files import replacing, require_writable
from lecturereel.lecture.lecture import Lecture, load_lecture
from lecturereel.lecture.options import Options
from lecturereel.reel import Reel
from lecturereel.script.script import beat_ids
from lecturereel.store import prune, size_limit
from scenes.shared.tables import Drift


def clip(options: Options, format: ClipFormat, loop: bool, narrated: bool) -> None:
    (operand,) = options.operands
    # Only a word can be a beat, so a folder such as C:\my_scene is left whole.
    scene_name, beat_id = (
        match.groups() if (match := re.fullmatch(r"(.*):([\w-]*)", operand)) else (operand, None)
    )
    lecture = load_lecture(replace(options, operands=(scene_name,)))
    beats = beat_ids(lecture.specs[lecture.named[0]].template(lecture.lang))
    if beat_id is not None and beat_id not in beats:
        raise InputError(f"The scene '{lecture.named[0]}' has no beat '{beat_id}'. {suggest(beat_id, beats)}")
    if loop and format == "png":
        raise InputError("--loop: a still cannot loop. Choose --format mp4, webm or gif.")
    if loop and narrated:
        raise InputError(
            "--loop: a loop drops the rests in which the narration goes on. Leave out --narrated."
        )
    require_writable(lecture.out / "clips", "--out")

    reel = build_reel(lecture, lecture.named, narrated)
    (scene,) = reel.scenes
    beat = next((beat for beat in scene.timeline.beats if beat.id == beat_id), None)
    narration = narration_of(lecture) if narrated else None
    wanted = Clip(reel, scene, beat, format, loop, narration)
    target = lecture.out / "clips" / f"{wanted.stem}.{wanted.format}"
    with replacing(target) as partial_file:
        partial_file.write_bytes(store_of(lecture).clip(wanted))
    _announce(target, reel)
    prune(lecture.cache, size_limit())


def slides(options: Options, format: str | None, update: Path | None) -> None:
    lecture = load_lecture(options)
    if update:
        from lecturereel.commands.update import update_command

        update_command(lecture, update)
    else:
        require_writable(lecture.out, "--out")
        {"pptx": _deck, "html": _page, "pdf": _handout}[format or "pptx"](lecture)
    prune(lecture.cache, size_limit())


def _deck(lecture: Lecture) -> None:
    from lecturereel.export.deck import refuse_edited, write_deck

    target = lecture.out / "lecture.pptx"
    refuse_edited(target)
    reel = build_reel(lecture, lecture.selected, narrated=False)
    write_deck(reel, target, store_of(lecture))
    _announce(target, reel)


def _page(lecture: Lecture) -> None:
    from lecturereel.export.page import WIDGET_SCENE, widget_for, write_page

    reel = build_reel(lecture, lecture.selected, narrated=False)
    widget = (
        widget_for(cast(Drift, lecture.parameters["drift"])) if WIDGET_SCENE in lecture.selected else None
    )
    _announce(write_page(reel, lecture.out / "html", store_of(lecture), widget), reel)


def _handout(lecture: Lecture) -> None:
    from lecturereel.build.glyphs import require_printable
    from lecturereel.build.job import job_for
    from lecturereel.export.handout import can_typeset, write_handout

    require_printable((job_for(lecture, name, narrated=False) for name in lecture.selected), can_typeset)
    reel = build_reel(lecture, lecture.selected, narrated=False)
    write_handout(reel, target := lecture.out / "lecture.pdf", store_of(lecture))
    _announce(target, reel)


def _announce(path: Path, reel: Reel) -> None:
    drawn, count = sum(scene.rebuilt for scene in reel.scenes), len(reel.scenes)
    print(f"{path}: drew {drawn} of {count} scene{'s' * (count > 1)}.")
