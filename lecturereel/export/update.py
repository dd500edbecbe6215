"""Bringing the clips in a lecturer's own deck up to date, and touching nothing else."""

import shutil
import zlib
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from lxml.etree import XMLSyntaxError

from lecturereel.errors import BuildError, InputError
from lecturereel.export.clip import Clip
from lecturereel.export.clip_store import ClipStore
from lecturereel.export.label import Label, Variant
from lecturereel.export.package import Package, is_sealed
from lecturereel.export.slide import Picture, Slide, slides_of
from lecturereel.export.words import fingerprint
from lecturereel.files import back_up, replacing
from lecturereel.reel import Reel

ReelFor = Callable[[Variant, list[str]], Reel | None]
"""Builds those of the scenes that the lecture knows. None if it knows none of them."""
Switch = Callable[[Variant], Variant]
"""The variant that a clip is to have, given the one that it has."""


@dataclass
class Update:
    """What was done, and what the lecturer should look at. Slides are counted from 1."""

    replaced: list[tuple[int, str]] = field(default_factory=list)
    own_notes: list[int] = field(default_factory=list)
    """Slides with a replaced clip, whose notes the lecturer wrote or edited."""
    stranded: list[tuple[int, str]] = field(default_factory=list)
    """Clips of a scene or a beat that the lecture no longer has."""
    unlabelled: list[int] = field(default_factory=list)
    """Slides with our poster on a video that is not ours, as when a program has compressed it."""
    backup: Path | None = None
    """None if the deck was up to date."""


def update_deck(
    deck: Path,
    reel_for: ReelFor,
    store: ClipStore,
    switch: Switch = lambda same: same,
    only: Collection[str] = (),
) -> Update:
    """`only` limits the update to some scenes."""
    with _readable(deck):
        path = deck.resolve()
        seen = _state(path)
        archive = ZipFile(path)

    def refuse_if_saved_meanwhile() -> None:
        if _state(path) != seen:
            raise BuildError(f"{deck} was saved during the update, and was left as it is. Run this again.")

    with archive:
        with _readable(deck):
            package = Package(archive)
            slides, labels = slides_of(package), package.labels()
        wanted = {part: label for part, label in labels.items() if not only or label.scene in only}
        if not wanted:
            raise InputError(
                f"{deck} holds no clip {'of these scenes' if only else 'from lecturereel'}, and was left "
                "as it is. Embed a file from `lecturereel clip` (a linked one does not count), or start "
                "from the deck that `lecturereel slides` writes."
            )
        current = _current_clips(wanted, reel_for, switch)
        outdated = {part: clip for part, clip in current.items() if clip.label != labels[part]}
        for part, content in zip(outdated, store.clips(outdated.values()), strict=True):
            package.put(part, content)
        refuse_if_saved_meanwhile()

        mender = _Mender(store, labels, outdated, stranded=wanted.keys() - current.keys())
        with _readable(deck):
            for slide in slides:
                mender.mend(slide)
        if outdated:
            with replacing(path) as partial:
                with _readable(deck):
                    package.save(partial, sealed=is_sealed(archive))
                archive.close()  # Windows replaces no open file.
                shutil.copymode(path, partial)
                mender.update.backup = back_up(path)
                refuse_if_saved_meanwhile()
    return mender.update


@dataclass
class _Mender:
    """Brings what surrounds the replaced parts in line with them, and keeps the record."""

    store: ClipStore
    labels: dict[str, Label]
    """By part, as they were before the update."""
    outdated: dict[str, Clip]
    stranded: set[str]
    update: Update = field(default_factory=Update)

    def mend(self, slide: Slide) -> None:
        parts = slide.media()
        self.update.stranded += self._names(slide, [part for part in parts if part in self.stranded])
        replaced = [part for part in parts if part in self.outdated]
        self.update.replaced += self._names(slide, replaced)
        for part in replaced:
            slide.refresh_words(self.labels[part].words, self.outdated[part].words)
        for picture in slide.pictures():
            self._mend_picture(picture)
        our_notes = [self.outdated[part].label.words["notes"] for part in replaced]
        if replaced and slide.notes and fingerprint(slide.notes) not in our_notes:
            self.update.own_notes.append(slide.number)

    def _mend_picture(self, picture: Picture) -> None:
        video, image = picture.video, picture.image
        if clip := self.outdated.get(video or image):
            picture.refresh_alt(self.labels[video or image].words, clip.words)
        if not video:
            return
        if clip:
            picture.retime(_length(picture.slide.package.read(video)), _length(self.store.clip(clip)))
            # Any other poster, such as a frame that a program took from the old video, may show old numbers.
            poster = self.outdated.get(image)
            if image and not (poster and poster.label == clip.still.label):
                picture.set_poster(self.store.clip(clip.still))
        elif video not in self.labels and image in self.labels:
            self.update.unlabelled.append(picture.slide.number)
        elif video in self.labels and image in self.outdated:
            # LibreOffice had merged this poster with another that looked the same, and no longer does.
            picture.set_poster(picture.slide.package.read(image))

    def _names(self, slide: Slide, parts: list[str]) -> list[tuple[int, str]]:
        return list(dict.fromkeys((slide.number, self.labels[part].name) for part in parts))


@contextmanager
def _readable(deck: Path) -> Iterator[None]:
    try:
        yield
    except (FileNotFoundError, IsADirectoryError) as error:
        raise InputError(f"There is no file {deck}. Give --update the path of a .pptx deck.") from error
    except (BadZipFile, KeyError, XMLSyntaxError, zlib.error, EOFError, RuntimeError) as error:
        raise InputError(
            f"{deck} cannot be read as a PowerPoint deck ({error}), and was left as it is. "
            "Save it as .pptx, without a password."
        ) from error


def _state(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_mtime_ns, status.st_size


def _current_clips(labels: dict[str, Label], reel_for: ReelFor, switch: Switch) -> dict[str, Clip]:
    """What each part would hold if it were made now."""
    by_variant: dict[Variant, dict[str, Label]] = defaultdict(dict)
    for part, label in labels.items():
        by_variant[switch(label.variant)][part] = label
    clips = {}
    for variant, wanted in by_variant.items():
        reel = reel_for(variant, list(dict.fromkeys(label.scene for label in wanted.values())))
        if reel is None:
            continue
        sources = {
            (scene.id, beat.id if beat else None): (scene, beat)
            for scene in reel.scenes
            for beat in (None, *scene.timeline.beats)
        }
        for part, label in wanted.items():
            if source := sources.get((label.scene, label.beat)):
                clips[part] = Clip(reel, *source, label.format, label.loop, variant.narration)
    return clips


def _length(video: bytes) -> int:
    """In milliseconds."""
    import av

    with av.open(BytesIO(video), "r") as container:
        return round((container.duration or 0) * 1000 / av.time_base)
