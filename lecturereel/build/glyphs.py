"""Refuses text that our font would draw as empty boxes, before anything is drawn."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import filterfalse, islice

from lecturereel.build.job import Job
from lecturereel.errors import InputError
from lecturereel.kit.glyphs import missing_glyphs
from lecturereel.plain_text import one_line
from lecturereel.reel import Reel
from lecturereel.tables import Table

_MOST_REPORTED = 10


def require_glyphs(job: Job) -> None:
    """For the picture. Lines count only as captions: a player draws a subtitle track in its own fonts."""
    # Parameters first: a line that shows one is not where to fix it.
    for key, value in job.values.items():
        _require(_strings(value, key))
    _require(_keyed(job, job.drawn))
    if job.captions == "picture":
        _require(_keyed(job, job.spoken.items()))


def require_printable(jobs: Iterable[Job], can_typeset: Callable[[str], bool]) -> None:
    """For the handout, which prints every line, and has further fonts to fall back on."""
    for job in jobs:
        require_glyphs(job)
        _require(_keyed(job, job.spoken.items()), can_typeset)


def require_printable_beats(reel: Reel, can_typeset: Callable[[str], bool]) -> None:
    """A plain scene's section names and subcaptions are known only once it is drawn."""
    for scene in reel.scenes:
        for beat in scene.timeline.beats:
            _require(((f"{scene.id}:{beat.id}", text) for text in (beat.title, beat.caption)), can_typeset)


def _keyed(job: Job, texts: Iterable[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    return ((f"script.{job.lang}.{job.spec.id}.{key}", text) for key, text in texts)


def _strings(value: object, where: str) -> Iterator[tuple[str, str]]:
    if isinstance(value, str):
        yield where, value
    elif isinstance(value, Mapping | Table):
        for key, entry in dict(value).items():
            yield from _strings(entry, f"{where}.{key}")
    elif isinstance(value, list | tuple):
        for entry in value:
            yield from _strings(entry, where)


def _require(texts: Iterable[tuple[str, str]], in_fallback: Callable[[str], bool] = lambda _: False) -> None:
    for where, text in texts:
        if missing := list(islice(filterfalse(in_fallback, missing_glyphs(one_line(text))), _MOST_REPORTED)):
            raise InputError(
                f"{where}: the font cannot draw {' '.join(missing)} in '{text}'. "
                "It has Hangul, Latin, Greek, Cyrillic, kana and common symbols; use those."
            )
