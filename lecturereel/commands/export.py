"""`lecturereel clip` and `lecturereel slides`."""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial
from pathlib import Path

from lecturereel.build.folder import Changes, Product, product_of, publish
from lecturereel.build.job import ScriptedJob, job_for
from lecturereel.build.scenes import build_reel
from lecturereel.build.state import State
from lecturereel.build.swap import Owner, print_moves
from lecturereel.commands.clips import narration_of, store_of
from lecturereel.commands.stale_exports import (
    CLIPS,
    DECK,
    HANDOUT,
    PAGE,
    PAGE_MEDIA,
    Request,
    clip_label,
    looks_like_handout,
    looks_like_page,
)
from lecturereel.errors import InputError, suggest
from lecturereel.export.clip import Clip
from lecturereel.export.label import ClipFormat
from lecturereel.files import require_writable
from lecturereel.lecture.items import split_beat
from lecturereel.lecture.lecture import Lecture, load_lecture
from lecturereel.lecture.options import Options
from lecturereel.plain_text import chosen
from lecturereel.reel import Reel
from lecturereel.script.sections import section_id
from lecturereel.store import prune, size_limit


def clip(options: Options, format: ClipFormat, loop: bool, narrated: bool) -> None:
    (operand,) = options.operands
    scene_name, typed_beat = split_beat(operand)
    lecture = load_lecture(replace(options, operands=(scene_name,)))
    if typed_beat is not None and (beats := lecture.specs[lecture.named[0]].beats(lecture.lang)):
        _beat_named(typed_beat, beats, lecture.named[0])  # before anything is drawn
    if loop and format == "png":
        raise InputError("--loop: a still cannot loop. Choose --format mp4, webm or gif.")
    if loop and narrated:
        raise InputError(
            "--loop: a loop drops the rests in which the narration goes on. Leave out --narrated."
        )
    require_writable(lecture.out / CLIPS, "--out")

    reel = build_reel(lecture, lecture.named, narrated)
    narration = narration_of(lecture) if narrated else None
    for scene in reel.scenes:  # a plain file may hold several
        by_id = {beat.id: beat for beat in scene.timeline.beats}
        beat = None if typed_beat is None else by_id[_beat_named(typed_beat, by_id, scene.id)]
        wanted = Clip(reel, scene, beat, format, loop, narration)
        name = f"{CLIPS}/{wanted.stem}.{wanted.format}"
        product = product_of(store_of(lecture).clip(wanted), Request.of_clip(wanted.label).origin(reel))
        changes = publish(lecture.out, {name: product}, recognise=partial(_by_looks, clip_label))
        _announce(lecture.out / name, reel, changes)
    prune(lecture.cache, size_limit())


def _beat_named(typed: str, beats: Collection[str], scene_id: str) -> str:
    """A section can also be asked for by its name."""
    if (beat_id := typed if typed in beats else chosen(section_id(typed), beats)) not in beats:
        raise InputError(f"The scene '{scene_id}' has no beat '{typed}'. {suggest(typed, beats)}")
    return beat_id


def slides(options: Options, format: str | None, update: Path | None, dry_run: bool) -> None:
    if dry_run and not update:
        raise InputError("--dry-run: shows what --update would do. Add --update and a deck.")
    lecture = load_lecture(options)
    if update:
        from lecturereel.commands.update import update_command

        update_command(lecture, update, dry_run)
    else:
        require_writable(lecture.out, "--out")
        {"pptx": _deck, "html": _page, "pdf": _handout}[format or "pptx"](lecture)
    prune(lecture.cache, size_limit())


def _deck(lecture: Lecture) -> None:
    from lecturereel.export.deck import refuse_edited, write_deck

    def recognise(path: Path, _: Owner | None) -> Owner:
        refuse_edited(path)
        return Owner.OURS  # by its seal, which --update renews

    refuse_edited(lecture.out / DECK)
    reel = build_reel(lecture, lecture.selected, narrated=False)
    origin = Request.of_slides(lecture, "pptx").origin(reel)
    deck = Product(origin, lambda path: write_deck(reel, path, store_of(lecture)), always=True)
    _announce(lecture.out / DECK, reel, publish(lecture.out, {DECK: deck}, recognise=recognise))


def _page(lecture: Lecture) -> None:
    from lecturereel.export.page import is_page_media, page_files
    from lecturereel.export.widget import widget_of

    reel = build_reel(lecture, lecture.selected, narrated=False)
    jobs = [job_for(lecture, scene_id, narrated=False) for scene_id in lecture.selected]
    widgets = {
        job.spec.id: one
        for job in jobs
        if isinstance(job, ScriptedJob) and (one := widget_of(job.spec, job.given, job.outline, job.lang))
    }
    files = {
        f"html/{name}": content for name, content in page_files(reel, store_of(lecture), widgets).items()
    }
    products = {name: product_of(content) for name, content in files.items()}
    products[PAGE] = product_of(files[PAGE], Request.of_slides(lecture, "html").origin(reel))

    def old_media(state: State) -> list[str]:
        media = {f"{PAGE_MEDIA}/{path.name}": path for path in (lecture.out / PAGE_MEDIA).glob("*")}
        return [
            name
            for name, path in media.items()
            if name not in products and (name in state.records or is_page_media(path))
        ]

    changes = publish(
        lecture.out, products, unneeded=old_media, recognise=partial(_by_looks, looks_like_page)
    )
    _announce(lecture.out / PAGE, reel, changes)


def _handout(lecture: Lecture) -> None:
    from lecturereel.build.glyphs import require_printable, require_printable_beats
    from lecturereel.build.job import job_for
    from lecturereel.export.handout import can_typeset, write_handout

    require_printable((job_for(lecture, name, narrated=False) for name in lecture.selected), can_typeset)
    reel = build_reel(lecture, lecture.selected, narrated=False)
    require_printable_beats(reel, can_typeset)
    origin = Request.of_slides(lecture, "pdf").origin(reel)
    handout = Product(origin, lambda path: write_handout(reel, path, store_of(lecture)), always=True)
    changes = publish(lecture.out, {HANDOUT: handout}, recognise=partial(_by_looks, looks_like_handout))
    _announce(lecture.out / HANDOUT, reel, changes)


def _by_looks(looks_like_ours: Callable[[Path], object], path: Path, recorded: Owner | None) -> Owner | None:
    """An export of version 0.1 is not on record. Its marks say that we made it, but outlast an edit."""
    return recorded or (Owner.UNVERIFIED if looks_like_ours(path) else None)


def _announce(path: Path, reel: Reel, changes: Changes) -> None:
    print_moves(changes.moves)
    drawn, count = sum(scene.rebuilt for scene in reel.scenes), len(reel.scenes)
    print(f"{path}: drew {drawn} of {count} scene{'s' * (count > 1)}.")
