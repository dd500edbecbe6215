"""`lecturereel slides --update`."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from lecturereel.build.scenes import build_reel
from lecturereel.commands.clips import narration_of, store_of
from lecturereel.errors import InputError
from lecturereel.export.label import Narration, Variant
from lecturereel.export.update import update_deck
from lecturereel.files import require_writable
from lecturereel.lecture.lecture import Lecture
from lecturereel.quality import QUALITIES
from lecturereel.reel import Reel
from lecturereel.script.script import LANGUAGES
from lecturereel.theme import THEMES


def update_command(lecture: Lecture, deck: Path) -> None:
    if deck.is_file():
        require_writable(deck.resolve().parent, "--update")
    switch = partial(_switched, lecture)
    update = update_deck(deck, partial(_reel_for, lecture), store_of(lecture), switch, lecture.named)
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
    spoken = narration_of(replace(lecture, lang=new.lang))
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
