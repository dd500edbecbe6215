"""Bringing the clips in a lecturer's own deck up to date, and touching nothing else."""

import shutil
import zlib
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile

from lxml.etree import XMLSyntaxError

from lecturereel.errors import BuildError, InputError
from lecturereel.export.clip import Clip
from lecturereel.export.clip_store import ClipStore
from lecturereel.export.editor import DeckEditor
from lecturereel.export.label import Label
from lecturereel.export.package import Package, is_sealed
from lecturereel.export.slide import Slide, slides_of
from lecturereel.files import back_up, replacing


@dataclass
class Plan:
    """Both are by part."""

    clips: dict[str, Clip] = field(default_factory=dict)
    remarks: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    """Why a clip does not follow this run, as the rest of a sentence that starts with its name."""


Planner = Callable[[Mapping[str, Label], Mapping[str, str]], Plan]
"""Takes each part's label, and its place in words."""

_NO_SLIDE = 0
_UNLABELLED = "another program changed the video, which may be outdated. Insert a new clip."


class Change(NamedTuple):
    slide: int
    old: Label
    new: Label


@dataclass
class Update:
    """What was done, and what the lecturer should look at. Slides are counted from 1."""

    changes: list[Change] = field(default_factory=list)
    """Clips that were replaced, if only for their label."""
    remarks: list[tuple[int, str]] = field(default_factory=list)
    """About clips that did not follow this run."""
    to_check: dict[int, list[str]] = field(default_factory=dict)
    """By slide, what the lecturer has fitted to a clip that now looks different."""
    backup: Path | None = None
    """None if nothing was written."""


def place_of(slide: int) -> str:
    return "a layout or master" if slide == _NO_SLIDE else f"slide {slide}"


def update_deck(
    deck: Path, planner: Planner, store: ClipStore, only: Collection[str] = (), dry_run: bool = False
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
            shown_on = _slides_showing(labels, slides)
        wanted = {part: label for part, label in labels.items() if not only or label.scene in only}
        if not wanted:
            raise InputError(
                f"{deck} holds no clip {'of these scenes' if only else 'from lecturereel'}, and was left "
                "as it is. Embed a file from `lecturereel clip` (a linked one does not count), or start "
                "from the deck that `lecturereel slides` writes."
            )
        clips = {part: wanted[part] for part in shown_on if part in wanted}
        plan = planner(clips, {part: place_of(shown_on[part][0]) for part in clips})
        outdated = {part: clip for part, clip in plan.clips.items() if _differ(labels[part], clip.label)}
        refuse_if_saved_meanwhile()

        update = Update()
        for part, label in clips.items():
            for number in shown_on[part]:
                update.remarks += ((number, f"{label.name} {text}") for text in plan.remarks.get(part, ()))
                if part in outdated:
                    update.changes.append(Change(number, label, outdated[part].label))
        with _readable(deck):
            videos = [picture for slide in slides for picture in slide.pictures() if picture.video]
            update.remarks += (
                (video.slide.number, _UNLABELLED)
                for video in videos
                if video.video not in labels and video.image in wanted
            )
            editor = DeckEditor(package, store, labels, outdated)
            editor.replace_media(videos, shown_on)
            update.to_check = {slide.number: own for slide in slides if (own := editor.refresh(slide))}
        if outdated and not dry_run:
            with replacing(path) as partial:
                with _readable(deck):
                    package.save(partial, sealed=is_sealed(archive))
                archive.close()  # Windows replaces no open file.
                shutil.copymode(path, partial)
                update.backup = back_up(path)
                refuse_if_saved_meanwhile()
    return update


def _slides_showing(labels: Mapping[str, Label], slides: list[Slide]) -> dict[str, list[int]]:
    """By part, in the order of the show. A poster is left out: it follows its video, whatever its label."""
    numbers: dict[str, list[int]] = defaultdict(list)
    for slide in slides:
        for part in dict.fromkeys(slide.media()):
            numbers[part].append(slide.number)
    posters = {picture.image for slide in slides for picture in slide.pictures() if picture.video}
    elsewhere = {part: [_NO_SLIDE] for part in labels if part not in numbers and part not in posters}
    return {part: shown for part, shown in numbers.items() if part in labels} | elsewhere


def _differ(old: Label, new: Label) -> bool:
    return not new.looks_like(old) or new.provenance != old.provenance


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
