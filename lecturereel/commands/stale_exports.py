"""Which exports in an output folder no longer match the lecture, and how to renew them. Draws nothing."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from lecturereel.build.cache import SceneCache
from lecturereel.build.job import Job, job_for
from lecturereel.build.key import changed_since, engine_digest, inputs_of
from lecturereel.build.output import scene_inputs
from lecturereel.build.state import Origin, State
from lecturereel.errors import BuildError, InputError
from lecturereel.lecture.items import plain_file
from lecturereel.lecture.lecture import Lecture
from lecturereel.quality import QUALITIES
from lecturereel.reel import Reel
from lecturereel.running.reads import Disk
from lecturereel.shell import join_command

if TYPE_CHECKING:
    from lecturereel.export.label import Label

DECK, HANDOUT, PAGE = "lecture.pptx", "lecture.pdf", "html/index.html"
CLIPS, PAGE_MEDIA = "clips", "html/media"

_CANNOT_JUDGE = (InputError, BuildError, LookupError, TypeError, OSError)
"""As when its language or its voice is gone. That is no reason for a render to fail."""


@dataclass(frozen=True)
class Request:
    """What an export was asked to be. It holds no path, since output folders are passed on."""

    format: str
    lang: str
    theme: str
    quality: str
    items: str = ""
    """The scenes that were named, or SCENE:BEAT, with spaces between. Empty for the whole lecture."""
    loop: str = ""
    voice: str = ""
    """As in a label's narration. Empty if it is not narrated."""
    captions: str = ""

    @classmethod
    def of_clip(cls, label: "Label") -> "Request":
        variant = label.variant
        narration = variant.narration.model_dump() if variant.narration else {}
        loop = "yes" if label.loop else ""
        return cls(label.format, variant.lang, variant.theme, variant.quality, label.name, loop, **narration)

    @classmethod
    def of_slides(cls, lecture: Lecture, format: str) -> "Request":
        return cls(format, lecture.lang, lecture.theme.name, lecture.quality.name, " ".join(lecture.named))

    def origin(self, reel: Reel) -> Origin:
        return Origin(scenes=scene_inputs(reel), request=asdict(self))


def stale_exports(lecture: Lecture, state: State, disk: Disk, read_labels: bool) -> Iterator[tuple[str, str]]:
    """Each one's name and command. An export that is not as recorded is judged only with `read_labels`."""
    for name, record in sorted(state.records.items()):
        with suppress(*_CANNOT_JUDGE):
            if record.origin.request and name in state.intact:
                request = Request(**record.origin.request)
                if _has_changed(lecture, request, record.origin, disk):
                    yield name, _export_command(lecture, request)
    if read_labels:
        yield from _stale_by_labels(lecture, state)


def _has_changed(lecture: Lecture, request: Request, origin: Origin, disk: Disk) -> bool:
    if not request.items and tuple(origin.scenes) != lecture.order:
        return True
    for scene_id, inputs in origin.scenes.items():
        if scene_id in lecture.specs:
            job, made_from = _job(lecture, request, scene_id), dict(inputs)
            if request.voice == "named" and not _names_voice(lecture):  # judge all but the voice
                made_from["voice"] = inputs_of(job)["voice"]
                if made_from["code"] == engine_digest(voiced=True):
                    made_from["code"] = inputs_of(job)["code"]
            if changed_since(job, made_from, disk):
                return True
    return False


def _stale_by_labels(lecture: Lecture, state: State) -> Iterator[tuple[str, str]]:
    """A deck that was edited or updated, and exports that were made before they were recorded."""
    out, scenes = lecture.out, SceneCache(lecture.cache)

    @cache
    def current_key(job: Job) -> str | None:
        return footage.key if (footage := scenes.find(job)) else None

    def any_stale(labels: Iterable["Label"], followed: Lecture = lecture) -> bool:
        return any(
            label.key != current_key(_job(followed, Request.of_clip(label), label.scene))
            for label in labels
            if label.scene in lecture.specs
        )

    with suppress(*_CANNOT_JUDGE):
        if DECK not in state.intact and (out / DECK).is_file():
            from lecturereel.commands.remake import with_kept_values

            labels = list(
                {(each.key, repr(each.provenance)): each for each in _deck_labels(out / DECK)}.values()
            )
            if any(any_stale([label], with_kept_values(lecture, label)) for label in labels):
                own = _own_items(lecture)
                needed = dict.fromkeys(own[label.scene] for label in labels if label.scene in own)
                words = ["slides", "--update", str(out / DECK)]
                yield DECK, _command(lecture, words + [word for item in needed for word in ("--with", item)])
    for path in sorted((out / CLIPS).glob("*.*")):
        with suppress(*_CANNOT_JUDGE):
            name = f"{CLIPS}/{path.name}"
            if name not in state.intact and (label := clip_label(path)) and any_stale([label]):
                yield name, _export_command(lecture, Request.of_clip(label))
    with suppress(*_CANNOT_JUDGE):
        if PAGE not in state.intact and (out / PAGE).is_file() and looks_like_page(out / PAGE):
            labels = list(filter(None, map(_label_in, (out / PAGE_MEDIA).glob("*.png"))))
            if any_stale(labels):
                shown = {label.scene for label in labels}
                items = [] if shown >= set(lecture.order) else [id for id in lecture.specs if id in shown]
                request = replace(Request.of_clip(labels[0]), format="html", items=" ".join(items))
                yield PAGE, _export_command(lecture, request)
    with suppress(*_CANNOT_JUDGE):  # with no label and no record, nothing says that it is current
        if HANDOUT not in state.records and (out / HANDOUT).is_file() and looks_like_handout(out / HANDOUT):
            yield HANDOUT, _export_command(lecture, Request.of_slides(replace(lecture, named=()), "pdf"))


def looks_like_handout(path: Path) -> bool:
    content = path.read_bytes()
    return b"/Creator(Typst" in content and b"+Pretendard-" in content


def looks_like_page(path: Path) -> bool:
    """Whether it is the page of a folder that `slides` wrote, or one of its media."""
    from lecturereel.export.page import is_page_media

    return b'<nav id="chapters"' in path.read_bytes() if path.suffix == ".html" else is_page_media(path)


def _label_in(path: Path) -> "Label | None":
    from lecturereel.export.label import read_label  # imports Pillow

    return read_label(path.read_bytes()) if path.is_file() else None


def clip_label(path: Path) -> "Label | None":
    """The label of a file that has the name which `clip` gave it."""
    label = _label_in(path)
    return label if label and path.name == f"{label.name.replace(':', '-')}.{label.format}" else None


def _deck_labels(path: Path) -> list["Label"]:
    import zlib
    from zipfile import BadZipFile, ZipFile

    from lecturereel.export.package import Package

    with suppress(BadZipFile, zlib.error, EOFError, RuntimeError), ZipFile(path) as archive:
        return list(Package(archive).labels().values())
    return []


def _names_voice(lecture: Lecture) -> bool:
    options = lecture.options
    voice = options.voice or lecture.assigned.get("lecture", {}).get("voice")
    return bool(options.voice_command) or voice not in (None, "none")


def _job(lecture: Lecture, request: Request, scene_id: str) -> Job:
    variant = _variant(lecture, replace(request, format="", items="", loop=""))
    return job_for(variant, scene_id, narrated=bool(request.voice))


@cache
def _variant(lecture: Lecture, request: Request) -> Lecture:
    options = replace(lecture.options, captions=request.captions or None)
    if request.voice != "named" or not _names_voice(lecture):
        options = replace(options, voice=None if request.voice == "lecture" else "none", voice_command=None)
    theme, quality = lecture.contents.theme(request.theme), QUALITIES[request.quality]
    return replace(lecture, lang=request.lang, theme=theme, quality=quality, options=options)


def _export_command(lecture: Lecture, request: Request) -> str:
    is_slides = request.format in ("pptx", "html", "pdf")
    words = ["slides" if is_slides else "clip", *request.items.split()]
    if request.format not in ("pptx", "mp4"):
        words += ["--format", request.format]
    if request.loop:
        words.append("--loop")
    if request.voice:
        words += ["--narrated", "--captions", request.captions, *_voice_options(lecture, request)]
    for option in ("lang", "theme", "quality"):
        if getattr(request, option) != getattr(lecture.settings, option):
            words += [f"--{option}", getattr(request, option)]
    if lecture.options.out or (request.lang, request.quality) != (lecture.lang, lecture.quality.name):
        words += ["--out", str(lecture.out)]
    return _command(lecture, words)


def _voice_options(lecture: Lecture, request: Request) -> list[str]:
    options = lecture.options
    if request.voice != "named":
        return ["--voice", "none"] if request.voice == "none" else []
    if options.voice_command:
        return ["--voice-command", options.voice_command]
    if not _names_voice(lecture):
        return ["--voice", "VOICE"]
    return ["--voice", options.voice] if options.voice else []  # else it is among the --set options


def _own_items(lecture: Lecture) -> dict[str, str]:
    """How to name each scene of the folders and files that this run named, which the lecture may lack."""
    options = lecture.options
    items = {Path(operand).resolve().name: operand for operand in options.operands if Path(operand).is_dir()}
    for file, _ in filter(None, map(plain_file, options.operands)):
        path = file.parent.resolve() / file.name
        items |= {spec.id: f"{file}:{spec.id}" for spec in lecture.specs.values() if spec.path == path}
    return items


def _command(lecture: Lecture, words: Sequence[str]) -> str:
    """With the options that make the lecture what it is in this run."""
    options, line, own = lecture.options, ["lecturereel", *words], _own_items(lecture)
    for index, word in enumerate(words[1:], start=2):
        if word.startswith("--"):
            break
        scene_id, colon, beat = word.partition(":")
        known = scene_id if scene_id in lecture.specs else f"PATH_OF_{scene_id}"
        line[index] = own.get(scene_id, known) + colon + beat
    for flag, values in (
        ("--lecture", [options.lecture]),
        ("--params", [options.params]),
        ("--with", options.own),
        ("--set", options.assignments),
        ("--cache", [options.cache]),
    ):
        line += [word for value in values if value for word in (flag, str(value))]
    return join_command(*line)
