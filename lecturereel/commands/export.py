"""`lecturereel clip` and `lecturereel slides`."""

import re
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import cast

from lecturereel.build.scenes import build_reel
from lecturereel.build.workers import core_count
from lecturereel.errors import InputError, suggest
from lecturereel.export.clip import Clip
from lecturereel.export.clip_store import ClipStore
from lecturereel.export.label import ClipFormat, Narration, Variant
from lecturereel.files import replacing, require_writable
from lecturereel.lecture.lecture import Lecture, load_lecture
from lecturereel.lecture.options import Options
from lecturereel.quality import QUALITIES
from lecturereel.reel import Reel
from lecturereel.script.script import LANGUAGES, beat_ids
from lecturereel.store import prune, size_limit
from lecturereel.theme import THEMES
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
    narration = _narration_of(lecture) if narrated else None
    wanted = Clip(reel, scene, beat, format, loop, narration)
    target = lecture.out / "clips" / f"{wanted.stem}.{wanted.format}"
    with replacing(target) as partial_file:
        partial_file.write_bytes(_store(lecture).clip(wanted))
    _announce(target, reel)
    prune(lecture.cache, size_limit())


def slides(options: Options, format: str | None, update: Path | None) -> None:
    lecture = load_lecture(options)
    if update:
        _update(lecture, update)
    else:
        require_writable(lecture.out, "--out")
        {"pptx": _deck, "html": _page, "pdf": _handout}[format or "pptx"](lecture)
    prune(lecture.cache, size_limit())


def _deck(lecture: Lecture) -> None:
    from lecturereel.export.deck import refuse_edited, write_deck

    target = lecture.out / "lecture.pptx"
    refuse_edited(target)
    reel = build_reel(lecture, lecture.selected, narrated=False)
    write_deck(reel, target, _store(lecture))
    _announce(target, reel)


def _page(lecture: Lecture) -> None:
    from lecturereel.export.page import WIDGET_SCENE, widget_for, write_page

    reel = build_reel(lecture, lecture.selected, narrated=False)
    widget = (
        widget_for(cast(Drift, lecture.parameters["drift"])) if WIDGET_SCENE in lecture.selected else None
    )
    _announce(write_page(reel, lecture.out / "html", _store(lecture), widget), reel)


def _handout(lecture: Lecture) -> None:
    from lecturereel.build.glyphs import require_printable
    from lecturereel.build.job import job_for
    from lecturereel.export.handout import can_typeset, write_handout

    require_printable((job_for(lecture, name, narrated=False) for name in lecture.selected), can_typeset)
    reel = build_reel(lecture, lecture.selected, narrated=False)
    write_handout(reel, target := lecture.out / "lecture.pdf", _store(lecture))
    _announce(target, reel)


def _update(lecture: Lecture, deck: Path) -> None:
    from lecturereel.export.update import update_deck

    if deck.is_file():
        require_writable(deck.resolve().parent, "--update")
    switch = partial(_switched, lecture)
    update = update_deck(deck, partial(_reel_for, lecture), _store(lecture), switch, lecture.named)
    for number, name in update.replaced:
        print(f"  slide {number}: replaced {name}")
    for number in update.own_notes:
        print(f"  slide {number}: check the notes. You edited them, so they may quote old numbers.")
    for number, name in update.stranded:
        print(f"  slide {number}: {name} is not in this lecture and may be outdated. Own scenes need --with.")
    for number in update.unlabelled:
        print(
            f"  slide {number}: another program changed the video, which may be outdated. Insert a new clip."
        )
    if update.backup:
        print(f"{deck}: updated. The deck as it was: {update.backup}")
    else:
        print(f"{deck}: {'not changed' if update.stranded or update.unlabelled else 'up to date'}.")


def _switched(lecture: Lecture, old: Variant) -> Variant:
    """A clip keeps its variant, except in what this command line names."""
    options = lecture.options
    assigned = [assignment.partition("=")[0].strip() for assignment in options.assignments]

    def is_named(option: str) -> bool:
        return getattr(options, option) is not None or f"lecture.{option}" in assigned

    now = {"lang": lecture.lang, "theme": lecture.theme.name, "quality": lecture.quality.name}
    new = old.model_copy(update={option: value for option, value in now.items() if is_named(option)})
    if old.narration is None:
        return new
    spoken = _narration_of(replace(lecture, lang=new.lang))
    if is_named("voice") or options.voice_command:
        voice = spoken.voice
    elif (voice := old.narration.voice) not in ("none", spoken.voice):
        raise InputError(
            "The deck holds a narrated clip whose voice this run does not have, and was left "
            "as it is. Name it again with --voice or --voice-command, or use --voice none."
        )
    captions = (spoken if is_named("captions") else old.narration).captions
    return new.model_copy(update={"narration": Narration(voice=voice, captions=captions)})


def _reel_for(lecture: Lecture, variant: Variant, scene_ids: list[str]) -> Reel | None:
    known = [scene_id for scene_id in scene_ids if scene_id in lecture.specs]
    if not (known and variant.lang in LANGUAGES and variant.theme in THEMES and variant.quality in QUALITIES):
        return None
    options = lecture.options
    if variant.narration:
        voice = "none" if variant.narration.voice == "none" else options.voice
        options = replace(options, captions=variant.narration.captions, voice=voice)
    lecture = replace(
        lecture,
        lang=variant.lang,
        theme=lecture.contents.theme(variant.theme),
        quality=QUALITIES[variant.quality],
        options=options,
    )
    return build_reel(lecture, known, narrated=variant.narration is not None)


def _narration_of(lecture: Lecture) -> Narration:
    is_named = lecture.options.voice or lecture.options.voice_command
    voice = "none" if lecture.voice is None else "named" if is_named else "lecture"
    return Narration.model_validate({"voice": voice, "captions": lecture.captions})


def _store(lecture: Lecture) -> ClipStore:
    return ClipStore(lecture.cache / "exports", lecture.options.jobs or core_count())


def _announce(path: Path, reel: Reel) -> None:
    drawn, count = sum(scene.rebuilt for scene in reel.scenes), len(reel.scenes)
    print(f"{path}: drew {drawn} of {count} scene{'s' * (count > 1)}.")
